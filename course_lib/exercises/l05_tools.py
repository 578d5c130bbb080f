"""Lesson 05: making, describing and testing tools."""

import builtins
import re
from collections.abc import Callable
from typing import Annotated, Any
from unittest.mock import patch

import httpx2
from langchain_core.tools import BaseTool, ToolException, tool
from pydantic import Field, ValidationError

from course_lib.checking import tooling
from course_lib.checking.describe import brief
from course_lib.checking.exercise import Exercise
from course_lib.checking.spies import spy
from course_lib.checking.trial import Trial
from course_lib.models.practice import respond
from course_lib.trip_desk import web
from course_lib.trip_desk.data import CITIES, TRAINS, fare_for

calls = Exercise(
    "predict_calls",
    hints=(
        "Look at what happens to the value of each `bind_tools(...)`.",
        "`bind_tools` returns a new object. And a model can only ask for a tool.",
        "`fresh` itself never has tools. Does any line call `count_seats.invoke`?",
    ),
)


def _experiment() -> dict[str, int]:
    runs = []

    @tool
    def count_seats(train_number: str) -> int:
        """Count the free seats on a train."""
        runs.append(train_number)
        return 12

    question, fresh = "Count the free seats on T101.", spy(respond).model
    second = fresh.bind_tools([count_seats]).invoke(question)
    first = fresh.invoke(question)
    return {"first": len(first.tool_calls), "second": len(second.tool_calls), "runs": len(runs)}


@calls.criterion("the tool calls in each reply")
def _(t: Trial) -> None:
    seen = _experiment()
    t.predicts(
        "first",
        seen["first"],
        otherwise="`bind_tools` does not change the model that it is called on.",
    )
    t.predicts(
        "second", seen["second"], otherwise="This call goes through what `bind_tools` returned."
    )


@calls.criterion("how often the tool ran")
def _(t: Trial) -> None:
    t.predicts(
        "runs",
        _experiment()["runs"],
        otherwise="A tool call is a request. Which line carries it out?",
    )


fare = Exercise(
    "make_fare_tool",
    hints=(
        "Define a decorated function inside `make_fare_tool`, and return it. `label(make_fare_tool())` "
        "shows what you have so far.",
        "A `Literal` limits the values, a default makes an argument optional, and `Annotated` can "
        "wrap any type with a description.",
        'The second parameter is `travel_class: Annotated[Literal["first", "second"], "..."] = '
        '"second"`. Do not forget the docstring.',
    ),
)


@fare.criterion("returns the fare, in second class by default")
def _(t: Trial) -> None:
    get_fare = tooling.made(t)
    tooling.takes(t, get_fare, "train_number", "travel_class")
    t.error_clues = {
        r"travel_class\s+Field required|missing 1 required": (
            "Give `travel_class` a default. With an `args_schema`, it goes in the schema."
        ),
        r"train_number\s+Input should be": "A train's number is a string, such as T101.",
    }
    for train in ("T101", *t.rng.sample(sorted(TRAINS), 2)):
        for chosen in ({"travel_class": "first"}, {"travel_class": "second"}, {}):
            t.equal(
                tooling.use(t, get_fare, train_number=train, **chosen),
                fare_for(train, **chosen),
                otherwise="Pass both arguments on to `fare_for`, and return its result as it is.",
            )


@fare.criterion("the label has the name and three descriptions")
def _(t: Trial) -> None:
    get_fare = tooling.made(t)
    t.equal(get_fare.name, "get_fare", otherwise="A tool takes its name from its function.")
    t.require(get_fare.description.strip(), "a description", "none", otherwise="Write a docstring.")
    tooling.takes(t, get_fare, "train_number", "travel_class")
    for name, schema in tooling.parameters(get_fare).items():
        t.require(
            schema.get("description"),
            f"a description of {name}",
            brief(schema),
            ("Args:" in get_fare.description, "An `Args:` section needs `parse_docstring=True`."),
            otherwise="Describe each argument: with `Annotated`, the docstring or an `args_schema`.",
        )


@fare.criterion("the schema requires a train, and allows just two classes")
def _(t: Trial) -> None:
    get_fare = tooling.made(t)
    tooling.takes(t, get_fare, "train_number", "travel_class")
    schema = tooling.parameters(get_fare)["travel_class"]
    t.equal(
        sorted(schema.get("enum", ())),
        ["first", "second"],
        otherwise="The label does not list the allowed values. Give the argument a `Literal` type.",
    )
    tooling.refuses(t, get_fare, ValidationError, "`train_number` must have no default.")


