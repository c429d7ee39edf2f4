"""The stances that a D6 combatant keeps up between attacks. Each is a state like any other."""

from dataclasses import replace
from enum import StrEnum

from mechanics.d6.feats import Dote
from mechanics.d6.scores import ATTACK, DEFENCE
from mechanics.d6.sheet import D6Sheet
from mechanics.refusal import Refusal
from mechanics.states import End, State

AIM_BONUS = 1
DODGE_BONUS = 2


class Stance(StrEnum):
    AIMING = "apuntando"
    DODGING = "esquivando"
    OFFENSIVE = "a la ofensiva"
    DEFENSIVE = "a la defensiva"


# The stances that trade attack for DEF, a point for each rank of their dote.
LEANINGS = {Stance.OFFENSIVE: Dote.OFFENSIVE, Stance.DEFENSIVE: Dote.DEFENSIVE}


def with_stance(sheet: D6Sheet, stance: Stance, is_own_turn: bool) -> D6Sheet:
    """Return a sheet in a stance. Nobody is on the offensive and on the defensive at once."""
    state = _state_of(sheet, stance)
    if stance in LEANINGS:
        sheet = sheet.without_condition(*LEANINGS)
    return sheet.with_condition(stance.value, state.given(is_own_turn))


def _state_of(sheet: D6Sheet, stance: Stance) -> State:
    if stance is Stance.AIMING:
        return State(stance.value, {ATTACK: AIM_BONUS}, ends=End.FIGHT)
    if stance is Stance.DODGING:
        return State(stance.value, {DEFENCE: DODGE_BONUS}, ends=End.NEXT_TURN)

    dote = LEANINGS[stance]
    if not sheet.rank(dote):
        raise Refusal("needs-dote", dote=dote)
    points = sheet.bonus(dote) * (1 if stance is Stance.OFFENSIVE else -1)
    return State(stance.value, {ATTACK: points, DEFENCE: -points}, ends=End.NEXT_TURN)


def defence_only(state: State) -> State:
    """Return a stance as an attack outside a fight leaves it: it moves DEF, but no other attack."""
    return replace(state, modifiers={DEFENCE: state.modifiers[DEFENCE]})
