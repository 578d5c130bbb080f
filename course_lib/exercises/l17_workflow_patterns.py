"""Lesson 17: structured output, routing, orchestrator and workers, evaluator and optimiser."""

from collections.abc import Callable

from langchain_core.exceptions import OutputParserException
from pydantic import BaseModel, Field, ValidationError, field_validator

from course_lib.checking import forms, spies, talk
from course_lib.checking.describe import brief
from course_lib.checking.exercise import Exercise
from course_lib.checking.forms import Reply
from course_lib.checking.trial import Trial
from course_lib.models.protocol import Request, Turn

_NO_FORM = "Certainly! Let me think."

valid = Exercise(
    "predict_valid_forms",
    hints=(
        "Hold each reply against `Seats`. What does that class know about?",
        "Pydantic checks types and limits, and converts a value where that is safe.",
        "A field without a default is required. Nothing in `Seats` has seen the timetable or "
        "the request.",
    ),
)


class _Seats(BaseModel):
    train: str
    count: int = Field(ge=1, le=6)


def _passes(t: Trial, reply: Reply) -> bool:
    try:
        model = forms.playing(t, [reply]).model
        return model.with_structured_output(_Seats).invoke("Four seats on T101.") is not None
    except (ValidationError, OutputParserException):
        return False


@valid.criterion("the two replies of doubtful shape")
def _(t: Trial) -> None:
    cause = "What does Pydantic do with a string of digits, where it wants an `int`?"
    t.predicts("as_text", _passes(t, {"train": "T101", "count": "4"}), otherwise=cause)
    t.predicts("no_train", _passes(t, {"count": 4}), otherwise="Does `train` have a default?")


@valid.criterion("the invented reply")
def _(t: Trial) -> None:
    cause = "Which line of `Seats` would compare the form with the request, or the timetable?"
    t.predicts("invented", _passes(t, {"train": "T999", "count": 2}), otherwise=cause)


retries = Exercise(
    "fill_with_retries",
    hints=(
        "`try_form` throws the error away, and here you need it. Start with a loop over `tries`.",
        "Keep the prompt in a variable. In `except ValidationError as error`, make the next "
        "prompt from `text` and `str(error)`.",
        "In the loop: invoke inside `try`, and return the form if it is not `None`. After the "
        "loop, return `None`.",
    ),
)


class Ticket(BaseModel):
    code: str

    @field_validator("code")
    @classmethod
    def _in_capitals(cls, code: str) -> str:
        if not code.isupper():
            raise ValueError(f"{code} must be in capitals")
        return code


def _retries(t: Trial, failures: int, tries: int, *, no_form: bool = False) -> None:
    text, code, bad = f"Find {t.word()}.", t.word().upper(), [t.word() for _ in range(failures)]
    replies: list[Reply] = [_NO_FORM if no_form else {"code": word} for word in bad]
    model = forms.playing(t, [*replies, {"code": code}], by_call=no_form)
    t.error_clues = forms.ERRORS
    got = t.call(model=model.model, schema=Ticket, text=text, tries=tries)
    t.ran += f", with a model that {'fills in no form' if no_form else 'breaks the schema'}"
    t.ran += f" on its first {failures} calls"
    calls, wanted = len(model.requests), min(failures + 1, tries)
    talk.was_called(
        t,
        model,
        wanted,
        (no_form and calls == 1, "A reply of `None` raises nothing, but is a failed try too."),
        (0 < calls < wanted, "It gave up early. It may make `tries` calls in all."),
        (calls > tries, "`tries` counts every call, the first one included."),
        (calls > wanted, "Return as soon as a form is valid."),
    )
    t.equal(
        got,
        Ticket(code=code) if failures < tries else None,
        otherwise="Return the valid instance itself, or `None` if there was none.",
    )
    for request in model.requests:
        forms.mentions(t, request, text, "The model remembers nothing. Send `text` on every call.")
    for request, word in zip(model.requests[1:], [] if no_form else bad, strict=False):
        cause = "The model was not told what was wrong. Send the latest error's message too."
        forms.mentions(t, request, f"{word} must be in capitals", cause)


