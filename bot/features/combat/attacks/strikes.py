"""Plan an attack before any die is rolled: its means, its targets' defences and its cost."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.core.combat import AttackIntent, Guard, Means, Strike, Use
from bot.core.context import Attempt, Context
from bot.core.corrections import given
from bot.core.game_parts import has_attacks, require_attacks
from bot.core.table import Character
from bot.features.combat.attacks.events import Target
from bot.features.resources.effects import stacks
from bot.features.resources.effects.affinities import MAGICAL, affinity_to_harm, is_same_type
from bot.features.resources.effects.stacks import Stock
from bot.features.resources.effects.uses import spend_use
from mechanics.effects import Effect
from mechanics.harm import Harm
from mechanics.pools import MAGIC_POINTS
from mechanics.refusal import Refusal
from mechanics.states import UNNAMED


def plan_strike(
    ctx: Attempt, attacker: Character, targets: Sequence[Character], intent: AttackIntent
) -> Strike:
    """Return the strike that an intent makes. Its roll is against the lowest of the defences."""
    if isinstance(intent, Use):
        strike = _plan_use(ctx, attacker, intent.name)
    else:
        strike = require_attacks(ctx.game).plan_strike(ctx, attacker, targets, intent)
    harm = strike.harm
    effect = harm.effect and harm.effect.limited_to(attacker.sheet)
    harm = replace(harm, element=intent.element or harm.element, effect=effect)
    strike = with_powers(ctx, replace(strike, harm=harm))
    if strike.roll is None or not strike.can_miss:
        return replace(strike, guards=[Guard(None)] * len(targets))

    # A defence that is typed, as a number or by its name, stands for every target's.
    typed = given(intent.difficulty, strike.roll.difficulty)
    guards = strike.guards
    if typed is not None:
        guards = [Guard(typed, armour=guard.armour) for guard in guards]
    lowest = min((guard.value for guard in guards if guard.value is not None), default=typed)
    return replace(strike, guards=guards, roll=replace(strike.roll, difficulty=lowest))


def with_powers(ctx: Attempt, strike: Strike) -> Strike:
    """Return a strike with what its attacker's states and its thing do to it, in any game."""
    attacker, harm, thing = strike.attacker, strike.harm, strike.thing
    if strike.means.is_spell or is_same_type(harm.element or "", MAGICAL):
        for state in attacker.sheet.conditions.values():
            if state.bars_magic:
                raise Refusal("magic-barred", name=attacker.name, state=state.name)

    harm = harm.with_more_damage(attacker.sheet.damage_modifiers())
    if thing is None:
        return replace(strike, harm=harm)
    attacker, uses = spend_use(ctx.game, attacker, thing)
    return replace(
        strike,
        attacker=attacker,
        harm=replace(harm, drains=bool(thing.drains)),
        means=replace(strike.means, uses=uses),
    )


def _plan_use(ctx: Attempt, user: Character, name: str) -> Strike:
    for belonging in ctx.game.belongings(user.sheet):
        thing = belonging.thing
        if belonging.name == name and not thing.is_weapon:
            if thing.effect and thing.effect.limited_to(user.sheet) == Effect():
                raise Refusal("effect-without-rule", thing=name)
            return Strike(
                attacker=user,
                roll=None,
                harm=Harm(effect=thing.effect, element=thing.element, moves_health=False),
                means=Means(name=name),
                thing=thing,
                stack=name if thing.is_carried and not thing.uses else None,
            )
    raise stacks.shortage_refusal(user, name, 0)


def record_targets(strike: Strike, targets: Sequence[Character]) -> tuple[Target, ...]:
    """Return the targets that a strike was planned for, each with its defence and affinity."""
    return tuple(
        Target(
            target.who,
            guard.value,
            tuple(part for part in guard.named if part.source != UNNAMED),
            taken=affinity_to_harm(target.sheet, strike.harm),
            armour=guard.armour,
        )
        for target, guard in zip(targets, strike.guards, strict=True)
    )


def spend_stack(ctx: Attempt, strike: Strike, uses: int = 1) -> tuple[Character, Stock | None]:
    """Take the things or bullets for some uses of a strike. Return the attacker and the change.

    Each use needs one, and a burst makes do with fewer rounds than it would fire.
    """
    if strike.stack is None:
        return strike.attacker, None
    return stacks.spend(ctx.game, strike.attacker, strike.stack, uses, strike.rounds * uses)


def can_pay(attacker: Character, means: Means) -> bool:
    """Return whether a character has the PM that a spell costs, and a use if they are counted."""
    if means.uses and not means.uses.left:
        return False
    return not means.cost or means.cost <= attacker.sheet.left(MAGIC_POINTS)


def usual_attacks(ctx: Context, attacker: Character) -> Iterator[tuple[Means, str]]:
    """Yield what a character can attack with or use at a tap, and the line that the tap types."""
    things = {held.name: held.thing for held in ctx.game.belongings(attacker.sheet)}
    if has_attacks(ctx.game):
        uses = {thing.label: thing.uses for thing in things.values()}
        for means, line in require_attacks(ctx.game).usual_attacks(attacker.sheet):
            yield replace(means, uses=uses.get(means.name or line)), line
    for name, thing in things.items():
        if thing.is_usable and thing.count and not thing.is_weapon:
            yield Means(name=name, uses=thing.uses), name
