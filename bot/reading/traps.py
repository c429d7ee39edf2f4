"""Read the effects that a request may carry: `si falla: pv -2d de fuego si supera: mitad`."""

from dataclasses import replace

from bot.core.games import AnyGame
from bot.grammar.grammar import Slot
from bot.grammar.holes import Known, Nested, Words
from bot.grammar.terms import Reading
from bot.grammar.vocabulary import Names
from bot.reading.asking import ask_about
from bot.reading.effects import EFFECT, defined_effect
from bot.reading.thing_names import STACKS
from mechanics.harm import Harm, Trap
from mechanics.refusal import Refusal

_OUTCOME = replace(
    EFFECT,
    name="trap",
    holes={**EFFECT.holes, "stack": Known(STACKS), "element": Words(("effect.elements",))},
).with_slots(
    Slot("adjustment.element"),
    Slot("adjustment.usual-element", rivals=("element",), unlisted=True, local=True),
    Slot("request.unread-state", refused=True, local=True),
)
TRAP_HOLES = {"trap": Nested(_OUTCOME)}
TRAP_SLOTS = (
    Slot("request.failure"),
    Slot("request.success"),
    Slot("request.otherwise", unlisted=True),
    Slot("request.half", rivals=("success", "otherwise"), needs="failure"),
    Slot("request.unread-outcome", refused=True, yields=1),
)


def trap_of(reading: Reading, game: AnyGame, names: Names) -> Trap | None:
    """Return the trap of a reading with `TRAP_SLOTS`, or None if it fills none of them."""
    failure = _harm_of(reading.value("failure"), game, names)
    success = _harm_of(reading.value("success"), game, names)
    if term := reading.one("otherwise"):
        if failure and success:
            raise ask_about(reading, term, "second-answer")
        if failure:
            success = _harm_of(term.value, game, names)
        else:
            failure = _harm_of(term.value, game, names)
    if "half" in reading and failure and failure.effect:
        health = game.blank.health_pool
        if not any(each.reserve == health and each.is_loss for each in failure.effect.shifts):
            raise Refusal("nothing-to-scale")
        return Trap(failure, None, halves=health)
    return Trap(failure, success) if failure or success else None


def _harm_of(outcome: Reading | None, game: AnyGame, names: Names) -> Harm | None:
    if outcome is None:
        return None
    effect = defined_effect(outcome, game, names)
    effect.check_for(game.blank)
    element = outcome.value("element") or outcome.value("usual-element")
    return Harm(effect=effect, element=element, moves_health=False)
