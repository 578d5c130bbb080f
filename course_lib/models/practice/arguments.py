"""Fills a tool's arguments from a request, by each argument's type, name and description."""

import re
from dataclasses import dataclass, field
from typing import Any

from course_lib.models.practice.conversation import Conversation
from course_lib.models.practice.mentions import Mention, arithmetic, mentions
from course_lib.models.practice.words import HAN, read, topics
from course_lib.models.protocol import Schema, Tool

# What a string argument holds, judged by its name, or failing that by its description.
_HOLDS = {
    "sum": r"expr|formula|equation|calculation",
    "email": r"e_?mail|^to$|recipient",
    "url": r"url|link|website|domain",
    "date": r"date|^day$|yyyy|deadline|^due|check_?(in|out)|日期",
    "time": r"time(?!_?zone)|^when$|hh:mm|时间",
    "path": r"path|file|director|folder",
    "code": r"(^|_| )(id|no|number|sku|isbn|ref|reference)$|phone|zip|号",
    "text": r"query|question|text|message|body|content|note|task|descr|summary|fact|memory|prompt"
    r"|sentence|comment|reason|request|answer|topic|keyword|^(q|s|sql|code|todo|input|string)$",
}
# How well each kind of mention fits what an argument holds.
_FITS: dict[str, dict[str, float]] = {
    "number": {"number": 2},
    "code": {"code": 4, "number": 1.5, "quoted": 1, "name": 0.5},
    "email": {"email": 4, "name": 1, "code": 1},
    "time": {"time": 4, "date": 1},
    "path": {"path": 4, "quoted": 2, "phrase": 0.5},
    "url": {"url": 4, "path": 3},
    "date": {"date": 4},
    "name": {"quoted": 3, "name": 2.5, "code": 2, "phrase": 1, "path": 1, "url": 1, "email": 1},
    "text": {"quoted": 3.5},
}
# The words that lead up to an argument, as "from" leads up to an origin.
_LEADS = {
    r"origin|from|source|start|depart": {"from", "从", "把", "between"},
    r"dest|^to|target|^end|arriv|recipient": {"to", "into", "in", "到", "去", "成", "给", "飞"},
    r"author|artist|singer|director": {"by"},
    r"city|location|place|room|country|region": {"in", "at", "near", "在"},
    r"title|subject|name|label": {"called", "titled", "named", "about", "for", "叫"},
    r"max|budget": {"under", "below", "within"},
    r"min(?!ute)": {"over", "above"},
    r"people|guest|party|person|passenger|seat": {"for", "among"},
}
_NEGATION = re.compile(
    r"\b(no|not|without|off|disable|don't|exclude|never)\b|不|关|别", re.IGNORECASE
)
_CONTENT = re.compile(r"(?:\b(?:that|saying|says)\b:?|[:：](?!\d|/)|说)[\s，]*(.+)", re.DOTALL)
_JOINED = re.compile(r"\s*(?:,? ?and|,|or|vs\.?|[和与跟、，]|还有)\s*(?:in |for |of |the )?")
_CATCH_ALL = r"(other|none|unknown|neither|其他)(\b|_)"
_BLANK = {"string": "", "integer": 0, "number": 0, "boolean": False, "array": [], "object": {}}


@dataclass
class Form:
    values: dict[str, Any] = field(default_factory=dict)
    missing: list[str] = field(default_factory=list)
    evidence: float = 0  # how well the request's values suit this tool
    also: dict[str, list[Any]] = field(default_factory=dict)  # "Oslo and Rome" asks for two calls


@dataclass(frozen=True)
class _Slot:
    name: str
    schema: Schema
    required: bool
    described: str = ""  # the tool's description, which may say "subtract b from a"

    @property
    def leads(self) -> set[str]:
        usual = {w for name, words in _LEADS.items() if re.search(name, self.name) for w in words}
        return usual | set(re.findall(rf"\b(from|by|to) {re.escape(self.name)}\b", self.described))

    @property
    def type(self) -> str:
        return str(self.schema.get("type", "object" if "properties" in self.schema else "string"))

    @property
    def holds(self) -> str:
        if self.type in ("integer", "number"):
            return "number"
        for kind, pattern in _HOLDS.items():
            if re.search(pattern, self.name.lower()):
                return kind
        said = self.schema.get("description", "").lower()
        forms = ("sum", "email", "url", "date", "time")
        return next((kind for kind in forms if re.search(_HOLDS[kind], said)), "name")


