"""What a D6 character may do instead of attacking, or to prepare for it."""

from enum import StrEnum

from bot.core.context import Attempt, Result
from bot.core.events import Event
from bot.core.table import Character, Who
from bot.features.combat.attacks.fighters import fighter, require_standing
from bot.features.resources.effects import stacks
from bot.games.d6 import marks
from bot.text.line import key
from mechanics.d6.gear import Gear
from mechanics.d6.rules import D6Rules
from mechanics.d6.sheet import D6Sheet
from mechanics.d6.stances import LEANINGS, Stance, taking
from mechanics.refusal import Refusal
from mechanics.states import End, State

# Conditions, since they last until something is done about them.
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


class Manoeuvred(Event, kind="manoeuvred"):
    is_own_move = True
    who: Who
    manoeuvre: Manoeuvre
    # The ranks of the dote that it uses.
    points: int = 0
    # Whether it is a dodge in a turn that already had an attack.
    is_too_much: bool = False


def empty_slot(gear: Gear) -> tuple[str, State]:
    """The key and the state that says a weapon has no bullets."""
    name = f"{EMPTY}: {gear.name or gear.type}"
    return key(name), State(name)


def typed(ctx: Attempt, move: Manoeuvre, acting_as: str | None) -> Result:
    return manoeuvre(ctx, fighter(ctx, acting_as), move)


def manoeuvre(ctx: Attempt, character: Character, move: Manoeuvre) -> Result:
    ctx.rules_of(D6Rules)
    require_standing(character)
    sheet, stance = D6Sheet.of(character.sheet), _STANCES.get(move)
    after = (
        taking(sheet, stance, ctx.table.is_on_turn(character.id)) if stance else _done(sheet, move)
    )
    if after == sheet:
        raise Refusal("nothing-to-reload" if move is Manoeuvre.RELOAD else "nothing-changes")
    emptied = [g for g in sheet.gear.values() if empty_slot(g)[0] in sheet.conditions]
    if move is Manoeuvre.RELOAD and len(emptied) == 1:
        # It spends nothing, but there must be something to load.
        stacks.draw_on(ctx.game, character, emptied[0].ammo, 1)
    points = sheet.rank(LEANINGS[stance]) if stance in LEANINGS else 0
    is_too_much = move is Manoeuvre.DODGE and marks.ATTACKED in marks.held(ctx.table, character)
    event = Manoeuvred(who=character.who, manoeuvre=move, points=points, is_too_much=is_too_much)
    return Result(ctx.table.with_sheet(character, after), event)


def _done(sheet: D6Sheet, move: Manoeuvre) -> D6Sheet:
    if move is Manoeuvre.COVER:
        return sheet.with_condition(COVERED, State(COVERED, ends=End.FIGHT))
    if move is Manoeuvre.UNCOVER:
        return sheet.without_condition(COVERED)
    return sheet.without_condition(*[slot for slot in sheet.conditions if slot.startswith(EMPTY)])
