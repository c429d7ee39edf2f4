"""Pass a fight's turn on or back, and begin one that an action has left to someone."""

from dataclasses import replace
from functools import partial

from bot.core.context import Attempt, Context, Result, UseCase
from bot.core.recording import SEQUELS
from bot.core.table import Table
from bot.features.amendments.undo.play import undo
from bot.features.combat.attacks.fighters import current_combatant
from bot.features.combat.fights.play import Moment, TurnPassed, current_fight
from bot.features.combat.fights.turns import Turns
from mechanics.initiative import Fight
from mechanics.refusal import Refusal
from mechanics.states import State


def _fight_at(ctx: Context, moment: Moment | None) -> Fight:
    """Return the fight, unless it has moved on since a button's moment: a double tap is one."""
    fight = current_fight(ctx, moment)
    if not ctx.table.combatants(fight):
        raise Refusal("fight-is-empty")
    if moment and moment != (fight.id, fight.round, fight.place):
        raise Refusal("turn-moved")
    return fight


def fight_to_advance(ctx: Context, moment: Moment | None) -> Fight:
    """Return the fight, if the actor may end its turn. Whoever has the turn may, and the GM."""
    fight = _fight_at(ctx, moment)
    combatant = ctx.table.characters[fight.turn]
    if not ctx.controls(combatant):
        raise Refusal("not-your-turn", name=combatant.name, game=ctx.table.rules.kind)
    return fight


def advance(ctx: Attempt, moment: Moment | None = None) -> Result:
    """End the turn, and begin the next one that can be played."""
    fight = fight_to_advance(ctx, moment)
    turns = Turns(ctx, ctx.table, fight)
    turns.pass_on()
    turns.fight = replace(turns.fight, passed_by=ctx.id)
    return _turn_passed(turns, ended=fight.turn)


def go_back(ctx: Attempt, moment: Moment | None = None) -> Result:
    """Undo the change of turn or, where that leads to nobody, go back by the order."""
    ctx.require_gm()
    fight = _fight_at(ctx, moment)
    last = ctx.entry.event if ctx.about and ctx.entry.id == fight.passed_by else None
    present = [character.id for character in ctx.table.combatants(fight)]
    if isinstance(last, TurnPassed) and last.ended in present:
        return undo(ctx)

    turns = Turns(ctx, ctx.table, fight.stepped(-1, ctx.table.able_combatant_ids(fight)))
    if turns.fight.round < 1:
        raise Refusal("first-turn")
    # That turn has already had all that its beginning brings.
    turns.change_states(State.skipping_this_turn)
    return _turn_passed(turns)


def _turn_passed(turns: Turns, ended: int | None = None) -> Result:
    combatant = turns.table.characters[turns.fight.turn]
    return turns.result(TurnPassed(round=turns.fight.round, to=combatant.who, ended=ended))


def _begin_inherited_turn(before: Table, after: Table, is_undo: bool) -> UseCase | None:
    """Return the use case that begins a turn which an action left to someone, if one is needed.

    That happens when a combatant leaves the table, or luck puts another first.
    """
    for scene in before.fights:
        was = before.fight_in(scene)
        fight = after.fight_in(scene)
        if not (was and fight) or fight.turn in (was.turn, fight.begun):
            continue
        # An undo leaves things as they were, unless it takes away whoever had the turn.
        if is_undo and was.turn in [character.id for character in after.combatants(fight)]:
            continue
        combatant = current_combatant(after, fight)
        if combatant and any(state.is_due for state in combatant.sheet.conditions.values()):
            return partial(_begin_turn, fight)
    return None


def _begin_turn(fight: Fight, ctx: Attempt) -> Result:
    turns = Turns(ctx, ctx.table, fight)
    turns.begin()
    return _turn_passed(turns)


SEQUELS.append(_begin_inherited_turn)
