"""A character as a line describes it, before it is put on a table."""

from dataclasses import dataclass

from bot.core.table import Character


@dataclass(frozen=True, slots=True)
class Description:
    """A new character, with no id and none of the dice of its creation rolled."""

    character: Character
    # How those dice are to be rolled, if the line says.
    mode: str = ""
    # Whether it is to be created even if it breaks the rules of creation.
    is_forced: bool = False


@dataclass(frozen=True, slots=True)
class NpcOrder:
    """What a line of `/pnj crear` asks for."""

    description: Description
    # None for one NPC with no number after its name.
    copies: int | None = None
    is_from_library: bool = False
    # Whether the line gave only a name, which may be that of an NPC in play.
    is_bare: bool = False


@dataclass(frozen=True, slots=True)
class Improvement:
    """What a line of `/mejorar` asks for."""

    # What it is, in the game's own terms.
    upgrade: object = None
    reason: str = ""
