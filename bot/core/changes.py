"""What an entry changed, found by comparing the table before and after it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from functools import cache
from typing import Any

from pydantic import JsonValue
from pydantic_core import to_jsonable_python

from bot.core.library import Definition
from bot.core.macros import Macro
from mechanics.effects import Effect
from mechanics.pools import Pool
from mechanics.states import State

Key = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Change:
    """A value at a path of the table's JSON. None is a value that is not there."""

    key: Key
    before: JsonValue
    after: JsonValue


def changes(before: Any, after: Any, key: Key = ()) -> Iterator[Change]:
    if isinstance(before, Mapping) and isinstance(after, Mapping):
        for name in {**before, **after}:
            if before.get(name) is not after.get(name):
                yield from changes(before.get(name), after.get(name), (*key, str(name)))
    elif type(before) is type(after) and (names := _compared_fields(before.__class__)):
        for name in names:
            if getattr(before, name) is not getattr(after, name):
                yield from changes(getattr(before, name), getattr(after, name), (*key, name))
    elif before != after:
        yield Change(key, to_jsonable_python(before), to_jsonable_python(after))


@cache
def _compared_fields(kind: type) -> tuple[str, ...]:
    """Empty for a value that changes as a whole. These do, since their parts move together."""
    if not is_dataclass(kind) or kind in (Pool, State, Effect, Definition, Macro):
        return ()
    return tuple(each.name for each in fields(kind) if each.compare)
