"""What a D6 character may do instead of attacking, or to prepare for it."""

from dataclasses import replace
from enum import StrEnum

from bot.core.context import Attempt, Result
from bot.core.events import Event
from bot.core.table import Character, Who
from bot.features.fights.play import fighter, require_standing
from bot.games.d6 import marks
from bot.text.line import key
from mechanics.d6.combat import NEEDS_DOTE, Tactic, require_dote
from mechanics.d6.gear import Gear
from mechanics.d6.rules import D6Rules
from mechanics.d6.sheet import D6Sheet
from mechanics.refusal import Refusal
from mechanics.sheet import without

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


_TACTICS = {
    Manoeuvre.AIM: Tactic.AIMED,
    Manoeuvre.DODGE: Tactic.DODGING,
    Manoeuvre.DEFENSIVE: Tactic.DEFENSIVE,
    Manoeuvre.OFFENSIVE: Tactic.OFFENSIVE,
}
LEANINGS = (Tactic.OFFENSIVE, Tactic.DEFENSIVE)


class Manoeuvred(Event, kind="manoeuvred"):
    is_own_move = True
    who: Who
    manoeuvre: Manoeuvre
    # The ranks of the dote that it uses.
    points: int = 0
    # Whether it is a dodge in a turn that already had an attack.
    is_too_much: bool = False


def empty_slot(gear: Gear) -> tuple[str, str]:
    """The key and the name of the condition that says a weapon has no bullets."""
    name = f"{EMPTY}: {gear.name or gear.type}"
    return key(name), name


def typed(ctx: Attempt, move: Manoeuvre, acting_as: str | None) -> Result:
    return manoeuvre(ctx, fighter(ctx, acting_as), move)


def manoeuvre(ctx: Attempt, character: Character, move: Manoeuvre) -> Result:
    ctx.rules_of(D6Rules)
    require_standing(character)
    sheet, tactic = D6Sheet.of(character.sheet), _TACTICS.get(move)
    after = (
        _held(ctx, character, tactic) if tactic else replace(character, sheet=_done(sheet, move))
    )
    if after.sheet == sheet and after.marks is character.marks:
        raise Refusal("nothing-to-reload" if move is Manoeuvre.RELOAD else "nothing-changes")
    points = sheet.rank(NEEDS_DOTE[tactic]) if tactic in NEEDS_DOTE and tactic else 0
    is_too_much = move is Manoeuvre.DODGE and marks.ATTACKED in marks.held(ctx.table, character)
    event = Manoeuvred(who=character.who, manoeuvre=move, points=points, is_too_much=is_too_much)
    return Result(ctx.table.with_characters(after), event)


def _held(ctx: Attempt, character: Character, tactic: Tactic) -> Character:
    table = ctx.table
    require_dote(D6Sheet.of(character.sheet), tactic)
    if any(m.what == tactic and not m.is_spent for m in marks.current(table, character).values()):
        return character
    mark = marks.now(table, character, tactic)
    return marks.marked(table, character, ctx.id, [mark], LEANINGS if tactic in LEANINGS else ())


def _done(sheet: D6Sheet, move: Manoeuvre) -> D6Sheet:
    if move is Manoeuvre.COVER:
        return sheet.with_condition(COVERED)
    if move is Manoeuvre.UNCOVER:
        return sheet.without_condition(COVERED)
    emptied = [slot for slot in sheet.conditions if slot.startswith(EMPTY)]
    return replace(sheet, conditions=without(sheet.conditions, *emptied))
