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
from bot.features.resources.effects.affinities import affinity_to_harm
from bot.features.resources.effects.stacks import Stock
from mechanics.effects import Effect
from mechanics.harm import Harm
from mechanics.pools import MAGIC_POINTS
from mechanics.refusal import Refusal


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
    strike = replace(strike, harm=harm)
    if strike.roll is None or not strike.can_miss:
        return replace(strike, guards=[Guard(None)] * len(targets))

    # A defence that is typed, as a number or by its name, stands for every target's.
    typed = given(intent.difficulty, strike.roll.difficulty)
    guards = strike.guards
    if typed is not None:
        guards = [Guard(typed, armour=guard.armour) for guard in guards]
    lowest = min((guard.value for guard in guards if guard.value is not None), default=typed)
    return replace(strike, guards=guards, roll=replace(strike.roll, difficulty=lowest))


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
                stack=name if thing.is_carried else None,
            )
    raise stacks.shortage_refusal(user, name, 0)


def record_targets(strike: Strike, targets: Sequence[Character]) -> tuple[Target, ...]:
    """Return the targets that a strike was planned for, each with its defence and affinity."""
    return tuple(
        Target(
            target.who,
            guard.value,
            guard.named,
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
    """Return whether a character has the PM that a spell costs. Anything else costs none."""
    return not means.cost or means.cost <= attacker.sheet.left(MAGIC_POINTS)


def usual_attacks(ctx: Context, attacker: Character) -> Iterator[tuple[Means, str]]:
    """Yield what a character can attack with or use at a tap, and the line that the tap types."""
    if has_attacks(ctx.game):
        yield from require_attacks(ctx.game).usual_attacks(attacker.sheet)
    for belonging in ctx.game.belongings(attacker.sheet):
        if belonging.thing.effect and belonging.thing.count and not belonging.thing.is_weapon:
            yield Means(name=belonging.name), belonging.name
