"""Looking through the journal as the person who asks."""

import re
from collections.abc import AsyncIterator, Callable, Collection
from typing import NamedTuple

from bot.core.context import Context
from bot.core.journal import Entry, Story
from bot.core.secrets import Sight, was_there
from bot.core.view import View
from bot.gateway.asking import store_of
from bot.gateway.sending import Interaction
from bot.store import journal
from bot.store.journal import Only, Search
from bot.text.line import fold, key
from bot.ui.actions import action_label
from bot.ui.card import Menu, Option
from bot.ui.effects import described
from bot.ui.markup import flatten
from bot.ui.presses import Press
from bot.ui.words import has_message, say
from mechanics.refusal import Refusal

# How far back an action is looked for by its words. `/historial` opens any.
_LOOK_BACK = 200
_RIVALS = 5

Wanted = Callable[[Entry, Story], bool]


class Found(NamedTuple):
    name: str
    entry: int
    place: int
    kind: str
    # Whether the words are its command's or its characters', and not only on its card.
    is_plain: bool
    session: int


async def visible_actions(
    interaction: Interaction, ctx: Context, search: Search
) -> AsyncIterator[View]:
    """The actions of a search that the actor may see anything of."""
    async for _, view in _seen(interaction, ctx, search):
        yield view


async def _seen(
    interaction: Interaction, ctx: Context, search: Search
) -> AsyncIterator[tuple[Entry, View]]:
    async for entry, story in journal.read(store_of(interaction).database, search):
        view = View.at(ctx.table, story, entry.id, ctx.actor)
        # A note names its own readers, wherever it was written.
        is_near = search.only is Only.NOTES or was_there(ctx.table, story, ctx.actor, ctx.place)
        if is_near and view.sight is not Sight.NOTHING:
            yield entry, view


async def find_recent(
    interaction: Interaction,
    ctx: Context,
    wanted: Wanted,
    text: str,
    most: int,
    is_near: bool = False,
) -> list[Found]:
    """The latest wanted entries that are called by all the words of `text`."""
    found: list[Found] = []
    words = _patterns(text, {key(each.name) for each in ctx.table.characters.values()})
    after = ctx.table.sequence - _LOOK_BACK if is_near or text or not ctx.is_gm else 0
    search = Search(ctx.table.id, with_amendments=True, after=after)

    def fits(name: str, view: View, entry: Entry) -> bool:
        held = _words_for(name, view, entry) if words else ""
        return all(word.search(held) for word in words)

    async for entry, view in _seen(interaction, ctx, search):
        if wanted(entry, view.truth.story):
            name = action_label(view, entry.amendment_kind)
            if fits(name, view, entry):
                is_plain = fits("", view, entry)
                kind = view.event.kind
                found.append(Found(name, entry.id, view.channel, kind, is_plain, entry.session))
        if len(found) == most:
            break
    return found


def _patterns(text: str, names: Collection[str]) -> list[re.Pattern[str]]:
    """A word counts from its beginning, and a name with its number: «uno» is not in «Bruno», nor
    «Rata 1» in «Rata 12». A long suggestion that comes back as its label has its last cut short."""
    whole = text.rpartition(" ")[0] if text.endswith("…") else text
    typed = re.findall(r"\S+(?: [0-9]+\b)?", key(whole))
    is_name = {pair: any(f" {name}".endswith(f" {pair}") for name in names) for pair in typed}
    typed = [word for pair in typed for word in ([pair] if is_name[pair] else pair.split())]
    # A card may have in the singular what was typed in the plural.
    typed = [re.sub(r"(?<=[a-z]{4})e?s$", "", word) for word in typed]
    return [
        re.compile(r"\b" * word[0].isalnum() + re.escape(word) + r"(?![0-9])" * word[-1].isdigit())
        for word in typed
    ]


def _words_for(name: str, view: View, entry: Entry) -> str:
    """What it is called, whom it happened to, and the command that made it."""
    kinds = [f"made-by-{each.kind}" for each in (view.event, entry.event)]
    kinds += ["made-by-boosted"] if getattr(view.event, "stake", None) else []
    names = [who.name for who in view.event.subjects]
    # A card has what an amount came to, which may be less than was typed.
    asked = flatten(described(getattr(view.event, "effect", None))) if name else ""
    return fold(" ".join([flatten(name), asked, *names, *map(say, filter(has_message, kinds))]))


async def pick_entry(
    interaction: Interaction, ctx: Context, wanted: Wanted, text: str | None, press: Press
) -> int:
    """The entry that autocomplete chose, the latest that these words fit, or just the latest.

    A menu with this `press` asks which, if that is another channel's and one from here fits too,
    or if the words are only on its card, and on that of another kind of action too. It also
    asks before words reach into an earlier game session.
    """
    if text and text.isascii() and text.isdigit() and 9 < len(text) < 18:
        return int(text)

    def is_here(entry: Entry, story: Story) -> bool:
        return story.entries[0].place == ctx.place and wanted(entry, story)

    text = text or ""
    if not (found := await find_recent(interaction, ctx, wanted, text, 1)):
        raise Refusal("no-such-action")
    latest, rivals, reason = found[0], [], "which-action"
    if latest.place not in (0, ctx.place):
        rivals = await find_recent(interaction, ctx, is_here, text, 1, is_near=True)
    if not (rivals or latest.is_plain):
        earlier = await find_recent(interaction, ctx, wanted, text, _RIVALS)
        rivals, reason = [each for each in earlier if each.kind != latest.kind], "which-kind"
    if not rivals and text and latest.session != ctx.table.session:
        reason = "earlier-session"
    if rivals or reason == "earlier-session":
        options = [Option(each.name, str(each.entry)) for each in (*rivals, latest)]
        menus = [Menu(say("which-action"), press, options)] if press.fits else []
        raise Refusal(reason, menus=menus, session=latest.session)
    return latest.entry
