"""Sending a roll to the card that is waiting for it, however the roll was made.

Most rolls answer nothing, and must not cost a query to find that out. So each table's waiting
cards are kept in memory, and a roll's use case stops with an exception when it needs more.
"""

from dataclasses import replace
from functools import lru_cache, partial

import discord
from cachetools import LRUCache

from bot.core.context import Attempt, Result, UseCase
from bot.core.journal import Story
from bot.core.recording import record_all
from bot.features.dice.requests.answers import AsksForRolls, answer_or_roll, find_answered_card
from bot.gateway.asking import run_use_case, store_of
from bot.gateway.sending import Interaction
from bot.gateway.showing import WATCHERS, Watcher, show_outcome
from bot.store import journal
from bot.store.batch import Outcome, new_id
from mechanics.refusal import Refusal


class _CardsNotLoaded(Refusal):
    """Raised when a table's waiting cards have to be read before its roll can be made."""

    def __init__(self, table_id: int) -> None:
        super().__init__("button-stale")
        self.table_id = table_id


class _AnswersCard(Refusal):
    """Raised when a roll answers a card, so that its use case has to be run about that card."""

    def __init__(self, card_id: int, use_case: UseCase) -> None:
        super().__init__("button-stale")
        self.card_id = card_id
        self.use_case = use_case


@lru_cache(maxsize=1)
def _waiting_cards(client: discord.Client) -> LRUCache[int, list[Story]]:
    """Return a client's cache of the cards that wait for rolls, by table."""
    return LRUCache(maxsize=16384)


async def roll_or_answer(
    interaction: Interaction,
    use_case: UseCase,
    loaded: list[Story] | None = None,
    entry_id: int | None = None,
    show: Watcher = show_outcome,
) -> None:
    """Make a roll, on the card that waits for it if there is one.

    `loaded` are the waiting cards, if they were just read. `entry_id` is a roll to be repeated.
    """
    cache = _waiting_cards(interaction.client)

    def roll_unless_awaited(ctx: Attempt) -> Result:
        waiting = cache.get(ctx.table.id) if loaded is None else loaded
        if waiting is None:
            raise _CardsNotLoaded(ctx.table.id)
        _check_answers_nothing(ctx, use_case, waiting)
        return use_case(ctx)

    try:
        outcome = await run_use_case(interaction, roll_unless_awaited, entry_id=entry_id)
    except _CardsNotLoaded as missing:
        search = journal.Search(missing.table_id, only=journal.Only.WAITING)
        found = journal.read(store_of(interaction).database, search)
        stories = [story async for _, story in found if _asks_for_rolls(story)]
        cache[missing.table_id] = stories
        await roll_or_answer(interaction, use_case, stories, entry_id, show)
    except _AnswersCard as answer:
        answering = partial(answer_or_roll, answer.use_case)
        await show(interaction, await run_use_case(interaction, answering, entry_id=answer.card_id))
    else:
        await show(interaction, outcome)


def _check_answers_nothing(ctx: Attempt, use_case: UseCase, stories: list[Story]) -> None:
    """Try a roll with dice that do not count, and raise `_AnswersCard` if a card waits for it."""
    # A request from an earlier game session no longer claims a typed roll.
    waiting = [
        story
        for story in stories
        if story.root.entry.session == ctx.table.session and any(map(ctx.controls, story.awaited))
    ]
    if not waiting:
        return
    made = [story for _, story in record_all(ctx.with_spare_dice(), use_case, 0, new_id)]
    card_id = find_answered_card(ctx, waiting, made)
    if card_id:
        # It will be run about the card, but a repeat still needs the roll that it repeats.
        raise _AnswersCard(
            card_id, lambda later: use_case(replace(later, about=ctx.about or later.about))
        )


def _asks_for_rolls(story: Story) -> bool:
    return isinstance(story.entries[0].event, AsksForRolls)


async def _forget_waiting_cards(interaction: Interaction, ctx: Outcome) -> None:
    if _asks_for_rolls(ctx.story):
        _waiting_cards(interaction.client).pop(ctx.table.id, None)


# First, so that no slower watcher leaves the cache stale meanwhile.
WATCHERS.insert(0, _forget_waiting_cards)
