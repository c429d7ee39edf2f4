"""Pools, stacks and states that were moved by hand."""

from bot.core.games import game_of
from bot.core.view import View
from bot.features.resources.adjustments.play import Adjusted
from bot.features.resources.effects import cards as effects
from bot.ui.actions import render_event
from bot.ui.card import Card
from bot.ui.effects import described, state_name
from bot.ui.markup import Markup, join
from bot.ui.people import name_rows
from bot.ui.words import quoted, say, term
from mechanics.effects import Effect


@render_event.register
def render_adjusted(event: Adjusted, view: View) -> Card:
    effect, reason = event.effect, quoted(event.reason)
    is_veiled = any(felt.is_veiled for felt in event.felt)
    has_moved = is_veiled or any(felt.movements or felt.stocks for felt in event.felt)
    if not has_moved and (told := _states(effect)):
        labels = [slot for slot, state in effect.gains.items() if state == state.bare]
        is_inert = view.sees_everything and {*labels} - {*game_of(view.rules).labels}
        note = say("marked-label") if is_inert else None
        return Card([join(told, reason), *name_rows(event.subjects), note])
    title = say("adjusted-corrected" if view.event_before_correction else "adjusted")
    rows = [row for felt in event.felt for row in effects.rows(felt, view.rules.kind)]
    dice = join(effects.dice(effect), event.scale and term(event.scale))
    # What it came to would tell how much there was, or how much was missing.
    return Card([join(title, described(effect) if is_veiled else None, reason), dice, *rows])


def _states(effect: Effect) -> Markup:
    return join(
        *(say("marked-lost", condition=name) for name in effect.lifts.values()),
        *(say("marked-gained", condition=state_name(each)) for each in effect.gains.values()),
    )


def preview(effect: Effect, reason: str) -> Markup:
    return join(described(effect) if effect.amounts else _states(effect), quoted(reason))
