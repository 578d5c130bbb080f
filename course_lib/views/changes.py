"""The difference between two states, as a few short lines for each key, however large they are."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from course_lib.checking.describe import brief
from course_lib.checking.recording import as_mapping

MOST_KEYS = 30
_CONTEXT = 2  # unchanged items shown before a change
_MOST_CHANGED = 8

Line = tuple[str, bool]  # a text, and whether it is part of the difference


@dataclass(frozen=True)
class Change:
    key: str
    before: tuple[Line, ...]  # empty where the key has no value
    after: tuple[Line, ...]
    changed: bool
    is_list: bool


def snapshot(state: Any) -> dict[str, Any]:
    """A copy that a later node cannot spoil by changing a list or a dictionary in place."""
    values = as_mapping(state) or ({} if isinstance(state, Mapping | None) else {"value": state})
    return {k: copy.copy(v) if isinstance(v, list | dict | set) else v for k, v in values.items()}


def changes(before: Mapping[str, Any], after: Mapping[str, Any]) -> tuple[list[Change], int]:
    """One change for each key, and the number of keys left out. Unchanged ones are left out first."""
    keys = list({**before, **after})
    moved = {k for k in keys if k not in before or k not in after or not _same(before[k], after[k])}
    kept = set(islice(sorted(keys, key=lambda key: key not in moved), MOST_KEYS))
    rows = [
        Change(
            str(key),
            _lines(key, before, after),
            _lines(key, after, before),
            key in moved,
            isinstance(after.get(key), list),
        )
        for key in keys
        if key in kept
    ]
    return rows, len(keys) - len(kept)


def _same(one: Any, other: Any) -> bool:
    try:
        return one is other or bool(one == other)
    except (ValueError, TypeError):  # An array, for one, has no single answer to `==`.
        return False


def _lines(key: str, state: Mapping[str, Any], other: Mapping[str, Any]) -> tuple[Line, ...]:
    if key not in state:
        return ()
    value, old = state[key], other.get(key)
    if not (isinstance(value, list) and value):
        return ((brief(value), key not in other or not _same(value, old)),)
    old = old if isinstance(old, list) else []
    shared = min(len(value), len(old))
    if not _same(value[:shared], old[:shared]):  # Most lists only grow, and that test is quick.
        shared = next(index for index in range(shared) if not _same(value[index], old[index]))
    first, last = max(0, shared - _CONTEXT), min(len(value), shared + _MOST_CHANGED)
    first = 0 if first == 1 else first  # A note that one item is cut is as long as the item.
    tail = old[shared : shared + 2 * _MOST_CHANGED]
    return (
        *[(f"... {first:,} before", False)] * bool(first),
        *(
            (brief(value[n]), n >= shared and not any(_same(value[n], item) for item in tail))
            for n in range(first, last)
        ),
        *[(f"... {len(value) - last:,} more", False)] * (last < len(value)),
    )
