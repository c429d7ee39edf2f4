"""What an action adds to the recap of a story. Each feature registers how its events are told."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import singledispatch

from bot.core.events import Event
from bot.core.table import Who
from bot.core.view import View


@dataclass(frozen=True, slots=True)
class Beat:
    """One fact of a story, such as a death. Neighbours with the same message share a sentence.

    The catalogue's message `recap-<message>` gets `$names`, their `$count`, and `$what`.
    """

    message: str
    who: Who | None = None
    # It is not compared, so a fact that is reworded or corrected is still the same fact.
    what: str = field(default="", compare=False)


@singledispatch
def tell_event(event: Event, view: View) -> Iterable[Beat]:
    """Return the beats of an event, as it stands and as its viewer may know it.

    A recap reads every entry of a registered kind, so a kind as common as a roll has no place here.
    """
    return ()
