"""Ranks tools by how well their names, descriptions and arguments suit a request."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from course_lib.models.practice import arguments
from course_lib.models.practice.conversation import Conversation
from course_lib.models.practice.mentions import arithmetic
from course_lib.models.practice.words import read, topics
from course_lib.models.protocol import Call, Tool

_ENOUGH = 1.0
_DRASTIC = {"delete", "cancel", "refund"}  # Such a tool must be asked for by its verb.
# Topics that a request implies without naming them.
_SIGNS = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide", "**": "power"}
_FORMS = {"path": "file", "url": "url", "email": "email"}
_PHRASES = {
    r"how much|多少钱": "price",
    r"\bmeans?\b": "define",
    r"how many": "count",
    r"\blook(ing)? (\w+ )?(up|for)\b": "search",
    r"\b(show|open|what's in|what is in)\b": "read",
}


@dataclass(frozen=True)
class Match:
    tool: Tool
    form: arguments.Form
    shared: frozenset[str]  # the request's topics that the tool mentions
    score: float

    @property
    def is_drastic(self) -> bool:
        return bool(topics(self.tool.name) & _DRASTIC)

    @property
    def calls(self) -> list[Call]:
        values = self.form.values
        others = [{**values, name: v} for name, more in self.form.also.items() for v in more]
        return [Call(self.tool.name, args) for args in (values, *others)]


def _asked(text: str) -> set[str]:
    return {
        *topics(text),
        *(_SIGNS[sign] for sign in re.findall(r"\*\*|[-+*/]", arithmetic(text) or "")),
        *(_FORMS[word.kind] for word in read(text) if word.kind in _FORMS),
        *(topic for phrase, topic in _PHRASES.items() if re.search(phrase, text, re.IGNORECASE)),
    }


def rank(text: str, tools: Sequence[Tool], talk: Conversation, must: bool = False) -> list[Match]:
    """The tools that suit, best first. A word in a name counts most, a common word least."""
    asked = _asked(text)
    verb = {word.key for word in read(text)[:1]}  # A command begins with it.
    lexicon = [
        {
            **dict.fromkeys(topics(" ".join(tool.parameters.get("properties", ()))), 0.8),
            **dict.fromkeys(topics(re.sub("^Returns? ", "", tool.description)), 1.2),
            **dict.fromkeys(topics(tool.name), 2.0),
        }
        for tool in tools
    ]
    spread = Counter(key for weights in lexicon for key in weights)
    matches = []
    for tool, weights in zip(tools, lexicon, strict=True):
        shared = frozenset(asked & set(weights))
        form = arguments.fill(tool, text, talk, must=must)
        unasked = topics(tool.name) - asked
        doubt = len(form.missing) * 0.8 + len(unasked) / 10 + 2 * bool(unasked & _DRASTIC)
        score = sum(weights[key] / spread[key] ** 0.5 for key in sorted(shared))
        score += form.evidence - doubt + bool(verb & topics(tool.name))
        if must or (score >= _ENOUGH and (shared or not form.missing)):
            matches.append(Match(tool, form, shared, score))
    return sorted(matches, key=lambda match: -match.score)


def best(text: str, tools: Sequence[Tool], talk: Conversation) -> Match | None:
    return next(iter(rank(text, tools, talk)), None)
