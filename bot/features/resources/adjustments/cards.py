"""Render the card of `/ajustar`."""

from bot.core.games import game_of
from bot.core.view import View
from bot.features.resources.adjustments.play import Adjusted
from bot.features.resources.effects.cards import describe_changes, describe_dice
from bot.ui.actions import render_event
from bot.ui.card import Card
from bot.ui.effects import describe_effect, describe_state
from bot.ui.markup import Markup, join
from bot.ui.people import name_rows
from bot.ui.words import quoted, say, term
from mechanics.effects import Effect


@render_event.register
def render_adjusted(event: Adjusted, view: View) -> Card:
    effect = event.effect
    reason = quoted(event.reason)
    is_veiled = any(share.is_veiled for share in event.felt)
    has_numbers = is_veiled or any(share.movements or share.stocks for share in event.felt)
    if not has_numbers and (effect.gains or effect.lifts):
        names = name_rows(event.subjects)
        title = join(_states(effect), reason)
        return Card([title, describe_dice(effect), *names, _label_note(effect, view)])

    title = say("adjusted-corrected" if view.event_before_correction else "adjusted")
    # Where a total is hidden, the amount asked for stands in: the change could tell that total.
    lines = [
        join(title, describe_effect(effect, tells_secrets=True) if is_veiled else None, reason),
        join(describe_dice(effect), event.scale and term(event.scale)),
    ]
    for share in event.felt:
        lines += describe_changes(share, view)
    return Card(lines)


def _label_note(effect: Effect, view: View) -> Markup | None:
    """Return a warning if a new state is a mere label, which neither it nor a rule gives effect."""
    labels = {slot for slot, state in effect.gains.items() if state == state.public_part}
    if view.sees_everything and labels.difference(game_of(view.rules).labels):
        return say("marked-label", game=view.rules.kind)
    return None


def _states(effect: Effect) -> Markup:
    return join(
        *(say("marked-lost", condition=name) for name in effect.lifts.values()),
        *(say("marked-gained", condition=describe_state(state)) for state in effect.gains.values()),
    )


def preview(effect: Effect, reason: str) -> Markup:
    """Return what autocomplete shows of an adjustment."""
    what = describe_effect(effect, tells_secrets=True) if effect.amounts else _states(effect)
    return join(what, quoted(reason))
