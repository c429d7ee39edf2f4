"""What a D6 combatant keeps up between attacks. Each is a state like any other."""

from dataclasses import replace
from enum import StrEnum

from mechanics.d6.feats import Dote
from mechanics.d6.scores import ATTACK, DEFENCE
from mechanics.d6.sheet import D6Sheet
from mechanics.refusal import Refusal
from mechanics.states import End, State

AIM_BONUS, DODGE_BONUS = 1, 2


class Stance(StrEnum):
    AIMING = "apuntando"
    DODGING = "esquivando"
    OFFENSIVE = "a la ofensiva"
    DEFENSIVE = "a la defensiva"


LEANINGS = {Stance.OFFENSIVE: Dote.OFFENSIVE, Stance.DEFENSIVE: Dote.DEFENSIVE}


def state_of(sheet: D6Sheet, stance: Stance) -> State:
    if stance is Stance.AIMING:
        return State(stance.value, {ATTACK: AIM_BONUS}, ends=End.FIGHT)
    if stance is Stance.DODGING:
        return State(stance.value, {DEFENCE: DODGE_BONUS}, ends=End.NEXT_TURN)
    if not sheet.rank(dote := LEANINGS[stance]):
        raise Refusal("needs-dote", dote=dote)
    points = sheet.bonus(dote) * (1 if stance is Stance.OFFENSIVE else -1)
    return State(stance.value, {ATTACK: points, DEFENCE: -points}, ends=End.NEXT_TURN)


def taking(sheet: D6Sheet, stance: Stance, is_own_turn: bool) -> D6Sheet:
    """Nobody leans both ways."""
    state = state_of(sheet, stance).given(is_own_turn)
    unleant = sheet.without_condition(*LEANINGS) if stance in LEANINGS else sheet
    return unleant.with_condition(stance.value, state)


def spent(state: State) -> State:
    """With no turns, the stance that an attack takes still moves DEF, but no other attack."""
    return replace(state, modifiers={DEFENCE: state.modifiers[DEFENCE]})
