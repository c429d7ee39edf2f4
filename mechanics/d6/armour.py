"""One armour and one shield are worn at a time. Any other is carried as a spare."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from mechanics.d6.gear import ARMOUR_BONUS, Armour, Gear

SUIT = "armadura"
SHIELD = "escudo"


def place_of(gear: Gear) -> str | None:
    """Return where a piece is worn, or None for a weapon."""
    if not isinstance(gear.type, Armour):
        return None
    return SHIELD if gear.type is Armour.SHIELD else SUIT


def is_on(gear: Gear) -> bool:
    """Return whether a piece is being worn."""
    return gear.is_worn and gear.count > 0 and not gear.is_spare


def protection(gear: Iterable[Gear]) -> int:
    """Return what the armour and the shield being worn add to DEF."""
    # By place, because an undo can bring back a piece that was worn where another is now.
    worn = {place_of(piece): piece for piece in gear if is_on(piece)}
    return sum(ARMOUR_BONUS[Armour(piece.type)] + piece.bonus for piece in worn.values())


def with_piece(gear: Mapping[str, Gear], slot: str, piece: Gear) -> dict[str, Gear]:
    """Return the gear with a piece in a slot, as a spare if another is worn in its place."""
    taken = [place_of(other) for name, other in gear.items() if name != slot and is_on(other)]
    if place_of(piece) in taken:
        piece = replace(piece, is_spare=True)
    return {**gear, slot: piece}


def wearing(gear: Mapping[str, Gear], slot: str) -> dict[str, Gear]:
    """Return the gear with one piece put on, and any other for that place as a spare."""
    place = place_of(gear[slot])
    changed = dict(gear)
    if place and gear[slot].count:
        for name, piece in gear.items():
            if place_of(piece) == place:
                changed[name] = replace(piece, is_spare=name != slot)
    return changed
