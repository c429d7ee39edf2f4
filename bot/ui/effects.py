"""Put into words the states, effects and stacks that a sheet or a thing has."""

from collections.abc import Mapping

from bot.ui.markup import Markup, escape, join, number, signed
from bot.ui.words import say, score_label, term
from mechanics.effects import Amount, Effect, Shift
from mechanics.sheet import Score
from mechanics.states import End, State
from mechanics.things import Thing


def describe_stack(name: str, count: int) -> Markup:
    """Return «Poción ×3»."""
    return join(name, Markup(f"×{number(count)}"), by=" ")


def bracketed(*parts: Markup | None) -> Markup:
    """Return «(a, b)», or nothing if every part is empty."""
    text = join(*parts, by=", ")
    return Markup(f"({text})" if text else "")


def describe_modifiers(modifiers: Mapping[str, int]) -> list[Markup]:
    """Return each modifier by its score's label: «AGI +2»."""
    return [join(score_label(code), signed(value), by=" ") for code, value in modifiers.items()]


def describe_state(state: State) -> Markup:
    """Return a state with all that it does: «prisa (AGI +2, 3 turnos)»."""
    return join(state.name, state_details(state), by=" ")


def state_details(state: State) -> Markup:
    """Return what a state does and when it ends, in brackets."""
    ticks = [
        say("state-each-turn", reserve=Score(reserve), amount=_notation(amount))
        for reserve, amount in state.each_turn.items()
    ]
    loses = say("state-loses-turn") if state.loses_turn else None
    return bracketed(*describe_modifiers(state.modifiers), *ticks, loses, _end(state))


def _end(state: State) -> Markup | None:
    if state.ends is End.TURNS:
        return say("state-turns", count=state.turns)
    return term(state.ends) if state.ends else None


def describe_effect(effect: Effect | None) -> Markup:
    """Return an effect with its amounts as they fell, «PV +7», or will be rolled, «PV +2d»."""
    effect = effect or Effect()
    return join(
        *[join(_subject(amount), _how_much(amount), by=" ") for amount in effect.amounts],
        *(say("effect-lifts", state=name) for name in effect.lifts.values()),
        *map(describe_state, effect.gains.values()),
        by=", ",
    )


def _subject(amount: Amount) -> Markup:
    if isinstance(amount, Shift):
        return score_label(amount.reserve)
    return say("effect-stack", name=amount.subject)


def _how_much(each: Amount) -> Markup:
    if each.amount is None:
        return say("effect-fills")
    if each.is_target:
        return say("effect-sets", amount=each.amount.notation)
    return signed(each.points) if each.amount.outcomes else _notation(each.amount.notation)


def _notation(amount: str) -> Markup:
    sign = "" if amount.startswith(("-", "+")) else "+"
    return escape(sign + amount.replace("-", "−"))


def describe_properties(thing: Thing) -> list[Markup | None]:
    """Return what a thing of any game may have: a type of damage, an effect and ammunition."""
    return [
        say("thing-element", element=thing.element) if thing.element else None,
        describe_effect(thing.effect),
        say("thing-ammo", ammo=thing.ammo) if thing.ammo else None,
    ]
