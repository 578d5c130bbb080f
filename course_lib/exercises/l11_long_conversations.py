"""Lesson 11: trimming, removing and summarising."""

from collections.abc import Iterator
from typing import Any

from langchain_core.messages import (
    AIMessage,
    BaseMessage,
    HumanMessage,
    SystemMessage,
    ToolMessage,
    trim_messages,
)
from langgraph.checkpoint.memory import InMemorySaver

from course_lib.checking import talk
from course_lib.checking.describe import brief
from course_lib.checking.exercise import Exercise
from course_lib.checking.recording import Run
from course_lib.checking.spies import Spy, spy
from course_lib.checking.trial import Trial


def _history(shape: str) -> list[BaseMessage]:
    """One message for each letter: system, human, ai, a call, or the call's result."""
    messages: list[BaseMessage] = []
    for n, letter in enumerate(shape):
        call = [{"name": "get_fare", "args": {}, "id": str(n)}] * (letter == "c")
        kinds = {"s": SystemMessage, "h": HumanMessage}
        if letter == "r":
            messages.append(ToolMessage(str(n), tool_call_id=str(n - 1)))
        else:
            messages.append(
                kinds[letter](str(n)) if letter in kinds else AIMessage(str(n), tool_calls=call)
            )
    return messages


trim = Exercise(
    "predict_trim",
    hints=(
        "Work in three moves: keep the prompt, take what fits from the end, then fix the front.",
        "The prompt counts as one of the tokens. `start_on` only ever drops messages.",
        "If no user's message is among those that fit, all of them are dropped.",
    ),
)


def _trimmed(most: int) -> list[int]:
    options: Any = {"token_counter": len, "start_on": "human", "include_system": True}
    return [int(m.text) for m in trim_messages(_history("shahcr"), max_tokens=most, **options)]


@trim.criterion("with room for five")
def _(t: Trial) -> None:
    t.predicts(
        "five",
        _trimmed(5),
        ([0, 2, 3, 4, 5], "Those fit, but after the prompt the first must be the user's."),
        ([0, 1, 2, 3, 4, 5], "The prompt counts too, so there is room for only four more."),
        otherwise="Keep the prompt, take the newest that fit, and drop from the front to a user's.",
    )


@trim.criterion("with room for three")
def _(t: Trial) -> None:
    t.predicts(
        "three",
        _trimmed(3),
        ([0, 3, 4, 5], "`start_on` never adds a message, even to keep the question."),
        ([], "`include_system` keeps the prompt, whatever happens to the rest."),
        otherwise="Two messages fit beside the prompt. Is either of them the user's?",
    )


window = Exercise(
    "repair_window",
    hints=(
        "Where in a history is it safe to cut?",
        "List the positions of the user's messages. Which is the earliest that leaves few enough?",
        "Take the first position `start` with `len(messages) - start <= limit`. If there is none, "
        "take the last user's message. Return `messages[start:]`.",
    ),
)


def _cuts(t: Trial, shape: str, limit: int, start: int) -> None:
    messages = _history(shape)
    for message in messages:
        message.content = (
            "yes"  # People repeat themselves, so a message's text does not identify it.
        )
    got = t.call(messages=messages, limit=limit)
    t.ran = f"repair_window([{', '.join(message.type for message in _history(shape))}], {limit})"
    cause = "The history itself was shortened. Return a slice."
    t.require(len(messages) == len(shape), "the history is unchanged", "it is not", otherwise=cause)
    t.require(isinstance(got, list), "a list", brief(got), otherwise="Return the messages to keep.")
    t.require(
        got == messages[start:],
        f"the last {len(shape) - start} messages",
        f"[{', '.join(getattr(message, 'type', '?') for message in got)}]",
        (not got, "Nothing is left, not even the question. Keep the last turn, however long."),
        (
            got and got[0].type == "tool",
            "It starts on a result without its call, which a model refuses.",
        ),
        (
            got and got[0].type != "human",
            "It starts in the middle of a turn. Cut before a user's message.",
        ),
        (got != messages[-len(got) :], "There is a gap. Stop at the first turn that does not fit."),
        (
            len(got) > len(shape) - start > limit,
            "When the last turn alone is over the limit, return just that turn.",
        ),
        (len(got) > len(shape) - start, "That is more than the limit allows."),
        otherwise="More whole turns would have fitted. Exactly `limit` messages is allowed.",
    )


@window.criterion("keeps as many whole turns as fit")
def _(t: Trial) -> None:
    turns = t.rng.randint(3, 6)
    for limit, start in ((4, 2 * turns - 2), (5, 2 * turns - 4), (50, 0)):
        _cuts(t, "ha" * turns + "h", limit, start)


@window.criterion("cuts a history with tools at the right turn")
def _(t: Trial) -> None:
    for limit, start in ((5, 6), (6, 6), (7, 2)):
        _cuts(t, "hahcrahah", limit, start)


@window.criterion("keeps a last turn that is over the limit")
def _(t: Trial) -> None:
    _cuts(t, "hah" + "cr" * t.rng.randint(2, 4), 3, 2)


def _chat(t: Trial, length: int, **arguments: Any) -> Iterator[tuple[Spy, Run, list[talk.Line]]]:
    """After each turn on one thread: the model, the run, and all that has been said."""
    replies, saver = [t.word() for _ in range(length)], InMemorySaver()
    model = spy(replies)
    t.error_clues = {
        "'(list|tuple)' object has no attribute 'id'": "`messages` needs `add_messages`."
    }
    graph = t.graph(model=model.model, **arguments, checkpointer=saver)
    t.saves_in(graph, saver)
    settings = ", ".join(f"{k}={v}" for k, v in arguments.items() if isinstance(v, int))
    said: list[talk.Line] = []
    for number, reply in enumerate(replies, 1):
        said += [("user", t.word()), ("assistant", reply)]
        run = t.run(graph, {"messages": [said[-2]]}, thread="1")
        t.ran = f"turn {number} on one thread, with {settings}"
        twice = (
            len(model.requests) > number,
            "`model` only answers. Any summary is the `summariser`'s job.",
        )
        talk.was_called(t, model, number, twice)
        yield model, run, said


