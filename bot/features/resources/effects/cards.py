"""Put into words what an effect did to a character, and declare the button that applies one."""

from bot.core.view import View
from bot.features.resources.effects.play import AppliedEffect
from bot.features.resources.effects.stacks import Stock
from bot.ui import throws
from bot.ui.effects import describe_stack, describe_state
from bot.ui.markup import Markup, join, signed
from bot.ui.pools import render_status, was_health
from bot.ui.presses import Press
from bot.ui.words import say
from mechanics.effects import Effect
from mechanics.pools import Rough
from mechanics.states import Affinity


class Apply(Press, code="apply"):
    """«Aplicar», on the card of any proposal, as it was at some revision."""

    entry: int
    revision: int


def describe_outcome(applied: AppliedEffect, view: View) -> Markup:
    """Return how an effect left its character, in one line: «PV 4/10 · 🏷️ veneno»."""
    pools = [render_status(movement.after, view.rules) for movement in applied.movements]
    return join(*pools, _stacks_and_states(applied), describe_drain(applied, view))


def describe_changes(applied: AppliedEffect, view: View) -> list[Markup]:
    """Return a row for each pool, «Terra −3 · PV 9/12», and one for whatever else changed."""
    name = applied.who.name
    rows = []
    for movement in applied.movements:
        gauge = movement.after
        points = None if isinstance(gauge, Rough) else signed(gauge.left - movement.before)
        affinity = describe_affinity(applied.taken) if was_health(gauge, view.rules) else None
        rows.append(join(join(name, points, by=" "), affinity, render_status(gauge, view.rules)))

    others = join(_stacks_and_states(applied), describe_drain(applied, view))
    if others or not rows:
        rows.append(join(name, others))
    return rows


def describe_drain(applied: AppliedEffect, view: View) -> Markup | None:
    """Return who gained what a character lost, and how that left them."""
    if applied.drainer is None:
        return None
    pools = [render_status(gauge, view.rules) for gauge in applied.drained]
    return join(say("felt-drained", name=applied.drainer.name), *pools)


def _stacks_and_states(applied: AppliedEffect) -> Markup:
    return join(
        *[
            Markup(f"{describe_stock(stock)} ({signed(stock.after - stock.before)})")
            for stock in applied.stocks
        ],
        *[say("felt-lifted", state=name) for name in applied.lifted],
        *[say("felt-gained", state=describe_state(state)) for state in applied.gained],
        *[say("felt-barred", state=name or say("state-unnamed")) for name in applied.barred],
        say("felt-still-dead") if applied.is_still_dead else None,
    )


def describe_stock(stock: Stock | None) -> Markup | None:
    """Return what is left of a stack: «balas ×5»."""
    return describe_stack(stock.name, stock.after) if stock else None


def describe_dice(effect: Effect | None) -> Markup:
    """Return the dice that fell for an effect's amounts."""
    return join(*map(throws.workings, effect.rolled if effect else ()))


def describe_affinity(affinity: Affinity | None) -> Markup | None:
    """Return how a character takes a type of damage: «débil a fuego: ×2»."""
    if affinity is None:
        return None
    return say(f"taken-{affinity.scale.name.lower()}", element=affinity.name)
