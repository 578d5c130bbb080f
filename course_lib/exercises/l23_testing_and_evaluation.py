"""Lesson 23: tests of a graph, evaluators, a judge, and a regression gate."""

import copy
import inspect
import warnings
from statistics import mean
from typing import Any
from uuid import uuid4

from IPython.utils.capture import capture_output
from langsmith import evaluate, get_tracing_context
from langsmith.schemas import Example

from course_lib.checking import spies, talk
from course_lib.checking.describe import brief
from course_lib.checking.exercise import Exercise
from course_lib.checking.trial import Trial
from course_lib.exercises.scenarios.faulty_refunds import catches
from course_lib.exercises.scenarios.targets import target_of
from course_lib.services import tracing

rules = Exercise(
    "test_approval_rules",
    hints=(
        "There are three ways through the graph. Give each a new graph and a new list of payments.",
        "Which two amounts would show a limit that is one euro out? After every `invoke`, assert "
        'whether the result has `"__interrupt__"`, and what has been paid.',
        "100 pays `[100]` with no pause. 101 pauses with `[]` paid, and then "
        "`Command(resume=True)` makes that `[101]`, while `False` leaves it empty.",
    ),
)


@rules.criterion("catches a limit that is one euro out")
def _(t: Trial) -> None:
    cause = "Try the amounts on both sides of the limit."
    catches(t, {"asks about 100 euros": cause, "pays 101 euros unasked": cause})


_WHOLE_LIST = "Compare the whole list of payments with what it should be."


@rules.criterion("catches bugs in a small refund")
def _(t: Trial) -> None:
    bugs = dict.fromkeys(("never pays a small refund", "pays a small refund twice"), _WHOLE_LIST)
    bugs["pays a euro too much for a small refund"] = _WHOLE_LIST
    catches(t, bugs | {"pauses after paying a small refund": "Assert that there is no pause."})


@rules.criterion("catches bugs in a large refund")
def _(t: Trial) -> None:
    bugs = {
        "pays a rejected refund": "Resume with `False` too, and look at what was paid.",
        "pays an approved refund twice": _WHOLE_LIST,
        "pays only 100 euros of an approved refund": _WHOLE_LIST,
        "pays before it asks": "Look at the payments during the pause.",
    }
    catches(t, bugs)


average = Exercise(
    "predict_average",
    hints=(
        "Write down the score of each of the five examples.",
        'When the target has raised, `outputs` has no `"answer"`. What does `has_fact` do then?',
        "An evaluator that raises scores `None`. That is in the list, but not in the average.",
    ),
)


def _scores(t: Trial) -> list[Any]:
    def target(inputs: dict[str, int]) -> dict[str, bool]:
        return {"answer": [True, False][inputs["number"]]}

    def is_right(outputs: dict[str, Any]) -> Any:
        return outputs["answer"]

    data = [Example(id=uuid4(), inputs={"number": number}) for number in range(5)]
    evaluators: list[Any] = [is_right]
    with tracing.capture(), warnings.catch_warnings(action="ignore"), capture_output():
        client = get_tracing_context()["client"]
        rows = evaluate(target, data=data, evaluators=evaluators, client=client, upload_runs=False)
    t.printed.text = ""  # The logged errors are not the learner's, and would give the answer away.
    return [result.score for row in rows for result in row["evaluation_results"]["results"]]


@average.criterion("the scores and their average")
def _(t: Trial) -> None:
    scores = _scores(t)
    t.predicts("scores", len(scores), otherwise="An error drops no example. `None` is a score too.")
    t.predicts(
        "average",
        mean(score for score in scores if score is not None),
        otherwise='What does `has_fact` score with no `"answer"`, and is that score averaged?',
    )


chat_target = Exercise(
    "make_chat_target",
    hints=(
        "Start from `desk_with`. Which thread does each line go to, and when is its id made?",
        "Make a new id inside the target, and use it for all of that example's lines. The result "
        "holds the whole thread, so note how long it was before the last line.",
        "`config = thread(str(uuid4()))`, then a loop of `desk.invoke`. Collect the calls from "
        "`messages[before:]`, where `before` is the length of the previous result.",
    ),
)


@chat_target.criterion("plays all the lines in one conversation")
def _(t: Trial) -> None:
    for length in (1, 3):
        target_of(t)([t.word() for _ in range(length)])


@chat_target.criterion("reports the calls of the last turn")
def _(t: Trial) -> None:
    early, a, b = (t.word() for _ in range(3))
    for lines in ([f"{a} {b} {a}"], [f"{a} {b} {a}", early, f"{a} {b} {a}"]):
        t.equal(
            got := target_of(t)(lines)["calls"],
            [a, b, a],
            (early in str(got), "Those are the whole thread's calls. Take only the last turn's."),
            otherwise="List the `name` of every call in every reply of that turn, in order.",
        )


@chat_target.criterion("no run sees another")
def _(t: Trial) -> None:
    run, lines = target_of(t), [t.word(), t.word()]
    for each in (lines, [t.word()], lines):
        run(each)


