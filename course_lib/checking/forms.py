"""Probes for structured output, by whichever method an answer asks for it."""

import json
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from course_lib.checking import spies
from course_lib.checking.describe import brief
from course_lib.checking.trial import Trial
from course_lib.models.protocol import BadRequest, Call, Request, Schema, Turn

Reply = Mapping[str, Any] | str  # a form's values, or the words of a model that ignores the form

ERRORS = {
    "^ValidationError": "The model's form broke the schema. Catch the `ValidationError`.",
    "'NoneType' object has no attribute": "When the model fills in no form, the result is `None`.",
}


def filler(t: Trial, reply: Callable[[Request], Reply], *, by_call: bool = False) -> spies.Spy:
    """A model that fills in forms. With `by_call` its default method is `function_calling`."""

    def respond(request: Request) -> Turn:
        t.require(
            request.tools or request.body.get("response_format"),
            "a request for structured output",
            "a plain call of the model",
            otherwise="Invoke the object that `with_structured_output(...)` returns.",
        )
        values = reply(request)
        if isinstance(values, str):
            return Turn(values)
        if request.tools:
            return Turn(calls=(Call(request.tools[0].name, values),))
        return Turn(json.dumps(values))

    spy = spies.spy(respond)
    if by_call:
        preset = partial(spy.model.with_structured_output, method="function_calling")
        vars(spy.model)["with_structured_output"] = preset
    return spy


def lets_errors_escape(t: Trial, **arguments: Any) -> None:
    """The answer, whose first argument is the model, catches only the errors of a bad form."""
    for kind in (BadRequest, ValueError):  # The provider's refusal, and a fault in the client.

        def refuse(request: Request, kind: type[Exception] = kind) -> Reply:
            raise kind("There is no such model.")

        try:
            got = t.call(model=filler(t, refuse, by_call=True).model, **arguments)
        except Exception as error:
            if "no such model" not in f"{error}{error.__cause__}":
                raise
            continue
        t.fail(
            "the error of the call itself escapes",
            f"it returned {brief(got)}",
            "The call itself failed, and nobody was told. Catch only a bad form's error.",
        )


def playing(t: Trial, replies: Iterable[Reply], *, by_call: bool = False) -> spies.Spy:
    """Gives these replies in order, and then the last one again."""
    left = list(replies)
    return filler(t, lambda _: left.pop(0) if len(left) > 1 else left[0], by_call=by_call)


def schema_of(request: Request) -> Schema:
    return request.tools[0].parameters if request.tools else request.schema or {}


def options(field: Schema, root: Schema) -> list[Any]:
    """The values that a field lists, with `None` among them if it may be null."""
    if "$ref" in field:
        return options(root["$defs"][field["$ref"].rpartition("/")[2]], root)
    if "const" in field or field.get("type") == "null":
        return [field.get("const")]
    nested = (value for part in field.get("anyOf", ()) for value in options(part, root))
    return [*field.get("enum", ()), *nested]


def text_of(request: Request) -> str:
    return "\n".join(message.text for message in request.messages)


def mentions(t: Trial, request: Request, part: str, cause: str) -> None:
    """Some message of the request holds `part`, in whatever role and among whatever words."""
    sent = text_of(request)
    t.require(part in sent, f"the model is sent {part!r}", brief(sent), otherwise=cause)
