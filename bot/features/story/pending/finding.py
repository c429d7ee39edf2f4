"""Find all that a table is waiting for: on its cards, and on the table itself."""

from bot.core.journal import Joinable, Location, Story
from bot.core.owed import Owed, owed_at
from bot.core.secrets import Sight, can_find_card, is_told_by_shares, is_withheld
from bot.core.table import Member, Table
from bot.core.view import View
from bot.features.inventory.approvals.play import Submitted
from bot.features.story.pending.cards import CARD, MOST_CARDS, Wait
from bot.store import journal, reading
from bot.store.journal import Only, Search
from bot.store.rows import parse_story
from bot.store.tables import Store


async def find_waits(store: Store, table: Table) -> list[Wait]:
    """Return what is owed, whoever may know of it: first on the latest cards, then the rest."""
    waits: list[Wait] = []
    cards = 0
    async for _, story in journal.read(store.database, Search(table.id, only=Only.WAITING)):
        if cards == MOST_CARDS:
            break
        if on_card := _waits_on_card(table, store.located(story)):
            waits += on_card
            cards += 1

    on_table = owed_at(table)
    stories = await _stories_of(store, {owed.entry for owed in on_table if owed.entry})
    for owed in on_table:
        waits.append(Wait(owed, table.owed_since.get(owed.key), stories.get(owed.entry or 0)))
    return waits


def _waits_on_card(table: Table, story: Story) -> list[Wait]:
    root = story.root
    needs_gm = isinstance(root.event, Joinable) and root.event.is_left_to_gm(table, story)
    is_public = not (is_withheld(root.secrecy) or is_told_by_shares(root.secrecy))
    waits = []
    is_new_sheet = isinstance(root.event, Submitted) and root.event.is_new_sheet
    for who in dict.fromkeys(story.pending if is_new_sheet else table.still_in_play(story.pending)):
        # A roll that is still awaited is its player's, whoever is to apply those of the others.
        is_left_to_gm = needs_gm and who not in story.awaited
        moves = [a.entry for a in story.joined if is_left_to_gm or who.id in a.subject_ids]
        owed = Owed(
            who,
            CARD,
            (root.id, len(moves)),
            root.id,
            is_left_to_gm=is_left_to_gm,
            is_public=is_public,
        )
        # Once she has rolled, what is left to do on the card is a new wait.
        waits.append(Wait(owed, [root.entry, *moves][-1].at, story))
    return waits


async def _stories_of(store: Store, entry_ids: set[int]) -> dict[int, Story]:
    """Return the story of each of these entries, by its id."""
    async with store.database.reader.connect() as connection:
        addresses = await reading.find_entries(connection, entry_ids)
        rows = await reading.card_rows(connection, {each.card for each in addresses.values()})
    return {id_: store.located(parse_story(rows[each.card])) for id_, each in addresses.items()}


def known_waits(table: Table, waits: list[Wait], reader: Member, place: int = 0) -> list[Wait]:
    """Return the waits that a reader who is in `place` may know of, each with its way there."""
    known = []
    for wait in waits:
        owed, story = wait.owed, wait.story
        if not (table.is_gm(reader) or owed.who.owner == reader.id):
            continue
        view = None
        if story and can_find_card(table, story, reader, place):
            view = View.at(table, story, story.root.id, reader)
        if story and view and view.sight is not Sight.NOTHING:
            message = story.board or story.location or Location(view.channel, 0)
            known.append(wait._replace(view=view, location=message))
        elif owed.what != CARD:
            known.append(wait._replace(location=Location(owed.place, 0)))
    return known
