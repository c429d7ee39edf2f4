"""What an effect did to a character, in words."""

from bot.features.resources.effects.play import AppliedEffect
from bot.features.resources.effects.stacks import Stock
from bot.ui import throws
from bot.ui.effects import stack, state_name
from bot.ui.markup import Markup, join, signed
from bot.ui.pools import state
from bot.ui.words import say
from mechanics.effects import Effect
from mechanics.pools import HEALTH, Rough
from mechanics.states import Affinity


def outcome(felt: AppliedEffect, game: str) -> Markup:
    """How it leaves its character."""
    return join(*[state(each.after, game) for each in felt.movements], *_besides(felt))


def rows(felt: AppliedEffect, game: str) -> list[Markup]:
    """With the points that each pool moved, where they may be known."""
    name, told = felt.who.name, []
    for each in felt.movements:
        points = None if isinstance(each.after, Rough) else signed(each.after.left - each.before)
        how = taken(felt.taken) if each.after.reserve == HEALTH else None
        told.append(join(join(name, points, by=" "), how, state(each.after, game)))
    return [*told, join(name, *besides)] if (besides := _besides(felt)) or not told else told


def _besides(felt: AppliedEffect) -> list[Markup]:
    return [
        *map(restock, felt.stocks),
        *(say("felt-lifted", state=name) for name in felt.lifted),
        *(say("felt-gained", state=state_name(each)) for each in felt.gained),
        *(say("felt-barred", state=name) for name in felt.barred),
        *([say("felt-still-dead")] if felt.is_still_dead else []),
    ]


def restock(stock: Stock) -> Markup:
    return Markup(f"{stack(stock.name, stock.after)} ({signed(stock.after - stock.before)})")


def left(stock: Stock | None) -> Markup | None:
    return stack(stock.name, stock.after) if stock else None


def dice(effect: Effect | None) -> Markup:
    """Of its amounts that were rolled."""
    return join(*map(throws.workings, effect.rolled if effect else ()))


def taken(own: Affinity | None) -> Markup | None:
    return say(f"taken-{own.scale.name.lower()}", element=own.name) if own else None
