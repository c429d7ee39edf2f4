"""What a character can attack with or use, and the strike that an intent makes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.core.combat import AttackIntent, Means, Strike, Use
from bot.core.context import Attempt, Context
from bot.core.table import Character
from bot.features.resources.effects import stacks
from mechanics.harm import Harm


def ready(
    ctx: Attempt, attacker: Character, targets: Sequence[Character], intent: AttackIntent
) -> Strike:
    strike = (
        _of_thing(ctx, attacker, intent)
        if isinstance(intent, Use)
        else ctx.game.require_combat().ready(ctx, attacker, targets, intent)
    )
    return replace(strike, harm=replace(strike.harm, element=intent.element or strike.harm.element))


def _of_thing(ctx: Attempt, attacker: Character, intent: Use) -> Strike:
    things = [b.thing for b in ctx.game.belongings(attacker.sheet) if b.name == intent.name]
    thing = next((each for each in things if not each.is_weapon), None)
    if thing is None:
        raise stacks.short(attacker, intent.name, 0)
    return Strike(
        attacker=attacker,
        roll=None,
        harm=Harm(effect=thing.effect, element=thing.element, moves_health=False),
        means=Means(name=intent.name),
        stack=intent.name if thing.is_carried else None,
    )


def usual(ctx: Context, attacker: Character) -> Iterator[tuple[Means, str]]:
    """What a character can attack with or use at a tap, and the line that the tap types."""
    yield from ctx.game.require_combat().usual_attacks(attacker.sheet)
    for each in ctx.game.belongings(attacker.sheet):
        if each.thing.effect and each.thing.count and not each.thing.is_weapon:
            yield Means(name=each.name), each.name
