"""Drawing what a file holds before it is let in, so that it cannot break a card later."""

from dataclasses import replace

from bot.cards.card import ROOM, Card
from bot.cards.entries import View, draw
from bot.cards.fights import order_card, tracker
from bot.cards.markup import width
from bot.cards.sheets import glance, sheet_card
from bot.cards.tables import table_card
from bot.cards.undo import trace
from bot.play.campaigns.audit import require
from bot.play.journal import Action, Secrecy, Thread, Undone
from bot.play.table import Character, Member, Table
from bot.play.tally import Ledger

# How many of a card's earlier states, which an undo may bring back, are drawn too.
_EARLIER_STATES = 12
_MOST_COMPONENTS = 25


def rehearse_table(table: Table) -> None:
    _check(table_card(table))


def rehearse_fight(table: Table) -> None:
    if table.fight:
        _check(tracker(table))
        _check(order_card(table))


def rehearse_character(table: Table, character: Character) -> None:
    _check(sheet_card(table, character))
    _check(Card([glance(character, table.rules)]))


def rehearse_thread(table: Table, thread: Thread, gm: Member) -> None:
    table, entries = replace(table, gms=(gm.id,)), thread.entries
    for count, entry in enumerate(entries[:-1][:_EARLIER_STATES], 1):
        earlier = Thread(entries[:count])
        _rehearse_action(table, earlier, earlier.action(entry.id), gm)
    for action in thread.actions.values():
        Ledger(table).add(action)
        _rehearse_action(table, thread, action, gm)
    for entry in [each for each in entries if isinstance(each.event, Undone)]:
        _check(trace(table, thread, entry, gm))


def _rehearse_action(table: Table, thread: Thread, action: Action, gm: Member) -> None:
    viewers: list[Member | None] = [gm]
    if action.secrecy is not Secrecy.OPEN:
        owners = [who.owner for who in action.event.subjects[:1]]
        viewers += [None, *filter(None, map(table.member, {action.entry.actor, *owners} - {gm.id}))]
    for viewer in viewers:
        _check(draw(View(table, thread, action, viewer)))


def _check(card: Card | None) -> None:
    if card:
        head, *rest = map(width, card.text.split("\n"))
        require(head + max(rest, default=0) <= ROOM + 100)
        require(len(card.buttons) <= _MOST_COMPONENTS)
        require(all(button.press.fits for button in card.buttons))