def _keeps(t: Trial, run: Run, wanted: list[talk.Line]) -> None:
    got = run.get("messages") or []
    if any(getattr(message, "type", "") == "remove" for message in got):
        t.fail("fewer messages", brief(got), "Only `add_messages` acts on a `RemoveMessage`.")
    talk.holds(
        t,
        got,
        wanted,
        (
            len(got) > len(wanted) and talk.lines(got)[-len(wanted) :] == wanted,
            "Too much is kept. Return a `RemoveMessage` for each old one, and count the reply too.",
        ),
        (len(got) < len(wanted), "Too much was removed. A turn is two messages."),
    )


forgetful = Exercise(
    "build_forgetful_chat",
    hints=(
        "Answering and forgetting are two jobs. Which should come first?",
        "After the reply, the state is whole turns. Remove all but the last `2 * turns` messages.",
        'In a second node, return a `RemoveMessage(id=m.id)` for each of `state["messages"][: -2 * turns]`.',
    ),
)


@forgetful.criterion("the state keeps just the last turns")
def _(t: Trial) -> None:
    for keep in (3, 1):
        for _model, run, said in _chat(t, 5, turns=keep):
            _keeps(t, run, said[-2 * keep :])


@forgetful.criterion("the model is sent what was kept, and the new message")
def _(t: Trial) -> None:
    for model, _run, said in _chat(t, 4, turns=2):
        sent = talk.without_system(model.saw())
        talk.was_sent(
            t,
            sent,
            said[-6:-1],
            (len(sent) > 5, "Old messages are still in the state."),
            (
                len(sent) < len(said[-6:-1]),
                "Too little was sent. Answer first, and remove afterwards.",
            ),
        )


summarising = Exercise(
    "build_summarising_chat",
    hints=(
        "Two nodes and a router. The first node is lesson 04's chatbot, with a prompt from the state.",
        "`summary` is absent at first. The second node returns the new summary and the removals "
        "together, and its call needs the old summary too.",
        'Route to it when `len(state["messages"]) > limit`. With `old = state["messages"][:-2]`, '
        "send the summary, `old` and a request, and return a `RemoveMessage` for each of `old`.",
    ),
)


def _summaries(
    t: Trial, limit: int = 4
) -> tuple[list[str], Spy, Iterator[tuple[Spy, Run, list[talk.Line]]]]:
    """With a limit of 4 or 5, the third and fifth turns end with a summary."""
    gist = "The traveller is going from Berlin to Prague on Friday, with a dog and two suitcases"
    texts = [f"{t.word().title()}. {gist}, and has a seat in coach {t.word()}" for _ in range(2)]
    summariser = spy(texts)
    return texts, summariser, _chat(t, 6, summariser=summariser.model, limit=limit)


@summarising.criterion("summarises only when over the limit, and keeps the last turn")
def _(t: Trial) -> None:
    for limit in (4, 5):
        _summarises(t, limit)


def _summarises(t: Trial, limit: int) -> None:
    texts, summariser, turns = _summaries(t, limit)
    for (_model, run, said), calls, kept in zip(turns, (0, 0, 1, 1, 2, 2), (2, 4) * 3, strict=True):
        t.require(
            len(summariser.requests) == calls,
            f"{calls} calls of the summariser so far",
            str(len(summariser.requests)),
            otherwise="Call `summariser` once, after the reply, when there are more than `limit` messages.",
        )
        _keeps(t, run, said[-kept:])
        if calls:
            t.ends_with(
                run,
                {"summary": texts[calls - 1]},
                otherwise="`summary` is the whole `.text` of the latest summary, and stays until the next.",
            )


@summarising.criterion("the model is sent the summary, then the history")
def _(t: Trial) -> None:
    texts, _summariser, turns = _summaries(t)
    for (model, _run, said), known in zip(turns, (None, None, None, 0, 0, 1), strict=True):
        role, text = model.saw()[0]
        if known is not None:
            t.require(
                role == "system" and texts[known] in text,
                f"a first message with the role system, that contains {texts[known]!r}",
                f"{role}: {text}",
                otherwise="Once there is a summary, send it first, as a system message, and keep it out of "
                "`messages`. A node whose hint is `MessagesState` cannot see `summary`.",
            )
        sent = talk.without_system(model.saw())
        talk.was_sent(t, sent, said[-(len(sent) + 1) : -1] if known is not None else said[:-1])


@summarising.criterion("a new summary is made from the old one and the removed messages")
def _(t: Trial) -> None:
    texts, summariser, turns = _summaries(t)
    said = list(turns)[-1][2]
    seen = " ".join(text for _, text in summariser.saw(1))
    t.ran = "six turns with limit=4, and so two summaries"
    t.require(
        all(text in seen for _, text in said[4:8]),
        "the second call has the messages that it replaces",
        brief(seen),
        otherwise="What is removed must be summarised: all but the last two messages.",
    )
    t.require(
        said[9][1] not in seen,
        "the last two messages are not summarised",
        brief(seen),
        otherwise="The last two messages stay in the state, so leave them out of the summary.",
    )
    t.require(
        texts[0] in seen,
        f"the second call has {texts[0]!r}",
        brief(seen),
        otherwise="The first summary is lost. Send it to the summariser along with the old messages.",
    )
