"""Drawing what a file holds before it is let in, so that it cannot break a card later."""

from bot.core.events import Secrecy, Undone
from bot.core.journal import Action, Story
from bot.core.table import Character, Member, Table
from bot.core.view import View
from bot.features.amendments.undo.cards import trace_card
from bot.features.amendments.undo.play import trace
from bot.features.characters.sheets.cards import glance, sheet_card
from bot.features.combat.fights.cards import order_card, tracker
from bot.features.combat.fights.lineup import lineup
from bot.features.data.campaigns.audit import require
from bot.features.story.sessions.tally import Ledger
from bot.features.table.tables.cards import table_card
from bot.ui.actions import render_action
from bot.ui.card import ROOM, Card
from bot.ui.markup import width

# How many of a card's earlier states, which an undo may bring back, are drawn too.
_EARLIER_STATES = 12
_MOST_COMPONENTS = 25


def draw_table(table: Table) -> None:
    _check(table_card(table))


def draw_fights(table: Table) -> None:
    for scene in table.fights:
        _check(tracker(lineup(table, scene)))
        _check(order_card(lineup(table, scene)))


def draw_character(table: Table, character: Character) -> None:
    _check(sheet_card(table, character))
    _check(Card([glance(character, table.rules)]))


def draw_story(table: Table, story: Story, gm: Member) -> None:
    entries = story.entries
    for count, entry in enumerate(entries[:-1][:_EARLIER_STATES], 1):
        earlier = Story(entries[:count])
        _draw_action(table, earlier, earlier.action(entry.id), gm)
    for action in story.actions.values():
        Ledger(table).add(story, action)
        _draw_action(table, story, action, gm)
    for entry in [each for each in entries if isinstance(each.event, Undone)]:
        if told := trace(table, story, entry, gm):
            _check(trace_card(told, entry.id))


def _draw_action(table: Table, story: Story, action: Action, gm: Member) -> None:
    viewers: list[Member | None] = [gm]
    if action.secrecy is not Secrecy.OPEN:
        owners = [who.owner for who in action.event.subjects[:1]]
        viewers += [None, *filter(None, map(table.member, {action.entry.actor, *owners} - {gm.id}))]
    for viewer in viewers:
        _check(render_action(View.at(table, story, action.id, viewer)))


def _check(card: Card | None) -> None:
    if card:
        head, *rest = map(width, card.text.split("\n"))
        require(head <= (ROOM // 2 if rest and width(card.text) > ROOM else ROOM))
        require(len(card.buttons) <= _MOST_COMPONENTS)
        require(all(button.press.fits for button in card.buttons))
