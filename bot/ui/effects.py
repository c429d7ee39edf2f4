"""Put into words the states, effects and stacks that a sheet or a thing has."""

from collections.abc import Mapping

from bot.ui.markup import Markup, escape, join, number, signed
from bot.ui.words import say, score_label, term
from mechanics.effects import Amount, Effect, Shift
from mechanics.sheet import Score
from mechanics.states import End, Scale, State
from mechanics.things import Thing, Uses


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
    if not state.name:
        return say("state-unnamed")
    return join(state.name, state_details(state), by=" ")


def state_details(state: State) -> Markup:
    """Return what a state does and when it ends, in brackets."""
    ticks = [
        say("state-each-turn", reserve=Score(reserve), amount=_notation(amount))
        for reserve, amount in state.each_turn.items()
    ]
    loses = say("state-loses-turn") if state.loses_turn else None
    return bracketed(
        *describe_modifiers(state.modifiers),
        say("state-damage", points=signed(state.damage)) if state.damage else None,
        *ticks,
        say("state-bars-magic") if state.bars_magic else None,
        loses,
        _end(state),
        say("state-secret") if state.is_secret else None,
    )


def _end(state: State) -> Markup | None:
    if state.turn_dice and not state.turns:
        return say("state-rolled-turns", dice=state.turn_dice)
    if state.ends is End.TURNS:
        return say("state-turns", count=state.turns)
    return term(state.ends) if state.ends else None


def describe_effect(effect: Effect | None, tells_secrets: bool = False) -> Markup:
    """Return an effect with its amounts as they fell, «PV +7», or will be rolled, «PV +2d».

    A secret state is «algo oculto», unless the text is for someone who may be told.
    """
    effect = effect or Effect()
    return join(
        *[join(_subject(amount), _how_much(amount), by=" ") for amount in effect.amounts],
        *(say("effect-lifts", state=name) for name in effect.lifts.values()),
        *[describe_state(s if tells_secrets else s.masked) for s in effect.gains.values()],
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
    """Return what a thing of any game may have, such as a type of damage or an effect."""
    affinities = [
        say(f"thing-takes-{scale.name.lower()}", types=types)
        for scale in Scale
        if (types := thing.types_scaled_by(scale))
    ]
    return [
        say("thing-element", element=thing.element) if thing.element else None,
        describe_effect(thing.effect),
        say("thing-ammo", ammo=thing.ammo) if thing.ammo else None,
        say("thing-against", score=score_label(thing.against)) if thing.against else None,
        say("thing-drains") if thing.drains else None,
        *affinities,
        describe_uses(thing.uses),
    ]


def describe_uses(uses: Uses | None) -> Markup | None:
    """Return what is left of a thing's uses: «1/2 por combate»."""
    if uses is None:
        return None
    return say("thing-uses", left=uses.left, limit=uses.limit, period=uses.period)
