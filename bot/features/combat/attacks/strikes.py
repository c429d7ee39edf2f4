"""Plan an attack before any die is rolled: its means, its targets' defences and its cost."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.core.combat import AttackIntent, Guard, Means, Strike, Use
from bot.core.context import Attempt, Context
from bot.core.game_parts import Combat, require_combat
from bot.core.table import Character
from bot.features.combat.attacks.events import Target
from bot.features.resources.effects import stacks
from bot.features.resources.effects.affinities import affinity_to_harm
from bot.features.resources.effects.stacks import Stock
from mechanics.harm import Harm


def plan_strike(
    ctx: Attempt, attacker: Character, targets: Sequence[Character], intent: AttackIntent
) -> Strike:
    """Return the strike that an intent makes. Its roll is against the lowest of the defences."""
    if isinstance(intent, Use):
        strike = _plan_use(ctx, attacker, intent.name)
    else:
        strike = require_combat(ctx.game).plan_strike(ctx, attacker, targets, intent)
    strike = replace(
        strike, harm=replace(strike.harm, element=intent.element or strike.harm.element)
    )
    if strike.roll is None or not strike.can_miss:
        return replace(strike, guards=[Guard(None)] * len(targets))

    # A defence that is typed stands for every target's.
    typed = intent.difficulty
    guards = strike.guards if typed is None else [Guard(typed)] * len(targets)
    lowest = min((guard.value or 0 for guard in guards), default=typed)
    return replace(strike, guards=guards, roll=replace(strike.roll, difficulty=lowest))


def _plan_use(ctx: Attempt, user: Character, name: str) -> Strike:
    for belonging in ctx.game.belongings(user.sheet):
        thing = belonging.thing
        if belonging.name == name and not thing.is_weapon:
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
        Target(target.who, guard.value, guard.named, affinity_to_harm(target.sheet, strike.harm))
        for target, guard in zip(targets, strike.guards, strict=True)
    )


def spend_stack(ctx: Attempt, strike: Strike, uses: int = 1) -> tuple[Character, Stock | None]:
    """Take the things or bullets for some uses of a strike. Return the attacker and the change.

    Each use needs one, and a burst makes do with fewer rounds than it would fire.
    """
    if strike.stack is None:
        return strike.attacker, None
    return stacks.spend(ctx.game, strike.attacker, strike.stack, uses, strike.rounds * uses)


def usual_attacks(ctx: Context, attacker: Character) -> Iterator[tuple[Means, str]]:
    """Yield what a character can attack with or use at a tap, and the line that the tap types."""
    if isinstance(ctx.game, Combat):
        yield from ctx.game.usual_attacks(attacker.sheet)
    for each in ctx.game.belongings(attacker.sheet):
        if each.thing.effect and each.thing.count and not each.thing.is_weapon:
            yield Means(name=each.name), each.name