def _resolve(schema: Schema, root: Schema) -> Schema:
    """Follow a reference, and read an optional type as the type itself."""
    if "$ref" in schema:
        return {**root.get("$defs", {}).get(schema["$ref"].rpartition("/")[2], {}), **schema}
    if options := [o for o in schema.get("anyOf", ()) if o.get("type") != "null"]:
        return {**_resolve(options[0], root), **schema}
    if isinstance(schema.get("type"), list):
        return {**schema, "type": schema["type"][0]}
    return {**schema, "enum": [schema["const"]]} if "const" in schema else schema


def _suits(slot: _Slot, mention: Mention) -> float:
    """How strongly a mention suggests itself for a slot. Zero rules it out."""
    base = _FITS.get(slot.holds, {}).get(mention.kind, 0)
    if slot.holds == "code" and mention.kind == "name" and mention.lead in ("from", "to"):
        return 0  # "from Berlin" is a place, and no train's number.
    about = topics(f"{slot.name} {slot.schema.get('description', '')}")
    cues = 3 * bool(about & mention.after) + 2 * bool(about & mention.before)
    cues += 2 * (mention.lead in slot.leads)
    cues += 2 * (mention.kind != "number" and bool(about & topics(mention.text)))
    if slot.type == "integer" and mention.number % 1:
        base /= 2
    is_guess = not cues and base < 2
    return base + cues if base and (slot.required or not is_guess) else 0


def _value(slot: _Slot, mention: Mention) -> Any:
    if slot.holds != "number":
        return mention.text
    return mention.number if mention.number % 1 else int(mention.number)


def _option(slot: _Slot, text: str, taken: list[Any]) -> Any:
    """The value of an enum that the text names: after a word that leads to it, or else the first."""
    named = []
    for option in slot.schema["enum"]:
        label = str(option).replace("_", " ").lower()
        edge = r"\b" if label.isascii() else ""
        found = re.search(edge + re.escape(label) + edge * (len(label) < 4), text.lower())
        if option not in taken and (found or (topics(label) and topics(label) <= topics(text))):
            start = found.start() if found else len(text)
            counted = re.search(r"\d ?$", text[:start]) and "from" in slot.leads  # "5 km"
            lead = [
                word.text.lower() for word in read(text[:start]) if word.text not in ("my", "the")
            ]
            named.append((not (counted or slot.leads & set(lead[-1:])), start, option))
    return min(named, key=lambda each: each[:2])[2] if named else None


def _content(text: str, own: frozenset[str], used: list[Mention]) -> str:
    """The part of a request that is the message itself, without the command around it."""
    if found := _CONTENT.search(text):
        return found[1].strip()
    if (about := re.search(r"\babout (.+?)[.?!]?$", text)) and topics(text[: about.start()]) & own:
        return about[1]
    is_other = [m for m in used if m.kind != "phrase"]
    inner = [
        word
        for word in read(text)
        if word.key
        and word.key not in own
        and not any(m.start <= word.start < m.end for m in is_other)
    ]
    return text[inner[0].start : inner[-1].end] if inner else ""


def fill(tool: Tool, text: str, talk: Conversation, *, must: bool = False) -> Form:
    """With `must`, a required argument that the request does not give gets an empty value."""
    schema = tool.parameters
    slots = [
        _Slot(name, _resolve(part, schema), name in schema.get("required", ()), tool.description)
        for name, part in schema.get("properties", {}).items()
    ]
    own = topics(" ".join([tool.name, tool.description.split("e.g")[0], *(s.name for s in slots)]))
    form, rest = Form(), text
    for slot in slots:
        if "enum" in slot.schema:
            if (option := _option(slot, text, list(form.values.values()))) is not None:
                form.values[slot.name] = option
                form.evidence += 1.3
                own |= topics(str(option))
                rest = (
                    rest.replace(str(option), " " * len(str(option)))
                    if HAN.match(str(option))
                    else rest
                )
        elif slot.type == "boolean":
            _flag(slot, text, form)
        elif slot.holds == "sum" and (found := arithmetic(text)):
            form.values[slot.name] = found
            form.evidence += 4
    free = mentions(rest, own) if not any(s.holds == "sum" for s in slots) else []
    used = _assign(
        [s for s in slots if s.type in ("string", "integer", "number")], free, text, form
    )
    for slot in slots:
        if slot.name not in form.values:
            _remainder(slot, tool, _content(text, own, used), free, form, talk)
    form.evidence -= sum(m.kind not in ("name", "phrase", "date") for m in free) / 2
    form.missing = [s.name for s in slots if s.required and s.name not in form.values]
    for slot in slots:
        if must and slot.name in form.missing:
            form.values[slot.name] = _blank(slot, text)
    form.values = {slot.name: form.values[slot.name] for slot in slots if slot.name in form.values}
    return form