@retries.criterion("returns the first valid form, telling the model each error")
def _(t: Trial) -> None:
    _retries(t, 0, 2)
    _retries(t, 2, 3)


@retries.criterion("gives up after `tries` calls")
def _(t: Trial) -> None:
    _retries(t, 4, 4)
    _retries(t, 1, 1)


@retries.criterion("tries again when there is no form")
def _(t: Trial) -> None:
    _retries(t, 1, 3, no_form=True)
    _retries(t, 2, 2, no_form=True)


@retries.criterion("lets other errors escape")
def _(t: Trial) -> None:
    forms.lets_errors_escape(t, schema=Ticket, text=t.word(), tries=2)


triage = Exercise(
    "build_triage",
    hints=(
        "Define the schema inside your function, where the names are known.",
        "The model needs one choice more than there are desks. And `try_form` may return `None`.",
        'The field is `desk: Literal[*desks, "none_of_these"]`. Then '
        "`desks.get(name, person)` is the function to call.",
    ),
)


def _triages(t: Trial, picks: list[int | None | str], *, by_call: bool = False) -> None:
    """A pick is a desk's place, `None` for no desk, "invent" or "ignore" for a bad form."""
    names, unknown = [t.word() for _ in range(3)], t.word()
    ran: list[tuple[str, str]] = []

    def desk(name: str) -> Callable[[str], str]:
        def answer(message: str) -> str:
            ran.append((name, message))
            return f"{name} answers"

        return answer

    def choose(request: Request) -> Reply:
        schema = forms.schema_of(request)
        fields = schema.get("properties", {})
        offered = [value for field in fields.values() for value in forms.options(field, schema)]
        t.require(
            len(fields) == 1 and set(names) <= set(offered),
            f"one field that lists {', '.join(names)}",
            brief(fields),
            otherwise="Give the schema one field, a `Literal` made from the keys of `desks`.",
        )
        (key,) = fields
        if isinstance(pick, str):
            return {key: unknown} if pick == "invent" else _NO_FORM
        spare = [value for value in offered if value not in names]
        t.require(
            pick is not None or spare,
            "a choice for a message that fits no desk",
            brief(offered),
            otherwise="The model is forced to pick a desk. Add a catch-all to its choices.",
        )
        return {key: spare[0] if pick is None else names[pick]}

    model = forms.filler(t, choose, by_call=by_call)
    t.error_clues = forms.ERRORS
    graph = t.graph(model=model.model, desks={n: desk(n) for n in names}, person=desk("person"))
    for pick in picks:
        ran.clear()
        model.requests.clear()
        message = f"About {t.word()}."
        name = names[pick] if isinstance(pick, int) else "person"
        does = "gives no valid form" if isinstance(pick, str) else "finds that no desk fits"
        does = f"picks {name}" if isinstance(pick, int) else does
        run = t.run(graph, {"message": message}, note=f"with a model that {does}")
        talk.was_called(t, model, 1)
        forms.mentions(t, model.requests[0], message, "The model needs the message to sort it.")
        t.equal(
            ran,
            [(name, message)],
            (len(ran) > 1, "Only one function may run, and only once."),
            (name == "person", "With no desk to go to, call `person(message)`."),
            otherwise="Call the chosen desk's function with the message. If you make nodes in a "
            "loop, beware: a `lambda` sees only the last value of the loop's variable.",
        )
        t.ends_with(run, {"reply": f"{name} answers"}, otherwise="Put what it returns in `reply`.")


@triage.criterion("only the chosen desk answers")
def _(t: Trial) -> None:
    _triages(t, [1, 0, 2])


@triage.criterion("a message that fits no desk goes to a person")
def _(t: Trial) -> None:
    _triages(t, [None])