calculator = Exercise(
    "make_calculator",
    hints=(
        "Start from `add_up`, and add one kind of node at a time.",
        "A dictionary from `ast.Add` and the others to `operator.add`, `sub`, `mul` and `truediv` "
        "saves four branches. Strings are `Constant` nodes too. Two errors need converting.",
        "Accept a `Constant` whose value is an `int` or `float`, a `UnaryOp` with `USub`, and a "
        "`BinOp` whose `type(node.op)` is in your dictionary. Wrap it all in "
        "`except (SyntaxError, ZeroDivisionError)`.",
    ),
)


def _calculator(t: Trial) -> BaseTool:
    made = tooling.made(t)
    tooling.takes(t, made, "expression")
    t.error_clues = {
        "^ToolException": 'Start the walk at `ast.parse(expression, mode="eval").body`.'
    }
    t.equal(tooling.use(t, made, expression="1 + 2"), 3, otherwise="Return the value, as a number.")
    t.error_clues = {
        "^ToolException": "That is allowed. Which kind of node, or of number, is refused?"
    }
    return made


@calculator.criterion("does arithmetic")
def _(t: Trial) -> None:
    made = _calculator(t)
    a, b, c = (t.rng.randint(11, 99) for _ in range(3))
    for expression, value in {
        f"{a} + {b} * {c}": a + b * c,
        f"({a} - {b}) * {c}": (a - b) * c,
        f"{2 * a + 1} / 2": a + 0.5,
        f"1.5 * {2 * b}": 3 * b,
        f"{a} + -{c}": a - c,
        f"-({a} + {b})": -a - b,
    }.items():
        got = tooling.use(t, made, expression=expression)
        t.equal(got, value, otherwise="Check which operation each kind of node performs.")


@calculator.criterion("refuses everything else, and runs none of it")
def _(t: Trial) -> None:
    made = _calculator(t)
    with patch.object(builtins, "course_probe", return_value=1, create=True) as probe:
        cause = "The text was run as Python. Walk the tree, and never use `eval`."
        tooling.refuses(t, made, ToolException, cause, expression="course_probe() + 1")
        t.require(not probe.called, "nothing is run", "the function was called", otherwise=cause)
    for expression, cause in {
        "'ab' * 3": "A string is a `Constant` too. Accept only `int` and `float` values.",
        "2 ** 3": "`**` is not on the list. Allow only what the exercise names.",
        "7 % 4": "`%` is not on the list. Allow only what the exercise names.",
        "~5": "The only sign allowed in front is a minus. Look at the `UnaryOp`'s `op`.",
        "price + 1": "A name is not a number. End with a `raise` for every other kind of node.",
    }.items():
        tooling.refuses(t, made, ToolException, cause, expression=expression)


@calculator.criterion("reports a division by zero, and text that does not parse")
def _(t: Trial) -> None:
    made = _calculator(t)
    for expression in (f"{t.rng.randint(1, 99)} / (3 - 3)", "2 +"):
        cause = "There is no right value here, and a model would repeat this one as fact. Raise."
        tooling.refuses(t, made, ToolException, cause, expression=expression)


weather = Exercise(
    "make_weather_tool",
    hints=(
        "Put the cell above into a tool, with the city as its argument. What can go wrong?",
        'The temperature is at `["current"]["temperature_2m"]`. Test `city in CITIES` before the '
        "request, and `response.is_success` after it.",
        "`latitude, longitude = CITIES[city]`, then `response = client.get(FORECAST_URL, params=...)`, "
        'then `response.json()["current"]["temperature_2m"]`, with an `if ...: raise` before the '
        "first and the last.",
    ),
)


