"""Lesson 07: reading, labelling and masking traces."""

from collections.abc import Callable
from typing import Any

from langchain_core.runnables import RunnableLambda
from langgraph.graph import END, START, MessagesState, StateGraph

from course_lib.checking import agents, talk
from course_lib.checking.describe import brief
from course_lib.checking.exercise import Exercise
from course_lib.checking.spies import spy
from course_lib.checking.trial import Trial
from course_lib.services.tracing import Run, capture
from course_lib.trip_desk.data import TRAINS, fare_for
from course_lib.trip_desk.tools import get_weather


def _traced(action: Callable[[], Any]) -> tuple[Any, list[Run]]:
    """The result, and every run, parents first."""
    with capture() as receiver:
        result = action()
    return result, [run for root in receiver.roots() for _, run in root.walk()]


runs = Exercise(
    "predict_runs",
    hints=(
        "Look at the first trace of this lesson. What changes with three calls in one reply?",
        "Each call of the model is a run, and so is each call of a tool.",
        "The model is called to ask, and again to answer. Does `served` know anything of LangChain?",
    ),
)


def _weather_runs() -> list[Run]:
    calls = [{"name": "get_weather", "args": {"city": c}} for c in ("Paris", "Berlin", "Zurich")]
    graph = agents.react(spy([calls, "Mild."]), [get_weather])
    return _traced(lambda: graph.invoke({"messages": ["Weather?"]}))[1]


@runs.criterion("the runs of each type")
def _(t: Trial) -> None:
    kinds = [run.run_type for run in _weather_runs()]
    t.predicts(
        "llm", kinds.count("llm"), otherwise="Count the model's replies, the answer included."
    )
    t.predicts("tool", kinds.count("tool"), otherwise="One `tools` node has a child for each call.")


@runs.criterion("the plain function")
def _(t: Trial) -> None:
    seen = any(run.name == "served" for run in _weather_runs())
    t.predicts("has_served", seen, otherwise="Only LangChain's own parts report themselves.")


payment = Exercise(
    "make_payment",
    hints=(
        "Define `pay` inside the function, decorate it, and return it. Which options does it need?",
        "`name`, `run_type` and `process_inputs`. The last is given a dictionary of the arguments, "
        "and returns a new one.",
        'The masked card is `"*" * (len(card) - 4) + card[-4:]`. Return it with the `amount`.',
    ),
)


_ONE_DICTIONARY = "`process_inputs` takes one dictionary of the arguments, and must return one."


def _pay(t: Trial, digits: int = 16) -> tuple[int, str, Any, list[Any], list[Run]]:
    amount, card = t.rng.randint(41, 99), str(t.rng.randrange(10 ** (digits - 1), 10**digits))
    charged = []

    def charge(amount: int, card: str) -> str:
        charged.append((amount, card))
        return f"receipt {amount}"

    pay = t.call(charge=charge)
    t.require(callable(pay), "a function", brief(pay), otherwise="Return `pay` itself.")
    t.error_clues = {"dictionary update|NoneType": _ONE_DICTIONARY}
    t.ran = f"pay({amount}, {card!r}), while tracing"
    result, found = _traced(lambda: pay(amount, card))
    return amount, card, result, charged, found


@payment.criterion("charges the real card, and returns the result")
def _(t: Trial) -> None:
    amount, card, result, charged, _found = _pay(t)
    t.equal(
        charged,
        [(amount, card)],
        ("*" in str(charged), "The masked number was charged. Change only what is recorded."),
        otherwise="Call `charge(amount, card)` once.",
    )
    t.equal(result, f"receipt {amount}", otherwise="Return what `charge` returns.")


@payment.criterion("is a tool run named `payment`")
def _(t: Trial) -> None:
    found = _pay(t)[-1]
    t.equal(
        [(run.name, run.run_type) for run in found],
        [("payment", "tool")],
        (not found, "Nothing was traced. Decorate `pay` with `@traceable(...)`."),
        otherwise="Give `traceable` both a `name` and a `run_type`, and trace only `pay`.",
    )


