"""The cards of a posting order: its beginning, each turn, and its end."""

from bot.core.context import Context
from bot.core.table import Table
from bot.core.view import View
from bot.features.story.posting.play import (
    OrderEnded,
    OrderSet,
    PostPassed,
    orders_in_force,
    seated,
    turn_in,
    writers_of,
)
from bot.text.words import spellings
from bot.ui.actions import Run, render_event
from bot.ui.card import Button, Card, Menu, Option
from bot.ui.markup import channel_link, join
from bot.ui.people import name_rows, some_names
from bot.ui.presses import Press
from bot.ui.words import say


class PassPost(Press, code="pass-post"):
    """«Pasar», on the card of one character's turn or, with 0, of a whole free round."""

    round: int
    character: int


class EndOrder(Press, code="end-order"):
    """A menu whose values are places with an order."""


@render_event.register
def render_order_set(event: OrderSet, view: View) -> Card:
    title = say("order-free" if event.is_free else "order-fixed")
    return Card([title, *name_rows(event.seats), say("order-hint")])


@render_event.register
def render_order_ended(event: OrderEnded, view: View) -> Card:
    # The place may be a private thread, and this card outside it.
    return Card([say("order-ended" if event.scene == view.channel else "order-ended-elsewhere")])


@render_event.register
def render_post_passed(event: PostPassed, view: View) -> Card:
    return Card([say("order-passed", names=some_names(event.passers), count=len(event.passers))])


def turn_card(table: Table, place: int) -> Card:
    """Return the card that tells those whose turn it is to post."""
    order, turn = table.orders[place], turn_in(table, place)
    if not turn.owing:
        return Card([say("refusal-order-all-absent")])

    names = some_names([each.who for each in turn.owing])
    number = turn.round - order.first_round + 1
    title = say("order-round" if order.is_free else "order-turn", names=names, round=number)
    press = PassPost(turn.round, 0 if order.is_free else turn.owing[0].id)
    pings = [member.user_id for each in turn.owing for member in writers_of(table, each)]
    return Card([title], [Button(say("order-pass"), press)], pings=pings)


def order_card(ctx: Context) -> Card:
    """Return the order that is here, with the GM's ways to begin and end one."""
    table = ctx.table
    lines: list[str | None] = [say("order-none")]
    buttons: list[Button] = []
    if ctx.place in orders_in_force(table):
        turn = turn_card(table, ctx.place)
        cast = [
            join(each.name, say("absent") if each.is_absent else None, by=": ")
            for each in seated(table, ctx.place)
        ]
        lines = [*turn.lines, *(f"- {row}" for row in cast)]
        buttons += turn.buttons
    if not ctx.is_gm:
        return Card(lines, buttons)

    words = spellings("posting.words")
    offered = {"in-turns": spellings("characters.groups")["escena"][0], "free": words["free"][0]}
    if ctx.place in table.orders:
        offered["end"] = words["end"][0]
    for code, line in offered.items():
        buttons.append(Button(say(f"order-button-{code}"), Run("escena orden", line)))
    lines.append(say("order-how"))

    options = []
    for place in table.orders:
        if place != ctx.place:
            label = join(say("order-other"), some_names([c.who for c in seated(table, place)]))
            lines.append(join(label, channel_link(place)))
            options.append(Option(label, str(place)))
    menus = [Menu(say("order-end-other"), EndOrder(), options)] if options else []
    return Card(lines, buttons, menus)
