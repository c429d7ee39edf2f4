"""What is told when a character's gear changes."""

from bot.core.context import Context
from bot.core.purse import find_own_holder, purse_word
from bot.core.table import PURSE
from bot.core.view import View
from bot.features.characters.sheets.cards import edit_card
from bot.features.inventory.gear.play import Equipped, Given
from bot.text.options import with_option
from bot.ui.actions import Run, render_event
from bot.ui.card import Button, Card, Menu, Option
from bot.ui.effects import describe_stack
from bot.ui.markup import join
from bot.ui.words import say


@render_event.register
def render_equipped(event: Equipped, view: View) -> Card:
    return edit_card(say("gear-changed", name=event.before.name), event, view)


@render_event.register
def render_given(event: Given, view: View) -> Card:
    thing = describe_stack(event.thing, event.count) if event.count > 1 else event.thing
    given = say("gear-given", name=event.who.name, thing=thing, to=event.to.name)
    is_spare = event.is_spare and event.to.id != PURSE
    see = Button(say("purse-see"), Run("ficha ver", purse_word()))
    buttons = [see] if PURSE in (event.who.id, event.to.id) else []
    return Card([given, say("gear-given-spare", thing=event.thing) if is_spare else None], buttons)


def purse_card(ctx: Context) -> Card:
    """Return what the party's purse holds, with a menu from which a player takes something."""
    purse = find_own_holder(ctx, purse_word())
    held = [each for each in ctx.game.belongings(purse.sheet) if each.thing.count]
    rows = [describe_stack(each.name, each.thing.count) for each in held]
    taking = [
        Option(row, with_option(with_option(each.name, "a", taker.name), "como", purse_word()))
        for taker in ctx.played_by(ctx.actor)[:1]
        for each, row in zip(held, rows, strict=True)
    ]
    menus = [Menu(say("purse-take"), Run("equipo dar", ""), taking)] if taking else []
    lines = [say("purse-title"), join(*rows, by=", ") or say("purse-empty"), say("purse-hint")]
    return Card(lines, menus=menus)
