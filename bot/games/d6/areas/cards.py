"""The card of an explosion or of automatic fire, on which the saves collect."""

from bot.core.stored import Roll
from bot.core.table import Who
from bot.core.view import View
from bot.features.combat.attacks.cards import Amend, follow_up_buttons
from bot.features.dice.requests.cards import answer_buttons, missing, part_buttons, pictured
from bot.features.resources.effects import cards as effects
from bot.games.d6.areas import play as areas
from bot.games.d6.areas.play import Blasted
from bot.games.d6.facts import gear_name
from bot.ui import throws
from bot.ui.actions import render_event
from bot.ui.card import Button, Card
from bot.ui.effects import described
from bot.ui.markup import Markup, join
from bot.ui.presses import Press
from bot.ui.words import quoted, say, term
from mechanics.d6.area import SPRAY_DEFENCE


class ApplyBlast(Press, code="blast"):
    entry: int


@render_event.register
def render_blasted(event: Blasted, view: View) -> Card:
    awaited, joined, effect = view.awaited, view.joined, event.harm.effect
    saves = areas.saves(joined) | dict.fromkeys(event.helpless)
    settled = [who for who in event.targets if who.id in saves and event.amount is not None]
    scale = term(event.harm.scale) if event.harm.scale else None
    lines = [
        join(
            _title(event),
            scale,
            described(effect),
            say("corrected") if view.event_before_correction else None,
        ),
        join(event.attacker.name if event.attacker else None, _reach(event), quoted(event.comment)),
        throws.workings(event.roll),
        say("attack-damage-dice", dice=throws.workings(event.damage)) if event.damage else None,
        join(effects.dice(effect), effects.left(event.stock)),
        *[_save_line(event, who, saves[who.id], view) for who in settled],
        missing(awaited),
    ]
    buttons = answer_buttons(view, areas.SAVE) if awaited else part_buttons(view)
    if event.caught(joined):
        buttons.append(Button(say("attack-apply"), ApplyBlast(view.id), "danger"))
    buttons += follow_up_buttons(view)
    buttons.append(Button(say("attack-correct"), Amend(view.id)))
    drawn = pictured(view, event.roll, event.damage)
    return Card(lines, buttons, pings=view.users_to_notify(awaited), pictured=drawn)


def _title(event: Blasted) -> Markup:
    if event.amount is None:
        return say("area-wide", total=event.roll.total, defence=SPRAY_DEFENCE)
    return say("area-title", amount=event.amount, save=event.reflexes)


def _reach(event: Blasted) -> Markup:
    name = gear_name(event.gear)
    if event.radius_feet is None:
        return say("area-spray", name=name, total=event.roll.total, defence=SPRAY_DEFENCE)
    return say("area-blast", name=name, count=event.charges, radius=event.radius_feet)


def _save_line(event: Blasted, who: Who, save: Roll | None, view: View) -> Markup:
    taken = next((each for each in event.applied if each.who.id == who.id), None)
    left = taken and join(effects.taken(taken.taken), effects.outcome(taken, view.rules.kind))
    result = say("attack-applied", result=left) if taken else None
    if save is None:
        return join(say("area-helpless", name=who.name), result)
    verdict = say("area-escapes" if save.success else "area-caught")
    outcome = join(say("row-total", name=who.name, total=save.total), verdict, result)
    return say("row-detailed", row=outcome, details=throws.workings(save))
