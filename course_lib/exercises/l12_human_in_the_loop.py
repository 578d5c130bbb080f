"""Lesson 12: interrupts, approval and review of tool calls."""

import operator
from collections import Counter
from typing import Annotated, Any, TypedDict

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command, interrupt

from course_lib.checking import agents
from course_lib.checking.agents import Toolbox
from course_lib.checking.describe import brief
from course_lib.checking.exercise import Exercise
from course_lib.checking.graphs import on_thread
from course_lib.checking.recording import Graph, Run
from course_lib.checking.trial import Trial

_RERUN = "On resume, a node starts again from its first line. What runs above an `interrupt()`?"


def _pauses(t: Trial, run: Run, question: Any = None) -> None:
    """The run paused once, and with this question if one is given."""
    t.require(
        len(run.interrupts) == 1,
        "a pause with one question",
        f"{len(run.interrupts)} questions"
        if run.interrupts
        else f"no question, and {brief(run.output)}",
        (run.graph.interrupt_before_nodes, "A breakpoint asks no question. Call `interrupt()`."),
        otherwise="`interrupt()` was not reached, or an `except Exception` around it caught the pause.",
    )
    if question is not None:
        t.equal(
            run.interrupts[0], question, otherwise="Pass `interrupt` the value in the exercise."
        )


class _Answers(TypedDict):
    answers: Annotated[list[Any], operator.add]


reruns = Exercise(
    "predict_reruns",
    hints=(
        "There are three calls of `invoke`. For each, write down which lines run.",
        "A finished node is never run again. A paused one starts again from its first line.",
        "The first call stops at the first `interrupt`, the second at the second, and the third "
        "gets to the end. Each of them starts `ask` from the top.",
    ),
)


def _reruns(t: Trial) -> Counter[str]:
    events: Counter[str] = Counter()

    def ask(state: _Answers) -> None:
        for name in ("top", "middle"):
            events[name] += 1
            interrupt(name)
        events["bottom"] += 1

    builder = StateGraph(_Answers).add_node("prepare", lambda state: events.update(["prepare"]))
    builder.add_node(ask).add_edge(START, "prepare").add_edge("prepare", "ask")
    graph = builder.compile(InMemorySaver())
    t.run(graph, {"answers": []}, thread="1")
    for answer in ("T101", "42A"):
        t.run(graph, Command(resume=answer), thread="1")
    return events


@reruns.criterion("the node before the pause")
def _(t: Trial) -> None:
    cause = "A resume starts the paused node again, not the whole graph."
    t.predicts("prepare", _reruns(t)["prepare"], otherwise=cause)


@reruns.criterion("the three parts of the paused node")
def _(t: Trial) -> None:
    events = _reruns(t)
    for name in ("top", "middle", "bottom"):
        cause = f"Each `invoke` starts `ask` from its first line. How many of them reach `{name}`?"
        t.predicts(name, events[name], otherwise=cause)


refund = Exercise(
    "build_refund_graph",
    hints=(
        "First ask, then act on the answer. Which of the two may safely happen twice?",
        "`interrupt(...)` returns the resume value. Call `pay` only after that, and only for "
        "`True`. `line` makes a checkpointer of its own, so use a builder.",
        'In a node: `if interrupt({"amount": state["amount"]}) is True:` pay and return '
        '`{"status": "paid"}`. End with `builder.compile(checkpointer=checkpointer)`.',
    ),
)


def _refund(t: Trial, answer: bool | None) -> tuple[Run, int, list[int], bool]:
    """The last run, the amount, the payments, and whether any came before the pause."""
    amount, saver = t.rng.randint(41, 99), InMemorySaver()
    paid: list[int] = []
    graph = t.graph(pay=lambda amount: paid.append(amount), checkpointer=saver)
    run = t.run(graph, {"amount": amount}, thread="1")
    _pauses(t, run, {"amount": amount})
    t.saves_in(graph, saver)
    early = bool(paid)
    if answer is not None:
        run = t.run(graph, Command(resume=answer), thread="1")
    return run, amount, paid, early


def _payments(paid: list[int]) -> str:
    return ", ".join(f"pay({brief(amount)})" for amount in paid) or "no payment"


@refund.criterion("pauses with the amount")
def _(t: Trial) -> None:
    _refund(t, None)


@refund.criterion("a rejected refund pays nothing")
def _(t: Trial) -> None:
    run, _amount, paid, early = _refund(t, False)
    t.require(
        not paid,
        "no payment",
        _payments(paid),
        (early, "It paid before asking. Call `pay` after `interrupt()` has returned."),
        otherwise="It paid although the answer was `False`. Test what `interrupt()` returns.",
    )
    t.ends_with(run, {"status": "rejected"}, otherwise="On `False`, end with that status.")