def _weather(t: Trial, *, status: int = 200) -> tuple[BaseTool, dict[str, float]]:
    """The tool, on a service that has a temperature of its own for each city."""
    today = {city: t.rng.randint(200, 390) // 10 + 0.7 for city in CITIES}

    def reply(request: httpx2.Request) -> httpx2.Response:
        if status != 200:
            return httpx2.Response(status, json={"error": True, "reason": "Try again later"})
        return web.bundled_reply(request, {city: (today[city], 8.0, 0.0) for city in CITIES})

    made = tooling.made(t, client=httpx2.Client(transport=httpx2.MockTransport(reply)))
    tooling.takes(t, made, "city")
    return made, today


def _reports(t: Trial, made: BaseTool, city: str, temperature: float) -> str:
    t.error_clues = {
        "KeyError: '(current|temperature_2m)'|^ToolException|HTTPStatusError": (
            "The service did not send a temperature. It needs `latitude`, `longitude` (in that "
            'order in `CITIES`) and `"current": "temperature_2m"`.'
        )
    }
    got = tooling.use(t, made, city=city)
    t.require(
        isinstance(got, str) and str(temperature) in got,
        f"a text that contains {temperature}",
        brief(got),
        ("°C" in str(got) and not re.search(r"\d", str(got)), 'The number is under `"current"`.'),
        (str(round(temperature)) in str(got), "Give the number as it came, without rounding."),
        (not isinstance(got, str), "Return a short text, with only what the model needs."),
        otherwise="Ask the `client` that was passed in, for this city, and keep the number as it is.",
    )
    return str(got)


@weather.criterion("gives the city's temperature, briefly")
def _(t: Trial) -> None:
    made, today = _weather(t)
    for city in t.rng.sample(sorted(CITIES), 3):
        text = _reports(t, made, city, today[city])
        t.require(
            len(text) < 100,
            "under 100 characters",
            f"{len(text)} characters",
            otherwise="All of a tool's result is sent to the model. Pick out the one number.",
        )


@weather.criterion("refuses a city that the desk does not know")
def _(t: Trial) -> None:
    made, _today = _weather(t)
    tooling.use(t, made, city="Paris")  # Refusing every city earns nothing.
    cause = "Raise `ToolException`, so that the caller can tell a failure from an answer."
    tooling.refuses(t, made, ToolException, cause, city=t.word().title())


@weather.criterion("reports a failure of the service")
def _(t: Trial) -> None:
    for status in (503, 429):
        cause = (
            f"The service replied with status {status}. Raise `ToolException`, and invent nothing."
        )
        tooling.refuses(t, _weather(t, status=status)[0], ToolException, cause, city="Paris")


verify = Exercise(
    "verify_refund_tool",
    hints=(
        "Imagine writing the tool yourself, carelessly. What might you get wrong?",
        "Test just on each side of every border in the table, and with more than one fare.",
        "Assert the result for 24, 23, 0 and -1 hours, for two fares. Then try a negative fare, "
        "and raise `AssertionError` if no `ValidationError` comes.",
    ),
)
_Rule = Callable[[int, int], int]


def _refund(fare: int, hours: int) -> int:
    return fare if hours >= 24 else fare // 2 if hours >= 0 else 0


def _passes(t: Trial, rule: _Rule, least_fare: int | None = 0) -> bool:
    @tool
    def refund(fare: Annotated[int, Field(ge=least_fare)], hours_before: int) -> Any:
        """Work out the refund for a cancelled ticket."""
        results.append(f"fare={fare}, hours_before={hours_before} gave {rule(fare, hours_before)}")
        return rule(fare, hours_before)

    results = ["none"]
    try:
        t.call(refund_tool=refund)
    except AssertionError:
        t.ran += f"; the tool's last run: {results[-1]}"
        return False
    return True


def _catches(t: Trial, bug: str, advice: str, rule: _Rule, least_fare: int | None = 0) -> None:
    t.error_clues = {
        "Field required": "The tool's arguments are named `fare` and `hours_before`.",
        "^ValidationError": "The tool refused those arguments. Catch that where you expect it.",
    }
    t.require(
        _passes(t, _refund),
        "no error, since this tool is correct",
        "AssertionError",
        otherwise="One of your assertions disagrees with the table.",
    )
    missed = _passes(t, rule, least_fare)
    t.ran = f"your test, on a tool that {bug}"
    t.require(not missed, "AssertionError", "the test passed", otherwise=advice)


@verify.criterion("catches wrong amounts")
def _(t: Trial) -> None:
    advice = "Test every row of the table, and compare the exact amount."
    _catches(t, "pays in full at any time", advice, lambda f, h: f)
    _catches(t, "pays half after departure", advice, lambda f, h: _refund(f, max(h, 0)))
    first: list[int] = []

    def stuck(fare: int, hours: int) -> int:
        first.append(fare)
        return _refund(first[0], hours)

    _catches(t, "has one fare written into it", "Try two different fares.", stuck)


@verify.criterion("catches a slip at each border")
def _(t: Trial) -> None:
    for hours, slip in ((24, 23), (23, 24), (0, -1), (-1, 0)):

        def slipped(fare: int, given: int, hours: int = hours, slip: int = slip) -> int:
            return _refund(fare, slip if given == hours else given)

        advice = (
            "Test on both sides of each border: the last hour of one row, the first of the next."
        )
        _catches(t, "is out by one hour at a border", advice, slipped)


@verify.criterion("catches a tool that accepts a negative fare")
def _(t: Trial) -> None:
    advice = (
        "Try a negative fare. The test must fail when no `ValidationError` is raised, so catch "
        "only that: `except Exception` also swallows your own `AssertionError`."
    )
    _catches(t, "accepts a negative fare", advice, _refund, least_fare=None)