trajectory = Exercise(
    "follows_trajectory",
    hints=(
        "Go through the calls that were made, and keep track of which reference call is due next.",
        "A set forgets order and repeats, and `index` finds only the first of a name. Remember "
        'that `"forbidden"` and the outputs\' `"calls"` may be absent.',
        "Copy the reference's calls. For each call made, return `False` if it is forbidden, and "
        "remove the copy's first item if it matches. At the end the copy must be empty.",
    ),
)


def _follows(
    t: Trial, made: str | None, due: str, right: bool, cause: str, banned: str = ""
) -> None:
    """Each letter stands for a tool."""
    name = {letter: t.word() for letter in "abcx"}
    outputs = {"output": None} if made is None else {"calls": [name[each] for each in made]}
    reference = {"calls": [name[each] for each in due]}
    reference |= {"forbidden": [name[each] for each in banned]} if banned else {}
    t.error_clues = {
        "KeyError: 'forbidden'": 'Not every reference has `"forbidden"`. Use `.get`.',
        "KeyError: 'calls'": 'A target that crashed left no `"calls"`. Score it `False`.',
    }
    given = {"outputs": outputs, "reference_outputs": reference}
    copied = copy.deepcopy(given)
    got = t.call(**copied)
    t.equal(got, right, (not isinstance(got, int), "Return `True` or `False`."), otherwise=cause)
    cause = "The next evaluator gets the same lists. Work on a copy."
    t.require(copied == given, "unchanged arguments", brief(copied), otherwise=cause)


@trajectory.criterion("allows extra calls, but no missing one")
def _(t: Trial) -> None:
    for made, due in (("ab", "ab"), ("cacbc", "ab"), ("c", "")):
        _follows(t, made, due, True, "Other calls may come before, between and after.")
    _follows(t, "", "", True, "An empty list of calls is no crash, and here none was due.")
    for made in ("ac", "cb", ""):
        _follows(t, made, "ab", False, "Every call of the reference must be there.")


@trajectory.criterion("minds order and repeats")
def _(t: Trial) -> None:
    _follows(t, "ba", "ab", False, "The reference's calls must come in its order.")
    _follows(t, "bab", "ab", True, "An early call is only an extra one, if it comes again in turn.")
    _follows(t, "ac", "aa", False, "A call that the reference has twice must be made twice.")
    _follows(t, "aca", "aa", True, "A call that the reference has twice may be made twice.")


@trajectory.criterion("fails a forbidden call, and a crash")
def _(t: Trial) -> None:
    _follows(t, "ab", "ab", True, "A forbidden tool matters only if it is called.", "x")
    for made in ("xab", "abx"):
        _follows(t, made, "ab", False, "A forbidden call fails, wherever it comes.", "cx")
    for due in ("a", ""):
        _follows(t, None, due, False, "A crash fails, even where no call was due.")


judge = Exercise(
    "repair_judge",
    hints=(
        "Read the prompt as the judge would. Then try the example.",
        "The judge never sees the reference. `in` finds one word inside another. And what should "
        'a reply such as "Hard to say" score?',
        'Send `reference_outputs["fact"]`. Strip the reply of spaces and a final full stop, make '
        "it upper case, and compare it with each word. If it is neither, raise `ValueError`.",
    ),
)


def _verdict(t: Trial, reply: str) -> tuple[Any, spies.Spy, dict[str, str]]:
    model = spies.spy([reply])
    parts = {name: t.word() for name in ("question", "answer", "fact")}
    judged = t.call(model=model.model)
    t.require(callable(judged), "a function", brief(judged), otherwise="Return the evaluator.")
    t.ran = f"your evaluator on {brief(parts)}, where the judge replies {reply!r}"
    names = ("inputs", "outputs", "reference_outputs")
    given = {name: dict([part]) for name, part in zip(names, parts.items(), strict=True)}
    taken = list(inspect.signature(judged).parameters)
    cause = "LangSmith fills an evaluator's parameters by name. Keep these three."
    t.require(set(names) <= set(taken), ", ".join(names), ", ".join(taken), otherwise=cause)
    try:
        got = judged(**given)
    except ValueError:
        got = ValueError
    return got, model, parts


def _shown(got: Any) -> str:
    return "ValueError" if got is ValueError else brief(got)


@judge.criterion("shows the judge the question, the fact and the answer")
def _(t: Trial) -> None:
    _got, model, parts = _verdict(t, "CORRECT")
    talk.was_called(t, model, 1)
    prompt = " ".join(text for _role, text in model.saw())
    for name, text in parts.items():
        cause = f"The judge is never shown the {name}."
        t.require(text in prompt, f"a prompt with {text!r}", brief(prompt), otherwise=cause)
    t.require(
        f"<fact>{parts['answer']}<" not in prompt and f"<answer>{parts['fact']}<" not in prompt,
        "the fact and the answer, each under its own name",
        brief(prompt),
        otherwise="The fact comes from `reference_outputs`, and the answer from `outputs`.",
    )