def _flag(slot: _Slot, text: str, form: Form) -> None:
    """True if the request names the flag and does not negate it. A switch needs no naming."""
    about = topics(f"{slot.name} {slot.schema.get('description', '')}") - topics(slot.described)
    if named := [word.start for word in read(text) if word.key in about | topics(slot.name)]:
        form.values[slot.name] = not _NEGATION.search(text[max(0, named[0] - 16) : named[0]])
    elif slot.required:
        is_switch = topics(slot.name) <= topics("enabled state turn")
        form.values[slot.name] = is_switch and not _NEGATION.search(text)


def _assign(slots: list[_Slot], free: list[Mention], text: str, form: Form) -> list[Mention]:
    """Give each slot its best mention, the surest pair first, and take those out of `free`."""
    slots = [slot for slot in slots if "enum" not in slot.schema]
    pairs = [(_suits(slot, mention), slot, mention) for slot in slots for mention in free]
    chosen: list[tuple[_Slot, Mention]] = []
    for score, slot, mention in sorted(pairs, key=lambda pair: -pair[0] - pair[1].required / 4):
        if score and slot.name not in form.values and mention in free:
            form.values[slot.name] = _value(slot, mention)
            form.evidence += min(score, 4) / 4
            free.remove(mention)
            chosen.append((slot, mention))
    for slot, last in chosen:
        for other in list(free):
            if _are_listed(last, other, text):
                form.also.setdefault(slot.name, []).append(_value(slot, other))
                free.remove(last := other)
    return [mention for _, mention in chosen]


def _are_listed(one: Mention, other: Mention, text: str) -> bool:
    alike = one.kind == other.kind or (HAN.match(one.text) and HAN.match(other.text))
    return bool(alike and _JOINED.fullmatch(text[one.end : other.start]))


def _remainder(
    slot: _Slot, tool: Tool, content: str, free: list[Mention], form: Form, talk: Conversation
) -> None:
    """Lists and free text take what is left. A required name may come from an earlier message."""
    if slot.type == "array":
        item = _Slot(slot.name, _resolve(slot.schema.get("items", {}), tool.parameters), True)
        if "enum" in item.schema:
            values = [o for o in item.schema["enum"] if topics(str(o)) & topics(content)]
        else:
            fitting = [m for m in free if _suits(item, m) or item.holds == "text"]
            exact = [m for m in fitting if m.kind != "phrase"]
            fitting = exact if len(exact) > 1 else fitting
            values = [_value(item, mention) for mention in fitting]
            free[:] = [mention for mention in free if mention not in fitting]
        if values and item.type != "object":
            form.values[slot.name] = values
    elif slot.type != "string" or "enum" in slot.schema:
        return
    elif slot.holds == "text" or slot.name in ("title", "subject"):
        if content and (slot.required or not form.values):
            form.values[slot.name] = content
            form.evidence += 0.2
            free[:] = [mention for mention in free if mention.text not in content]
    elif slot.required:
        for message in reversed(talk.earlier[-20:]):
            known = mentions(message.text[-500:], set()) if message.role != "assistant" else []
            best = max(known, key=lambda mention: _suits(slot, mention), default=None)
            if best and _suits(slot, best) >= 4:
                form.values[slot.name] = best.text
                return


def _blank(slot: _Slot, text: str) -> Any:
    if any(option.get("type") == "null" for option in slot.schema.get("anyOf", ())):
        return None
    if options := slot.schema.get("enum"):  # Failing such a name, people list the catch-all last.
        return next((o for o in options if re.match(_CATCH_ALL, str(o).lower())), options[-1])
    if slot.type == "object":
        parts = slot.schema.get("properties", {}).items()
        return {name: _blank(_Slot(name, part, True), text) for name, part in parts}
    if slot.holds == "text" and slot.type == "string":
        return text
    return slot.schema.get("default", slot.schema.get("minimum", _BLANK.get(slot.type)))