@payment.criterion("the trace shows only the card's last four digits")
def _(t: Trial) -> None:
    for digits in (16, 15):
        amount, card, _result, _charged, found = _pay(t, digits)
        t.equal(
            found[0].inputs if found else None,
            {"amount": amount, "card": "*" * (digits - 4) + card[-4:]},
            (not found, "Nothing was traced. Decorate `pay` with `@traceable(...)`."),
            (card in str(found), "The whole number was recorded. Mask it in `process_inputs`."),
            (found and "amount" not in (found[0].inputs or {}), _ONE_DICTIONARY),
            otherwise="Record both arguments, with one `*` for each hidden character.",
        )
        cause = "The whole number is still in another part of the trace."
        t.require(card not in str(found), "no whole number", "it is there", otherwise=cause)


labelled = Exercise(
    "ask_labelled",
    hints=(
        "The labels are no part of the input. What else does `invoke` take?",
        "Build a config from the arguments. The tag is the value of `channel`, inside a list.",
        '`{"run_name": "trip-desk", "tags": [channel], "metadata": {"user_id": user_id}}`',
    ),
)


def _ask(t: Trial) -> tuple[str, str, Run]:
    question, reply, user, channel = (t.word() for _ in range(4))
    model = spy([{"name": "get_weather", "args": {"city": "Paris"}}, reply])
    graph = agents.react(model, [get_weather])
    got, found = _traced(
        lambda: t.call(graph=graph, question=question, user_id=user, channel=channel)
    )
    talk.was_sent(t, model.saw(0), [("user", question)])
    t.equal(got, reply, otherwise="Return the `.text` of the last message.")
    graphs = [run for run in found if "agent" in [child.name for child in run.children]]
    cause = "Your function started a trace of its own. Call `graph.invoke`, not `trace`."
    t.require(graphs, "the run is in the caller's trace", "it is not", otherwise=cause)
    return user, channel, graphs[0]


@labelled.criterion("answers, in a run named `trip-desk`")
def _(t: Trial) -> None:
    t.equal(_ask(t)[2].name, "trip-desk", otherwise="Put `run_name` in the config of `invoke`.")


@labelled.criterion("the run has the tag and the metadata")
def _(t: Trial) -> None:
    user, channel, root = _ask(t)
    t.require(
        channel in root.tags,
        f"the tag {channel!r}",
        brief(root.tags),
        otherwise="The config's `tags` is a list, with the value of `channel` in it.",
    )
    t.equal(
        root.metadata.get("user_id"),
        user,
        otherwise="The config's `metadata` is a dictionary, with the key `user_id`.",
    )


pricing = Exercise(
    "repair_pricing",
    hints=(
        "Trace it. How many `fare_for` runs are there for two legs, and what are their inputs?",
        "The arguments are in the wrong order, the error is swallowed, and each leg is looked up twice.",
        'One line will do: `sum(lookup(leg, state["travel_class"]) for leg in state["legs"])`.',
    ),
)


def _price(t: Trial, legs: list[str], travel_class: str) -> tuple[Any, int]:
    asked = []

    def lookup(train_number: str, travel_class: str = "second") -> int:
        """Not quite `fare_for`, so that it must be used."""
        asked.append(train_number)
        return fare_for(train_number, travel_class) + 1

    t.error_clues = {
        "no train (first|second)": "`lookup` takes the train first, and then the class."
    }
    return t.run(t.graph(lookup=lookup), {"legs": legs, "travel_class": travel_class}), len(asked)


