"""Turns a request into the tool calls that are still to be made."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from course_lib.models.practice import arguments, replies
from course_lib.models.practice.conversation import Conversation, is_question
from course_lib.models.practice.mentions import arithmetic
from course_lib.models.practice.ranking import Match, best, rank
from course_lib.models.practice.words import read, topics
from course_lib.models.protocol import Call, Message, Tool, Turn

_CLAUSE_BREAK = re.compile(
    r"([?？;；。]\s*|[.!] +|,? (?:and then|and also|and|then|also) |，?(?:然后|顺便|另外|并且|再)|，)"
)
_FOLLOW_UP = re.compile(r"^(and|what about|how about|now|same)\b|呢[?？]?$", re.IGNORECASE)
_REFERS_BACK = re.compile(r"\b(my|i|me|it|its|that|again|was|did)\b|我|它|刚才", re.IGNORECASE)
_RESULT = re.compile(r"\b(that|it|the result|this)\b|结果", re.IGNORECASE)
_FINDS = ("find", "search", "list")
_LOOKS_UP = {"search", "query", "question", "wikipedia", "knowledg"}


def plan(talk: Conversation, tools: Sequence[Tool], *, must: bool) -> Turn:
    """The calls still to make, or a question back, or an empty turn if no tool is wanted."""
    turn = _plan(talk, tools) if tools else Turn()
    if must and not turn.calls:
        made = {call.name for call, _ in talk.results}
        unused = [tool for tool in tools if tool.name not in made]
        return Turn(calls=tuple(rank(talk.request, unused or tools, talk, must=True)[0].calls))
    return turn


def _plan(talk: Conversation, tools: Sequence[Tool]) -> Turn:
    text = _whole_request(talk, tools)
    known = talk.recall(text)[1] if is_question(text) else 0
    has_values = any(word.kind not in ("word", "date") or word.proper for word in read(text))
    is_recall = known >= 0.5 and _REFERS_BACK.search(text) and not has_values
    if is_recall or replies.small_talk(talk, tools):
        return Turn()

    wanted: list[Call] = []
    for clause in _clauses(text, tools, talk):
        # A tool that the request names comes before one whose values merely fit.
        ranked = rank(clause, tools, talk)
        match = min(ranked, key=lambda each: not each.shared, default=None)
        if match and match.form.missing:
            if len(wanted) > len(talk.results):
                break  # This part may need the result of the calls before it.
            last = [result for _, result in talk.results[: len(wanted)]][-1:]
            match = _retry(clause, match, talk, last or [m.text for m in talk.earlier[-1:]])
        if match and match.form.missing and (finder := _finder(match, ranked)):
            wanted += finder.calls
            found = [Message("tool", result) for _, result in talk.results[len(wanted) - 1 :][:1]]
            match = best(clause, [match.tool], replace(talk, earlier=tuple(found)))
            if not found:
                break
        if match and not match.form.missing:
            wanted += match.calls + _companions(clause, match, tools, talk)
        elif match and not talk.results and not known:
            return Turn(replies.ask_for(talk, match.tool.name, match.form.missing))

    # Counted by name, since a person may have edited a call's arguments.
    made = Counter(call.name for call, _ in talk.results)
    calls = []
    for call in wanted or _unnamed(talk, tools, known):
        made[call.name] -= 1
        if made[call.name] < 0:
            calls.append(call)
    return Turn(calls=tuple(calls))


def _whole_request(talk: Conversation, tools: Sequence[Tool]) -> str:
    """An answer to the model's question completes the request before it."""
    if [m.role for m in talk.earlier[-2:]] == ["user", "assistant"]:
        request, question = (message.text for message in talk.earlier[-2:])
        was_asked = replies.asked_for_more(question) or question.endswith(("?", "？"))
        if was_asked and not is_question(talk.request) and not best(talk.request, tools, talk):
            return f"{request} {talk.request}"
    return talk.request


def _clauses(text: str, tools: Sequence[Tool], talk: Conversation) -> list[str]:
    """Split where the next part names a tool by itself. "Salt and pepper" stays whole."""
    first, *rest = _CLAUSE_BREAK.split(text, maxsplit=12)
    names = {key for tool in tools for key in topics(tool.name)}
    clauses = [first]
    for joint, part in zip(rest[::2], rest[1::2], strict=True):
        this, last = best(part, tools, talk), best(clauses[-1], tools, talk)
        if this and last and (topics(part) & names or arithmetic(part)) and _is_new(this, last):
            clauses.append(part)
        else:
            clauses[-1] += joint + part
    return clauses


def _is_new(this: Match, last: Match) -> bool:
    values = this.form.values.values()
    goes_on = this.tool == last.tool and (not values or any(isinstance(v, list) for v in values))
    return not last.form.missing and not goes_on


def _companions(clause: str, match: Match, tools: Sequence[Tool], talk: Conversation) -> list[Call]:
    """In "the weather and the time in Oslo", a second tool shares the first one's value."""
    sides = re.split(r"\band\b|和", clause, maxsplit=1)
    for other in rank(clause, tools, talk)[1:2] if len(sides) == 2 else ():
        own, theirs = other.shared - match.shared, match.shared - other.shared
        apart = any(own & topics(a) and theirs & topics(b) for a, b in (sides, sides[::-1]))
        if apart and not other.form.missing and not own & topics(str(match.form.values.values())):
            return other.calls
    return []


def _finder(match: Match, ranked: Sequence[Match]) -> Match | None:
    """In "the fare from Oslo to Rome", a tool that finds trains can supply the train's number."""
    lacking = topics(" ".join(match.form.missing))
    for other in ranked if not match.is_drastic else ():
        finds = other.tool.name.startswith(_FINDS) and lacking & topics(other.tool.name)
        if finds and not other.form.missing and not match.shared & topics(str(other.form.values)):
            return other
    return None


def _retry(clause: str, match: Match, talk: Conversation, earlier: list[str]) -> Match:
    """In "then double that", the missing number is the last result."""
    numbers = [word.text for word in read("".join(earlier)[-200:]) if word.kind == "number"]
    if not numbers:
        return match
    filled, found = _RESULT.subn(numbers[-1], clause, 1)
    retry = best(filled if found else f"{numbers[-1]} {clause}", [match.tool], talk)
    return retry if retry and not retry.form.missing else match


def _unnamed(talk: Conversation, tools: Sequence[Tool], known: float) -> list[Call]:
    """No tool is named: "And in Rome?" repeats the last call, and a question is looked up."""
    before = [call for message in talk.earlier for call in message.calls]
    asked = [message.text for message in talk.earlier if message.role == "user"]
    if not before and asked and (match := best(asked[-1], tools, talk)):
        before = match.calls
    for tool in tools:
        if before and before[-1].name == tool.name and _FOLLOW_UP.search(talk.request):
            alone = Conversation(talk.request, False, (), ())
            if values := arguments.fill(tool, talk.request, alone).values:
                return [Call(tool.name, {**before[-1].args, **values})]
    for tool in tools:
        about = topics(" ".join([tool.name, *tool.parameters.get("properties", ())]))
        if known < 0.5 and is_question(talk.request) and about & _LOOKS_UP:
            form = arguments.fill(tool, talk.request, talk)
            if form.values and not form.missing:
                return [Call(tool.name, form.values)]
    return []