@refund.criterion("an approved refund pays once")
def _(t: Trial) -> None:
    run, amount, paid, early = _refund(t, True)
    t.require(
        paid == [amount] and not early,
        f"pay({amount}) once, after the pause",
        _payments(paid) + ", starting before the pause" * early,
        (early and len(paid) > 1, _RERUN),
        (early, "It paid before asking. Call `pay` after `interrupt()` has returned."),
        otherwise="On `True`, call the `pay` that you were given, with the state's `amount`.",
    )
    t.ends_with(run, {"status": "paid"}, otherwise="After paying, end with that status.")


cancellation = Exercise(
    "repair_cancellation",
    hints=(
        'Invoke it on a thread. Does it pause? Once it does, resume it with `"no"`.',
        "A pause is an exception. And every string but the empty one is true.",
        'Move the `interrupt` above the `try`, and compare its value with `"yes"`.',
    ),
)


class _BookingSystemDown(Exception):
    pass


def _cancellation(t: Trial, answer: Any, status: str, cause: str, *, fails: bool = False) -> None:
    booking = t.word().upper()
    cancelled: list[str] = []

    def cancel(booking: str) -> None:
        cancelled.append(booking)
        if fails:
            raise _BookingSystemDown("try again later")

    t.error_clues = {
        "^_BookingSystemDown": "The call of `cancel` still needs its `try`, for any `Exception`.",
        "'bool' (object has no|is not)|not bool": 'An answer can be any value. Compare it with `"yes"`.',
    }
    graph = t.graph(cancel=cancel)
    _pauses(t, t.run(graph, {"booking": booking}, thread="1"))
    t.require(not cancelled, "nothing is cancelled yet", "cancel was called", otherwise=_RERUN)
    t.ends_with(
        t.run(graph, Command(resume=answer), thread="1"), {"status": status}, otherwise=cause
    )
    t.equal(
        cancelled, [booking] * (answer == "yes"), otherwise='Call `cancel` once, on `"yes"` only.'
    )


@cancellation.criterion('asks, and cancels on "yes"')
def _(t: Trial) -> None:
    _cancellation(t, "yes", "cancelled", 'On `"yes"`, cancel and say so.')


@cancellation.criterion("keeps the booking on any other answer")
def _(t: Trial) -> None:
    _cancellation(t, "no", "kept", 'The string `"no"` is true. Compare the answer with `"yes"`.')
    for answer in ("maybe", "", "YES", False):
        _cancellation(t, answer, "kept", 'Only exactly `"yes"` means yes. Treat all else as no.')


@cancellation.criterion("reports a failure of `cancel`")
def _(t: Trial) -> None:
    _cancellation(t, "yes", "failed", "When `cancel` raises, the status must say so.", fails=True)


to_end = Exercise(
    "run_to_end",
    hints=(
        "How can you tell from a result that the graph has paused?",
        'Loop while the result has `"__interrupt__"`. Each question in it has an `.id` and a `.value`.',
        "In the loop, build `{q.id: ask(q.value) for q in ...}`, and invoke again with "
        "`Command(resume=...)` and the same config.",
    ),
)


def _questioner(rounds: list[list[str]]) -> Graph:
    """A graph that asks each round's questions side by side."""

    def asks(question: str) -> Any:
        return lambda state: {"answers": [interrupt(question)]}

    builder = StateGraph(_Answers).add_node("begin", lambda state: {"answers": ["begun"]})
    builder.add_edge(START, "begin")
    before = ["begin"]
    for questions in rounds:
        for question in questions:
            builder.add_node(question, asks(question)).add_edge(before, question)
        before = questions
    return builder.compile(InMemorySaver())


def _sees_through(t: Trial, *sizes: int) -> None:
    rounds = [sorted(t.word() for _ in range(size)) for size in sizes]
    questions = [question for questions in rounds for question in questions]
    asked: list[Any] = []

    def ask(value: Any) -> str:
        asked.append(value)
        t.require(
            isinstance(value, str) and len(asked) <= len(questions),
            "ask(value), once for each question",
            f"ask({brief(value)}), as call {len(asked)}",
            (not isinstance(value, str), "Pass `ask` the question's `.value`."),
            otherwise="A question came back. Keep the result of each resume, and answer with "
            "`Command(resume=...)`, since new input starts over.",
        )
        return str(value).upper()

    config = on_thread(t.word())
    got = t.call(graph=_questioner(rounds), given={"answers": ["given"]}, config=config, ask=ask)
    t.ran = f"run_to_end on a graph whose pauses ask {brief(rounds)}"
    t.equal(
        got,
        {"answers": ["given", "begun", *(question.upper() for question in questions)]},
        (
            isinstance(got, dict) and "__interrupt__" in got,
            "The graph is still paused. Keep resuming for as long as there are questions.",
        ),
        otherwise="Key each answer by its question's `.id`, and return the last `invoke`'s result.",
    )