@triage.criterion("so does one whose form is no good")
def _(t: Trial) -> None:
    _triages(t, ["invent", "ignore"], by_call=True)


tour = Exercise(
    "repair_tour",
    hints=(
        "Try it with a scripted plan that repeats a city, a long one, and an empty one.",
        "`dict.fromkeys` drops repeats and keeps the order. With no `Send`, nothing leads to "
        "`assemble`.",
        'Drop the repeats, then slice with `[:most]`. If no city is left, return `"assemble"`.',
    ),
)
_EMPTY_PLAN = "`END`, or an empty list of `Send`s, ends the run. Send an empty plan to `assemble`."


def _tours(t: Trial, places: list[int], most: int) -> None:
    names = [t.word().title() for _ in range(max(places, default=0) + 1)]
    plan = [names[place] for place in places]
    seen: list[str] = []

    def describe(city: str) -> str:
        seen.append(city)
        return f"See {city}."

    model = forms.playing(t, [{"cities": plan}])
    graph = t.graph(model=model.model, describe=describe, most=most)
    t.error_clues = {"^KeyError: '__end__'": _EMPTY_PLAN}
    run = t.run(graph, {"request": "A tour."}, note=f"with most={most} and the plan {brief(plan)}")
    wanted = names[: min(most, len(set(plan)))]
    t.require(
        len(seen) == len(set(seen)) == len(wanted),
        f"{len(wanted)} different cities are described",
        brief(sorted(seen)),
        (len(set(seen)) < len(seen), "A city was described twice. Drop the repeats."),
        (len(seen) > most, "Too many workers ran. Keep only the first `most` cities."),
        (not seen, "No worker ran. Any name counts as a city, whether or not it is in `CITIES`."),
        otherwise="Too few workers ran. Drop the repeats first, and then keep `most` cities.",
    )
    t.ends_with(
        run,
        {"guide": "\n".join(f"See {city}." for city in wanted) or "Where to?"},
        (not plan, _EMPTY_PLAN),
        otherwise="Keep the first cities, in the plan's order. A `set` or a sort loses it.",
    )


@tour.criterion("describes each city once, in order")
def _(t: Trial) -> None:
    _tours(t, [0, 1, 0, 2, 3, 4, 5, 6, 1], 12)


@tour.criterion("stops at `most` different cities")
def _(t: Trial) -> None:
    _tours(t, [0, 1, 2], 1)
    _tours(t, [0, 0, 1, 2, 3, 4], 3)


@tour.criterion("answers an empty plan")
def _(t: Trial) -> None:
    _tours(t, [], 2)


editor = Exercise(
    "build_notice_editor",
    hints=(
        "Start from the loop above. What must the state remember, to choose at the end?",
        "Keep a list of scores beside the list of drafts. Its length counts the rounds. Let both "
        "exits lead to one last node.",
        "`try_form(judge, Review, ...)` may be `None`. In the last node, "
        "`scores.index(max(scores))` is the place of the earliest best draft.",
    ),
)
_LEFT_OVER = "The first run left something behind. Keep drafts, scores and counts in the state."


def _prompts(
    t: Trial,
    writer: spies.Spy,
    judge: spies.Spy,
    task: str,
    drafts: list[str],
    notes: list[str | None],
) -> None:
    """Each model was sent what it needs. A note is `None` where the review was no good."""
    for n, (writing, judging) in enumerate(zip(writer.requests, judge.requests, strict=True)):
        forms.mentions(t, writing, task, "The writer needs the task in every round.")
        forms.mentions(t, judging, task, "The judge needs the task, to judge the draft by it.")
        forms.mentions(t, judging, drafts[n], "Send the judge the newest draft.")
        if n:
            forms.mentions(t, writing, drafts[n - 1], "The writer needs its latest draft.")
        if n and (note := notes[n - 1]):
            forms.mentions(t, writing, note, "The writer needs the latest feedback.")
        if n > 1 and notes[n - 1] is None and (stale := notes[n - 2]):
            sent = forms.text_of(writing)
            t.require(
                stale not in sent or drafts[n - 2] in sent,  # A whole history is fair.
                "no feedback on a draft whose review was no good",
                brief(sent),
                otherwise="That feedback was about an earlier draft. A bad review must clear it.",
            )


