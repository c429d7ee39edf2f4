"""What an entry changed, found by comparing the table before it with the table after it."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any

from pydantic import JsonValue
from pydantic_core import to_jsonable_python

from bot.core.library import Definition
from bot.core.macros import Macro
from mechanics.effects import Effect
from mechanics.frozen import frozen
from mechanics.pools import Pool
from mechanics.states import State
from mechanics.things import Uses

# A path into the table's JSON, such as ("characters", "17", "sheet", "pools", "pv").
Key = tuple[str, ...]

# The parts of each of these move together, so it changes as a whole.
_ATOMIC = (Pool, Uses, State, Effect, Definition, Macro)


@frozen(slots=True)
class Change:
    """One value of the table's JSON, before and after. None is a value that is not there."""

    key: Key
    before: JsonValue
    after: JsonValue

    @property
    def character_id(self) -> int | None:
        """The id of the character that changed, or None if something else did."""
        return int(self.key[1]) if self.key[0] == "characters" else None

    @property
    def pool(self) -> str | None:
        """The key of the character's pool that moved. A pool that comes or goes has not."""
        is_move = self.key[2:4] == ("sheet", "pools") and None not in (self.before, self.after)
        return self.key[4] if is_move else None


def changes(before: Any, after: Any, key: Key = ()) -> Iterator[Change]:
    """Yield every difference between two tables, or between two values at one `key` of theirs."""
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
    """Return the fields to compare one by one, or none for a value that changes as a whole."""
    if not is_dataclass(kind) or kind in _ATOMIC:
        return ()
    return tuple(each.name for each in fields(kind) if each.compare)
