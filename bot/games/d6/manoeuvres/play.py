"""`/maniobra`: what a D6 character may do instead of attacking, or to prepare for it."""

from enum import StrEnum

from bot.core.context import Attempt, Result
from bot.core.events import CharacterEvent
from bot.core.table import Character
from bot.features.combat.attacks.fighters import acting_character, require_standing
from bot.features.resources.effects import stacks
from bot.games.d6 import marks
from bot.text.line import key
from mechanics.d6.gear import Gear
from mechanics.d6.rules import D6Rules
from mechanics.d6.sheet import D6Sheet
from mechanics.d6.stances import LEANINGS, Stance, with_stance
from mechanics.refusal import Refusal
from mechanics.states import End, State

# Cover and an empty weapon are states, since they last until something is done about them.
COVERED = "cobertura"
EMPTY = "sin balas"


class Manoeuvre(StrEnum):
    AIM = "apuntar"
    DODGE = "esquivar"
    RELOAD = "recargar"
    DEFENSIVE = "defensivo"
    OFFENSIVE = "ofensivo"
    COVER = "cubrirse"
    UNCOVER = "descubrirse"


_STANCES = {
    Manoeuvre.AIM: Stance.AIMING,
    Manoeuvre.DODGE: Stance.DODGING,
    Manoeuvre.DEFENSIVE: Stance.DEFENSIVE,
    Manoeuvre.OFFENSIVE: Stance.OFFENSIVE,
}


class Manoeuvred(CharacterEvent, kind="manoeuvred"):
    is_own_move = True
    manoeuvre: Manoeuvre
    # The ranks of the dote that it uses.
    points: int = 0
    # Whether it is a dodge in a turn that already had an attack, which the rules do not allow.
    is_too_much: bool = False


def empty_state(weapon: Gear) -> State:
    """Return the state that says that a weapon has no bullets: «sin balas: pistola»."""
    return State(f"{EMPTY}: {weapon.name or weapon.type}")


def is_empty(sheet: D6Sheet, weapon: Gear) -> bool:
    return key(empty_state(weapon).name) in sheet.conditions


def empty_slots(sheet: D6Sheet) -> list[str]:
    """Return the keys of the states that reloading would remove."""
    return [slot for slot in sheet.conditions if slot.startswith(EMPTY)]


def manoeuvre_by_name(ctx: Attempt, move: Manoeuvre, acting_as: str | None) -> Result:
    """Make a manoeuvre for the character named, or for the one that the actor usually means."""
    return manoeuvre(ctx, acting_character(ctx, acting_as), move)


def manoeuvre(ctx: Attempt, character: Character, move: Manoeuvre) -> Result:
    """Take up a stance, take or leave cover, or reload."""
    ctx.rules_of(D6Rules)
    require_standing(character)
    sheet = D6Sheet.of(character.sheet)
    stance = _STANCES.get(move)
    if stance:
        after = with_stance(sheet, stance, ctx.table.is_on_turn(character.id))
    elif move is Manoeuvre.COVER:
        after = sheet.with_condition(COVERED, State(COVERED, ends=End.FIGHT))
    elif move is Manoeuvre.UNCOVER:
        after = sheet.without_condition(COVERED)
    else:
        emptied = [gear for gear in sheet.gear.values() if is_empty(sheet, gear)]
        if len(emptied) == 1 and emptied[0].ammo:
            # Reloading spends nothing, but this refuses if there is nothing to load.
            stacks.spend(ctx.game, character, emptied[0].ammo, 1)
        after = sheet.without_condition(*empty_slots(sheet))
    if after == sheet:
        raise Refusal("nothing-to-reload" if move is Manoeuvre.RELOAD else "nothing-changes")

    has_attacked = marks.count(ctx.table, character, marks.ATTACKED) > 0
    event = Manoeuvred(
        who=character.who,
        manoeuvre=move,
        points=sheet.rank(LEANINGS[stance]) if stance in LEANINGS else 0,
        is_too_much=move is Manoeuvre.DODGE and has_attacked,
    )
    return Result(ctx.table.with_sheet(character, after), event)
