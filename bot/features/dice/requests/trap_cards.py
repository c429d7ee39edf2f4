"""Render a request with an effect: the request's own card, and what the effect adds to it."""

from dataclasses import replace

from bot.core.secrets import Sight
from bot.core.view import View
from bot.features.dice.requests.cards import render_requested
from bot.features.dice.requests.play import Trapped
from bot.features.resources.effects.cards import Apply, describe_changes, describe_dice
from bot.features.resources.effects.play import AppliedEffect
from bot.ui.actions import render_event
from bot.ui.card import Button, Card
from bot.ui.effects import describe_effect
from bot.ui.markup import Markup, join
from bot.ui.people import some_names
from bot.ui.words import say
from mechanics.harm import Trap


@render_event.register
def render_trapped(event: Trapped, view: View) -> Card:
    card = render_requested(event, view)
    lines = [*card.lines, *describe_trap(event.trap, view.is_gm)]
    silent = [each.who for each in event.applied if each == AppliedEffect(each.who)]
    for applied in event.applied:
        if applied.who not in silent:
            lines += describe_changes(applied, view)
    if silent:
        message = "trap-unharmed" if view.sight > Sight.NOTICE else "trap-settled"
        lines.append(say(message, names=some_names(silent)))
    if view.is_gm and not event.applied:
        lines.append(say("trap-blind" if view.public.sight is Sight.NOTICE else "trap-unseen"))

    buttons = list(card.buttons)
    if set(view.pending) - set(view.awaited):
        buttons.append(Button(say("attack-apply"), Apply(view.id, view.revision), "danger"))
    return replace(card, lines=lines, buttons=buttons)


def describe_trap(trap: Trap, is_for_gm: bool) -> list[Markup]:
    """Return a line for what a trap does on a failure, and one for what it does on a success."""
    lines = []
    for message, harm in (("trap-failure", trap.failure), ("trap-success", trap.success)):
        if harm and harm.effect:
            effect = describe_effect(harm.effect, tells_secrets=is_for_gm)
            details = join(
                say("trap-halved", effect=effect) if harm.scale else effect,
                say("thing-element", element=harm.element) if harm.element else None,
                describe_dice(harm.effect),
            )
            lines.append(say(message, effect=details))
    return lines
