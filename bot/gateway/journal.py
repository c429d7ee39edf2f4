"""Looking through the journal as the person who asks."""

import re
from collections.abc import AsyncIterator, Callable
from dataclasses import replace

from bot.core.context import Context
from bot.core.journal import Entry, Story
from bot.core.secrets import Sight
from bot.core.view import View
from bot.gateway.asking import in_time, store_of
from bot.gateway.sending import Interaction
from bot.store import journal
from bot.store.journal import Search
from bot.text.line import fold, key
from bot.ui.actions import called
from bot.ui.markup import flatten
from bot.ui.words import knows, say
from mechanics.refusal import Refusal

# How far back an action is looked for by its words. `/historial` opens any.
_LOOK_BACK = 200

Wanted = Callable[[Entry, Story], bool]


async def views(interaction: Interaction, ctx: Context, search: Search) -> AsyncIterator[View]:
    """The actions of a search that the actor may see anything of."""
    async for entry, story in journal.read(store_of(interaction).database, search):
        view = View.at(ctx.table, story, entry.id, ctx.actor)
        if view.sight is not Sight.NOTHING:
            yield view


async def recent(
    interaction: Interaction, ctx: Context, wanted: Wanted, text: str, most: int
) -> list[tuple[str, int]]:
    """The latest wanted entries that are called by all the words of `text`: name and id."""
    found: list[tuple[str, int]] = []
    words = _patterns(text)
    search = Search(ctx.table.id, with_amendments=True)
    if words or not ctx.is_gm:
        search = replace(search, after=ctx.table.sequence - _LOOK_BACK)
    async for entry, story in journal.read(store_of(interaction).database, search):
        view = View.at(ctx.table, story, entry.id, ctx.actor)
        if view.sight is not Sight.NOTHING and wanted(entry, story):
            name = called(view, entry.amendment)
            if all(word.search(_words_for(name, view)) for word in words):
                found.append((name, entry.id))
        if len(found) == most:
            break
    return found


def _patterns(text: str) -> list[re.Pattern[str]]:
    """A word counts from its beginning, with the number after it: «uno» is not in «Bruno», nor
    «Rata 1» in «Rata 12». A long suggestion that comes back as its label has its last cut short."""
    typed = re.findall(r"\S+(?: [0-9]+\b)?", key(re.sub(r"\S*…$", "", text)))
    return [
        re.compile(r"\b" * word[0].isalpha() + re.escape(word) + r"(?![0-9])" * word[-1].isdigit())
        for word in typed
    ]


def _words_for(name: str, view: View) -> str:
    """What it is called, whom it happened to, and the command that made it."""
    kind = f"made-by-{view.event.kind}"
    names = [who.name for who in view.event.subjects]
    return fold(" ".join([flatten(name), *names, say(kind) if knows(kind) else ""]))


async def pick(interaction: Interaction, ctx: Context, wanted: Wanted, text: str | None) -> int:
    """The entry that autocomplete chose, the latest that these words fit, or just the latest."""
    if text and text.isascii() and text.isdigit() and 9 < len(text) < 18:
        return int(text)
    found = await in_time(interaction, recent(interaction, ctx, wanted, text or "", 1))
    if not found:
        raise Refusal("no-such-action")
    return found[0][1]
