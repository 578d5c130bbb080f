"""Probes for conversations: what the model was sent, and what the history holds."""

from collections.abc import Iterable
from typing import Any

from langchain_core.messages import BaseMessage, convert_to_messages
from langgraph.graph import START, MessagesState, StateGraph

from course_lib.checking.recording import Graph
from course_lib.checking.spies import Spy
from course_lib.checking.trial import Clue, Trial

Line = tuple[str, str]  # a role as the protocol names it, and a text

_ROLES = {"human": "user", "ai": "assistant"}


def lines(messages: Iterable[Any] | None) -> list[Line]:
    return [(_ROLES.get(m.type, m.type), str(m.text)) for m in convert_to_messages(messages or [])]


def history(t: Trial) -> list[Line]:
    """A conversation in mid-flow, which ends with the user's turn."""
    return [("user", f"I am {t.word()}."), ("assistant", "Welcome."), ("user", f"To {t.word()}?")]


def as_input(said: list[Line]) -> dict[str, list[BaseMessage]]:
    return {"messages": convert_to_messages(said)}


def chatbot(spy: Spy, checkpointer: Any = None) -> Graph:
    """The plain one-node chatbot, for exercises that are handed a graph."""
    builder = StateGraph(MessagesState)
    builder.add_node("respond", lambda state: {"messages": [spy.model.invoke(state["messages"])]})
    return builder.add_edge(START, "respond").compile(checkpointer)


def was_called(t: Trial, spy: Spy, times: int, *clues: Clue) -> None:
    t.require(
        len(spy.requests) == times,
        f"{times} call{'s' * (times != 1)} of the model",
        str(len(spy.requests)),
        *clues,
        (not spy.requests, "The `model` that your function was given was never called. Use it."),
        otherwise="Each call of a real model costs time and money. Make just those needed.",
    )


def was_sent(t: Trial, sent: list[Line], wanted: list[Line], *clues: Clue) -> None:
    """One call of the model held exactly these messages."""
    t.require(
        sent == wanted,
        f"the model is sent {_script(wanted)}",
        f"it was sent {_script(sent)}",
        (not sent, "The `model` that your function was given was never called. Use it."),
        *clues,
        (
            [text for _, text in sent] == [text for _, text in wanted],
            "The words are right, but not the roles. A bare string counts as the user's.",
        ),
        (len(set(sent)) < len(sent), "Some messages were sent twice."),
        (
            [line for line in wanted if line not in sent],
            "The model was not sent the whole history, and it knows only what it is sent.",
        ),
        otherwise="Send the history as it is, in order, and add nothing that was not asked for.",
    )


def holds(t: Trial, messages: Any, wanted: list[Line], *clues: Clue) -> None:
    """The history is exactly these messages, of which the last is the newest reply."""
    got = lines(messages)
    t.require(
        got == wanted,
        f"a history of {_script(wanted)}",
        _script(got),
        *clues,
        (
            "system" in dict(got),
            "The system prompt got into the state. Put it only in the list that you send.",
        ),
        (
            len(got) == 1,
            "The reply replaced the history. `messages` needs the `add_messages` reducer.",
        ),
        (
            any(
                ("user", text) in set(got) - set(wanted) for role, text in wanted if role != "user"
            ),
            "The reply was filed as the user's words. Return the `AIMessage` itself, not its text.",
        ),
        (len(set(got)) < len(got), "Some messages are there twice. Add only what is new."),
        (len(got) == len(wanted) and got[:-1] == wanted[:-1], "The last message has other words."),
        (
            wanted[-1] not in got,
            "The reply is missing. Return it under `messages`, and keep it there.",
        ),
        otherwise="The history should be what came in, and then the reply.",
    )


def without_system(said: list[Line]) -> list[Line]:
    return [line for line in said if line[0] != "system"]


def _script(said: list[Line]) -> str:
    shown = "".join(f"\n  {role}: {text[:80]}" for role, text in said[:10])
    return shown + "\n  ..." * (len(said) > 10) if said else "nothing"
