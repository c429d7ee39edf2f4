"""A roll that a card is waiting for answers it, however it was made."""

from dataclasses import replace
from functools import lru_cache, partial

import discord
from cachetools import LRUCache

from bot.core.context import Attempt, Result, UseCase
from bot.core.dice import Tray
from bot.core.events import Event, Secrecy
from bot.core.journal import Story
from bot.core.recording import record_all
from bot.features.dice.requests.answers import is_answered_by, or_else
from bot.features.dice.rolls.play import Rolled
from bot.gateway.asking import run_use_case, store_of
from bot.gateway.sending import Interaction
from bot.gateway.showing import WATCHERS, run_and_show, show_outcome
from bot.store import journal
from bot.store.batch import Outcome, new_id
from bot.text.line import key
from mechanics.dice.source import FairDice
from mechanics.refusal import Refusal


class _Unread(Refusal):
    def __init__(self, table_id: int) -> None:
        super().__init__("button-stale")
        self.table_id = table_id


class _Awaited(Refusal):
    def __init__(self, request: int, use_case: UseCase) -> None:
        super().__init__("button-stale")
        self.request, self.use_case = request, use_case


@lru_cache(maxsize=1)
def _open(_: discord.Client) -> LRUCache[int, list[Story]]:
    """By table, newest first, so that a roll asks the database nothing about them."""
    return LRUCache(maxsize=16384)


async def roll_or_answer(
    interaction: Interaction,
    use_case: UseCase,
    requests: list[Story] | None = None,
    entry_id: int | None = None,
) -> None:
    """Roll, on a request's card if one waits for that. `entry_id` is a roll to be repeated."""
    known = _open(interaction.client)

    def unless_awaited(ctx: Attempt) -> Result:
        stories = known.get(ctx.table.id) if requests is None else requests
        if stories is None:
            raise _Unread(ctx.table.id)
        _check_unawaited(ctx, use_case, stories)
        return use_case(ctx)

    try:
        outcome = await run_use_case(interaction, unless_awaited, entry_id=entry_id)
    except _Unread as unread:
        found = known[unread.table_id] = await _read(interaction, unread.table_id)
        await roll_or_answer(interaction, use_case, found, entry_id)
    except _Awaited as awaited:
        await run_and_show(interaction, partial(or_else, awaited.use_case), awaited.request)
    else:
        await show_outcome(interaction, outcome)


def _check_unawaited(ctx: Attempt, use_case: UseCase, stories: list[Story]) -> None:
    """Luck ends with its session, and so does a request's claim on a roll."""
    stories = [
        each
        for each in stories
        if each.root.entry.session == ctx.table.session and any(map(ctx.controls, each.awaited))
    ]
    if not stories:
        return
    made = record_all(replace(ctx, tray=Tray(FairDice())), use_case, 0, new_id)
    meant: set[int] = set()
    for tried in [story.action(story.entries[-1].id) for _, story in made]:
        if type(rolled := tried.event) is Rolled and tried.secrecy is Secrecy.OPEN:
            matching = [each for each in stories if is_answered_by(each, rolled)]
            here = [each.root for each in matching if each.root.entry.place in (0, ctx.place)]
            said = key(rolled.comment)
            named = [a for a in here if said and said in key(getattr(a.event, "comment", ""))]
            if (named or here)[1:]:
                raise Refusal("which-request")
            meant |= {each.id for each in named or here}
    if len(meant) > 1:
        raise Refusal("one-request-a-post")
    if meant and ctx.about:
        # It will be run about the request, but needs the roll that it repeats.
        raise _Awaited(meant.pop(), lambda later: use_case(replace(later, about=ctx.about)))
    if meant:
        raise _Awaited(meant.pop(), use_case)


async def _read(interaction: Interaction, table_id: int) -> list[Story]:
    search = journal.Search(table_id, only=journal.Only.WAITING)
    found = journal.read(store_of(interaction).database, search)
    return [story async for _, story in found if _asks(story)]


def _asks(story: Story) -> bool:
    return type(story.entries[0].event).requested_intent is not Event.requested_intent


async def _forget(interaction: Interaction, ctx: Outcome) -> None:
    if _asks(ctx.story):
        _open(interaction.client).pop(ctx.table.id, None)


WATCHERS.insert(0, _forget)
