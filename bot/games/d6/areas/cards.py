"""Render the card of an explosion or of automatic fire, on which the saves collect."""

from bot.core.stored import Roll
from bot.core.table import Who
from bot.core.view import View
from bot.features.combat.attacks.cards import proposal_buttons
from bot.features.dice.requests.cards import (
    answer_buttons,
    awaited_line,
    dice_pictures,
    joined_roll_buttons,
)
from bot.features.resources.effects.cards import (
    describe_affinity,
    describe_dice,
    describe_outcome,
    describe_stock,
)
from bot.games.d6.areas.play import SAVE, Blasted
from bot.games.d6.facts import gear_name
from bot.ui import throws
from bot.ui.actions import render_event
from bot.ui.card import Card, Tone
from bot.ui.effects import describe_effect
from bot.ui.markup import Markup, join
from bot.ui.presses import Press
from bot.ui.words import quoted, say, term
from mechanics.d6.area import SPRAY_DEFENCE


class ApplyBlast(Press, code="blast"):
    """«Aplicar», on an area's card."""

    entry: int


@render_event.register
def render_blasted(event: Blasted, view: View) -> Card:
    harm = event.harm
    awaited = view.awaited
    saves = {} if event.has_missed else event.saves(view.joined)
    corrected = say("corrected") if view.event_before_correction else None
    lines = [
        join(
            _title(event), harm.scale and term(harm.scale), describe_effect(harm.effect), corrected
        ),
        join(event.attacker.name if event.attacker else None, _reach(event), quoted(event.comment)),
        throws.workings(event.roll),
        say("attack-damage-dice", dice=throws.workings(event.damage)) if event.damage else None,
        join(describe_dice(harm.effect), describe_stock(event.stock)),
        *[_save_row(event, who, saves[who.id], view) for who in event.targets if who.id in saves],
        awaited_line(awaited),
    ]
    buttons = answer_buttons(view, SAVE) if awaited else joined_roll_buttons(view)
    apply = ApplyBlast(view.id) if event.pending(view.joined) else None
    return Card(
        lines,
        buttons + proposal_buttons(event, view, apply),
        tone=Tone.NEUTRAL if awaited else Tone.of(bool(event.reached(view.joined))),
        pings=view.users_to_notify(awaited),
        pictured=dice_pictures(view, event.roll, event.damage),
    )


def _title(event: Blasted) -> Markup:
    if event.has_missed:
        return say("area-wide", total=event.roll.total, defence=SPRAY_DEFENCE)
    return say("area-title", amount=event.amount, save=event.reflexes)


def _reach(event: Blasted) -> Markup:
    name = gear_name(event.gear)
    if event.radius_feet is None:
        return say("area-spray", name=name, total=event.roll.total)
    return say("area-blast", name=name, count=event.charges, radius=event.radius_feet)


def _save_row(event: Blasted, who: Who, save: Roll | None, view: View) -> Markup:
    """Return one target's save and, once it is applied, what the damage did."""
    result = None
    for applied in event.applied:
        if applied.who.id == who.id:
            outcome = join(describe_affinity(applied.taken), describe_outcome(applied, view))
            result = say("attack-applied", result=outcome)

    if save is None:
        return join(say("area-helpless", name=who.name), result)
    verdict = say("area-escapes" if save.success else "area-caught")
    row = join(say("row-total", name=who.name, total=save.total), verdict, result)
    return say("row-detailed", row=row, details=throws.workings(save))