@judge.criterion("reads both verdicts")
def _(t: Trial) -> None:
    for reply in ("CORRECT", "INCORRECT", " Correct.\n", " incorrect. "):
        got, right = _verdict(t, reply)[0], "in" not in reply.lower()
        t.require(
            got == right,
            str(right),
            _shown(got),
            (got is True, "`INCORRECT` contains `CORRECT`. Compare the whole reply."),
            otherwise="Ignore case, surrounding spaces and a final full stop, and return a bool.",
        )


@judge.criterion("raises when there is no verdict")
def _(t: Trial) -> None:
    for reply in (f"Ask {t.word()}.", "Not correct.", "Correct or incorrect, who can say?"):
        try:
            got = _verdict(t, reply)[0]
        except KeyError as error:
            if str(error).strip("'") in {"question", "answer", "fact"}:
                raise
            t.fail("ValueError", f"KeyError: {error}", "With no verdict, raise `ValueError`.")
        cause = "A reply that is not just one of the two words is no verdict."
        t.require(got is ValueError, "ValueError", _shown(got), otherwise=cause)


gate = Exercise(
    "regression_gate",
    hints=(
        "Write a function that decides about one question. Which questions must it be asked about?",
        "Ask about those in `before` and those in `critical`. Any of them may be missing from "
        "`after`, and a critical one may be new. `share` already counts `None` as 0.",
        "In order: missing from `after` blocks; critical with a `share` below 1 blocks; missing "
        "from `before` does not; otherwise compare the fall in `share` with `tolerance`.",
    ),
)
_Scores = list[float | None] | None


def _gates(t: Trial, tolerance: float, *rows: tuple[_Scores, _Scores, bool, bool, str]) -> None:
    """A row is a question: its scores before and after, if it is critical, if it blocks, and why."""
    t.error_clues = {
        "NoneType": "A score may be `None`. Count it as 0.",
        "^KeyError": "A question may be missing from `before`, or from `after`.",
    }
    for chosen in (*([row] for row in rows), rows * 3):
        named = dict(zip(sorted(t.word() for _ in chosen)[::-1], chosen, strict=True))
        got = t.call(
            before={name: row[0].copy() for name, row in named.items() if row[0]},
            after={name: row[1].copy() for name, row in named.items() if row[1]},
            critical={name for name, row in named.items() if row[2]},
            tolerance=tolerance,
        )
        shown = ", ".join(repr(name) for name, row in named.items() if row[2])
        t.ran = t.ran.replace("critical", f"{{{shown}}}" if shown else "set()")
        t.equal(
            got,
            sorted(name for name, row in named.items() if row[3]),
            (not isinstance(got, list), "Return a list."),
            (len(chosen) == 1 and bool(got) != chosen[0][3], chosen[0][4]),
            otherwise="List every question that blocks, once, in sorted order.",
        )


@gate.criterion("blocks a fall of more than the tolerance")
def _(t: Trial) -> None:
    _gates(
        t,
        0.25,
        ([1, 1], [1, 0], False, True, "The mean fell by more than `tolerance`."),
        ([1, 1], [1, 0.5], False, False, "A fall of exactly `tolerance` is allowed."),
        ([0.5, 0], [0.25, 0], False, False, "Subtract the means. `tolerance` is no percentage."),
        ([0, 0], [1, 1], False, False, "A rise is no regression."),
        ([0, 0], [0, 0], False, False, "It failed before as well, so nothing fell."),
        ([1, 1, 1, 1], [1, 1], False, False, "The lists differ in length. Compare means."),
        ([1, 1], [1, None], False, True, "`None` counts as 0. Do not leave it out."),
        ([1, None], [1, 0], False, False, "`None` counts as 0 in `before` too."),
    )
    _gates(t, 0.75, ([1, 1], [1, 0], False, False, "Use the `tolerance` that you are given."))


@gate.criterion("forgives a critical question nothing")
def _(t: Trial) -> None:
    _gates(
        t,
        0.5,
        ([0, 0], [1, 0.9], True, True, "A critical question must score 1 every time."),
        ([1, 1], [1, None], True, True, "`None` counts as 0, for a critical question too."),
        ([1, 1], [0, 0], True, True, "A critical question that fails blocks."),
        ([0, 1], [1, 1], True, False, "A critical question that now always scores 1 is fine."),
    )


@gate.criterion("handles questions that came or went")
def _(t: Trial) -> None:
    _gates(
        t,
        0.5,
        ([0, 0], None, False, True, "A question that went missing blocks, whatever it scored."),
        (None, None, True, True, "A critical question that was never run blocks."),
        (None, [1, 0], True, True, "A critical question counts even when it is new."),
        (None, [1, 1], True, False, "A new critical question that always scores 1 is fine."),
        (None, [0, 0], False, False, "A new question has nothing to fall from."),
    )