def _edits(t: Trial, rounds: int, *runs: list[int | None], no_form: bool = False) -> None:
    """Runs one graph. A run has a score for each round, or `None` for a review that is no good."""
    drafts: list[str] = []
    reviews: list[Reply] = []
    writer: spies.Spy = spies.spy(lambda _: Turn(drafts[: len(writer.requests) + 1][-1]))
    judge: spies.Spy = forms.filler(
        t, lambda _: reviews[: len(judge.requests) + 1][-1], by_call=True
    )
    t.error_clues = forms.ERRORS
    graph = t.graph(writer=writer.model, judge=judge.model, rounds=rounds)
    for number, scores in enumerate(runs):
        task = f"Announce {t.word()}."
        drafts[:] = [f"Draft {t.word()}." for _ in scores]
        notes = [f"Mention {t.word()}." for _ in scores]
        reviews[:] = [
            _NO_FORM
            if no_form and score is None
            else {"feedback": note, "score": "high" if score is None else score}
            for note, score in zip(notes, scores, strict=True)
        ]
        writer.requests.clear()
        judge.requests.clear()
        shown = ", ".join("no valid review" if score is None else str(score) for score in scores)
        note = f"with rounds={rounds} and a judge that gives {shown}"
        run = t.run(graph, {"task": task}, note=note + ", in the graph's second run" * number)
        points, written = [score or 0 for score in scores], len(writer.requests)
        t.require(
            written == len(judge.requests) == len(scores),
            f"drafts: {len(scores)}, reviews: {len(scores)}",
            f"drafts: {written}, reviews: {len(judge.requests)}",
            (not written, "The `writer` that your function was given was never called. Use it."),
            (written != len(judge.requests), "The judge must review every draft, once."),
            (number, _LEFT_OVER),
            (written < len(scores), "It stopped early. Below 8, go on until `rounds` drafts."),
            (points[-1] >= 8, "A score of 8 or more is good enough. Stop there."),
            otherwise="`rounds` counts every draft, the first one included.",
        )
        given = [None if score is None else note for note, score in zip(notes, scores, strict=True)]
        _prompts(t, writer, judge, task, drafts, given)
        best = max(points)
        got = [points[n] for n, draft in enumerate(drafts) if draft == run.get("notice")]
        t.ends_with(
            run,
            {"notice": drafts[points.index(best)]},
            (got == [best], "Among equal scores the earliest wins. A bad review counts as 0."),
            (got, "That is not the best draft. A rewrite can be worse, so remember every score."),
            (number, _LEFT_OVER),
            (not best, "Every draft scored 0, and the first of them is still the best."),
            otherwise="Put the text of the best draft in `notice`.",
        )
        t.ends_with(run, {"approved": best >= 8}, otherwise="`approved` says whether it reached 8.")


@editor.criterion("rewrites with the feedback until a draft reaches 8")
def _(t: Trial) -> None:
    _edits(t, 5, [t.rng.randint(1, 6), 7, 8])
    _edits(t, 2, [t.rng.randint(9, 10)])


@editor.criterion("stops after `rounds` drafts, and says whether it succeeded")
def _(t: Trial) -> None:
    _edits(t, 1, [7])
    _edits(t, 2, [4, 9], [5, 3])


@editor.criterion("keeps the earliest best draft")
def _(t: Trial) -> None:
    _edits(t, 4, [2, 6, 6, 4])


@editor.criterion("counts a review that is no good as 0")
def _(t: Trial) -> None:
    _edits(t, 3, [0, None, 1])
    _edits(t, 2, [None, 0], no_form=True)
