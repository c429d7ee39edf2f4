"""What a table is waiting for, and since when. `/pendientes` lists it, and reminders go by it.

A card says by itself whom it waits for: see `Joinable`. For anything that is owed on the table
instead, a feature adds a function to `OWING`, and a message `pending-<what>` to the locale.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from bot.core.games import game_of
from bot.core.table import Table, Who
from mechanics.frozen import frozen


@frozen(slots=True)
class Owed:
    """Something that a character has yet to do, or that the GM has yet to do about it.

    Only the character's player and the GM are ever told what it is.
    """

    who: Who
    what: str
    # What tells it from the next of its kind, such as the number of a round.
    occasion: tuple[int, ...] = ()
    # The entry whose card calls for it, and the channel or thread in which it is owed, if known.
    entry: int | None = None
    place: int = 0
    times: int = 1
    # Whether it is the GM's move, though the character is a player's.
    is_left_to_gm: bool = False
    # Whether everyone who can read its place knows that it is owed.
    is_public: bool = False

    @property
    def key(self) -> str:
        """Return the text under which a table keeps its times."""
        return ":".join(map(str, (self.what, self.who.id, *self.occasion)))


def _owed_by_sheets(table: Table) -> Iterator[Owed]:
    """Yield the rolls and choices that a game's rules call for, such as those of a madness."""
    game = game_of(table.rules)
    for character in table.all_characters:
        for what, slots in game.owed(character.sheet).items():
            if slots and not character.is_retired:
                # One that came in a sheet's file has no entry.
                entry = next((int(slot) for slot in slots if slot.isdigit()), None)
                yield Owed(character.who, what, (entry or 0,), entry, times=len(slots))


# Each runs after every entry that changes a table, so it must be quick.
OWING: list[Callable[[Table], Iterable[Owed]]] = [_owed_by_sheets]


def owed_at(table: Table) -> list[Owed]:
    """Return all that is owed at a table, but for what its cards wait for."""
    return [owed for find_owed in OWING for owed in find_owed(table)]


def kept_in_time(table: Table, now: int) -> Table:
    """Return the table with its expired absences ended, and a start for each new wait.

    No entry records this, so an undo or an import does not depend on when it is done.
    """
    for character in table.characters.values():
        if character.absent_until and character.absent_until <= now:
            table = table.with_characters(replace(character, is_absent=False, absent_until=None))

    waits = {owed.key: table.owed_since.get(owed.key, now) for owed in owed_at(table)}
    if waits != table.owed_since:
        table = replace(table, owed_since=waits)

    times = [each.absent_until for each in table.characters.values()]
    if table.reminds_after:
        times.append(now + table.reminds_after)
    return with_alarm(table, *times)


def with_alarm(table: Table, *times: int | None) -> Table:
    """Return the table with its alarm brought forward to the earliest of these times."""
    earliest = min(filter(None, (table.alarm, *times)), default=None)
    return table if earliest == table.alarm else replace(table, alarm=earliest)