@pricing.criterion("the total is the sum of the real fares")
def _(t: Trial) -> None:
    for travel_class in ("second", "first"):
        legs = t.rng.sample(sorted(TRAINS), 2)
        legs.append(legs[0])  # A trip may use a train twice.
        run = _price(t, legs, travel_class)[0]
        t.ends_with(
            run,
            {"total": sum(fare_for(leg, travel_class) + 1 for leg in legs)},
            (
                run.get("total") == 150,
                "Every lookup failed, and 50 was used. Read a red run's inputs.",
            ),
            (
                run.get("total") == sum(fare_for(leg, travel_class) + 1 for leg in set(legs)),
                "A train that the trip uses twice was paid for once.",
            ),
            (
                run.get("total") == sum(fare_for(leg) + 1 for leg in legs),
                "Those are second-class fares. Pass the `travel_class` too.",
            ),
            otherwise="Add up `lookup(leg, travel_class)` for each leg. Use the `lookup` that is passed in.",
        )


@pricing.criterion("looks each leg up once")
def _(t: Trial) -> None:
    lookups = _price(t, ["T101", "T211"], "second")[1]
    t.require(lookups == 2, "2 lookups", str(lookups), otherwise="Each leg needs just one lookup.")


@pricing.criterion("an unknown train ends the run")
def _(t: Trial) -> None:
    try:
        run = _price(t, ["T101", "T999"], "second")[0]
    except ValueError as error:
        if "T999" not in str(error):
            raise
        return
    t.fail(
        "a ValueError", brief(run.output), "The error is swallowed, and a made-up fare is quoted."
    )


tokens = Exercise(
    "tokens_by_node",
    hints=(
        "Two questions: which runs are the nodes, and what did one run and all below it spend?",
        "The nodes are `root.children`. For the second, write a function that calls itself on "
        "each child. The same name may come several times.",
        "`spent(run)` is `run.tokens + sum(spent(c) for c in run.children)`. Add that to the "
        "total for each node's name, and drop the zeros at the end.",
    ),
)


def _inside_a_graph(step: Any) -> Any:
    builder = StateGraph(MessagesState).add_node(
        "inner", lambda state: {"messages": step.invoke("Hi")}
    )
    graph: Any = builder.add_edge(START, "inner").compile()
    return RunnableLambda(lambda text: graph.invoke({"messages": []})["messages"])


def _spends(t: Trial, cause: str, *, laps: int = 1, depth: int = 0) -> None:
    """A graph of a free node, then `first`, `laps` times, then `second`, with its model at `depth`."""
    first, second, free = t.word(), t.word(), t.word()
    one, two = spy([t.word()] * laps), spy(["a b c", "d"])
    deep: Any = RunnableLambda(lambda text: [two.model.invoke(text), two.model.invoke(text)])
    for _level in range(depth):
        deep = _inside_a_graph(deep)
    builder = StateGraph(MessagesState).add_node(free, lambda state: None)
    builder.add_node(first, lambda state: {"messages": [one.model.invoke(state["messages"])]})
    builder.add_node(
        second, lambda s: {"messages": deep.invoke("Hi") if depth else two.model.invoke("Hi")}
    )
    builder.add_conditional_edges(first, lambda s: first if len(s["messages"]) <= laps else second)
    graph: Any = builder.add_edge(START, free).add_edge(free, first).add_edge(second, END).compile()
    root = _traced(lambda: graph.invoke({"messages": ["Hello"]}))[1][0]
    got = t.call(root=root)
    t.ran = f"tokens_by_node on a trace of {' → '.join(child.name for child in root.children)}"
    t.equal(
        got,
        {first: sum(one.tokens), second: sum(two.tokens)},
        (isinstance(got, dict) and free in got, "Leave out a node that spent nothing."),
        (
            isinstance(got, dict) and set(got) - {first, second},
            "The keys are the names of `root.children`.",
        ),
        otherwise=cause,
    )


@tokens.criterion("credits a model's tokens to its node")
def _(t: Trial) -> None:
    _spends(t, "A node's own `.tokens` is 0. The tokens are in the runs below it.")


@tokens.criterion("adds up the laps of a loop")
def _(t: Trial) -> None:
    _spends(t, "A node that ran several times has several runs. Add them up.", laps=3)


@tokens.criterion("finds models at any depth")
def _(t: Trial) -> None:
    _spends(t, "Models may be several levels down. Write a function that calls itself.", depth=3)