@to_end.criterion("handles no pause, and one")
def _(t: Trial) -> None:
    t.error_clues = {"KeyError: '__interrupt__'": "A run that did not pause has no such key."}
    _sees_through(t, 1)
    _sees_through(t)


@to_end.criterion("handles one pause after another")
def _(t: Trial) -> None:
    _sees_through(t, 1, 1, 1)


@to_end.criterion("handles several questions at once")
def _(t: Trial) -> None:
    _sees_through(t, 3, 2)


reviewed = Exercise(
    "build_reviewed_agent",
    hints=(
        "Start from the agent of lesson 06, with `answer_calls` as its tools node. Where do the "
        "questions go?",
        "Each resume runs the node again from the top. If you ask, run, ask, run, what happens to "
        "the first call when the second question is answered?",
        "Use two loops in the node. The first collects a decision for every call, asking only "
        "about risky ones. The second runs them, or writes a `ToolMessage` for a rejection.",
    ),
)
_APPROVE = {"type": "approve"}


def _reviews(t: Trial, *turns: list[dict[str, Any] | None]) -> None:
    """Each turn has one call for each decision. `None` stands for a call that is not risky."""
    box = Toolbox.of(t)
    script = [[box.call(decision is not None, t.word()) for decision in turn] for turn in turns]
    for call, decision in zip(script[0], turns[0], strict=True):
        if decision and "args" in decision:
            call["args"]["dropped_by_the_edit"] = True
    model = agents.caller([*script, "Done."])
    saver = InMemorySaver()
    graph = t.graph(model=model.model, tools=box.tools, risky={box.names[1]}, checkpointer=saver)
    t.saves_in(graph, saver)
    note = f"with a model that calls {', '.join(c['name'] for turn in script for c in turn)}"
    run = t.run(graph, {"messages": ["Go."]}, thread="1", note=f"{note}; {box.names[1]} is risky")
    agents.offers(t, model, box.names)
    runs, results = [], {}
    for call, decision in zip(sum(script, []), sum(turns, []), strict=True):
        if decision:
            t.require(
                (call["name"], call["args"]["key"]) not in box.runs,
                "a question before the risky call runs",
                "it ran unasked",
                otherwise="Call `interrupt` for each call whose name is in `risky`, before running it.",
            )
            if not run.interrupts and call["id"] not in str(run.get("messages")):
                agents.ends_on(
                    t, run.get("messages"), "Done.", "After the tools, go back to the model."
                )
            t.require(
                box.names[0] not in str(run.interrupts),
                "no question about the safe call",
                brief(run.interrupts),
                otherwise="Ask only about calls whose name is in `risky`.",
            )
            _pauses(t, run, {"name": call["name"], "args": call["args"]})
            run = t.run(graph, Command(resume=decision), thread="1")
        done = {**call, "args": (decision or {}).get("args", call["args"])}
        results[call["id"]] = (decision or {}).get("message") or box.result(done)
        runs += [] if decision and "message" in decision else [(done["name"], done["args"]["key"])]
    t.require(
        not run.interrupts,
        "no further question",
        brief(run.interrupts),
        otherwise="Ask only about calls whose name is in `risky`, and only once.",
    )
    t.equal(
        sorted(box.runs),
        sorted(runs),
        (len(set(box.runs)) < len(box.runs), f"A call ran twice. {_RERUN}"),
        (
            len(box.runs) > len(runs),
            "A call ran that should not have. Look at the decision's `type`.",
        ),
        (
            len(box.runs) == len(runs),
            "An edited call must run with the arguments in the answer, and no others.",
        ),
        otherwise="Every call that is safe, approved or edited must run.",
    )
    agents.ends_on(t, run.get("messages"), "Done.", "After the tools, go back to the model.")
    sent = {m.answers: m.text for m in model.requests[-1].messages if m.role == "tool"}
    t.require(
        all(text in sent.get(call_id, "") for call_id, text in results.items()),
        f"the model is sent the results {brief(list(results.values()))}",
        brief(list(sent.values())),
        otherwise="Each call's result is the tool's output or, if rejected, the reviewer's message.",
    )


@reviewed.criterion("asks before a risky call, and not before a safe one")
def _(t: Trial) -> None:
    _reviews(t, [None], [_APPROVE])


@reviewed.criterion("an edited call runs with the new arguments")
def _(t: Trial) -> None:
    _reviews(t, [{"type": "edit", "args": {"key": t.word()}}])


@reviewed.criterion("a rejected call does not run, and the model is told why")
def _(t: Trial) -> None:
    _reviews(t, [{"type": "reject", "message": f"Too {t.word()}."}])


@reviewed.criterion("with several calls in a reply, none runs twice")
def _(t: Trial) -> None:
    _reviews(t, [None, _APPROVE, {"type": "reject", "message": "No."}, _APPROVE])
