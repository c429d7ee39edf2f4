"""Finding the action that some words mean, to undo or correct it."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from bot.core.context import Context
from bot.core.journal import Entry, Story
from bot.core.view import View
from bot.features.dice.requests.play import Trapped
from bot.features.dice.requests.trap_cards import describe_trap
from bot.features.dice.rolls.play import Rolled
from bot.features.resources.adjustments.play import Adjusted
from bot.gateway.journal import visible_entries
from bot.gateway.sending import Interaction
from bot.store.journal import Search
from bot.text.line import fold, key
from bot.ui.actions import action_label
from bot.ui.card import Menu, Option
from bot.ui.effects import describe_effect
from bot.ui.markup import flatten
from bot.ui.presses import Press
from bot.ui.words import has_message, say
from mechanics.refusal import Refusal

# How many entries back an action is looked for by its words. `/historial` opens any.
_LOOK_BACK = 200
_MOST_RIVALS = 5

Wanted = Callable[[Entry, Story], bool]


class Found(NamedTuple):
    """An entry that fits some words."""

    label: str
    entry: Entry
    story: Story
    view: View
    # Whether the words name its command or its characters, and are not just somewhere on its card.
    is_named: bool

    @property
    def option(self) -> Option:
        return Option(self.label, str(self.entry.id))


async def find_recent(
    interaction: Interaction,
    ctx: Context,
    wanted: Wanted,
    text: str,
    most: int,
    is_near: bool = False,
    kinds: Collection[str] = (),
) -> list[Found]:
    """Return the latest wanted entries that fit all the words of a text.

    Only a GM who gives no words looks further back than `_LOOK_BACK`, unless `is_near` is set.
    `kinds` spares the reading of all others, if no other kind of entry can be wanted.
    """
    patterns = _word_patterns(text, {key(each.name) for each in ctx.table.characters.values()})
    after = ctx.table.sequence - _LOOK_BACK if is_near or text or not ctx.is_gm else 0
    search = Search(ctx.table.id, kinds=kinds, with_amendments=True, after=after)

    def fits(*parts: str) -> bool:
        words = fold(flatten(" ".join(parts)))
        return all(pattern.search(words) for pattern in patterns)

    found = []
    async for entry, story, view in visible_entries(interaction, ctx, search):
        if not wanted(entry, story):
            continue
        label = action_label(view, entry.amendment_kind)
        names = _names_of(view, entry)
        if fits(label, *_typed_effects(view), *names):
            found.append(Found(label, entry, story, view, is_named=fits(*names)))
        if len(found) == most:
            break
    return found


def _typed_effects(view: View) -> Sequence[str]:
    """Return the effects that a label lacks: a trap's, or more than an adjustment came to."""
    if isinstance(view.event, Trapped):
        return describe_trap(view.event.trap, view.is_gm)
    if isinstance(view.event, Adjusted):
        return [describe_effect(view.event.effect, tells_secrets=True)]
    return []


def _names_of(view: View, entry: Entry) -> list[str]:
    """Return the names of an entry's characters, and the words for the command that made it."""
    kinds = [view.event.kind, entry.event.kind]
    if isinstance(view.event, Rolled) and view.event.stake:
        kinds.append("boosted")
    commands = [say(f"made-by-{kind}") for kind in kinds if has_message(f"made-by-{kind}")]
    return [*(who.name for who in view.event.subjects), *commands]


def _word_patterns(text: str, names: Collection[str]) -> list[re.Pattern[str]]:
    """Return a pattern for each word of a text. A name with its number counts as one word."""
    if text.endswith("…"):
        # A long suggestion came back as its label, whose last word is cut short.
        text = text.rpartition(" ")[0]

    words: list[str] = []
    for piece in re.findall(r"\S+(?: [0-9]+\b)?", key(text)):
        is_name = any(f" {name}".endswith(f" {piece}") for name in names)
        words += [piece] if is_name else piece.split()
    return [_word_pattern(word) for word in words]


def _word_pattern(word: str) -> re.Pattern[str]:
    # A card may have in the singular what was typed in the plural.
    pattern = re.escape(re.sub(r"(?<=[a-z]{4})e?s$", "", word))
    # «uno» is not in «Bruno», nor «Rata 1» in «Rata 12».
    if word[0].isalnum():
        pattern = rf"\b{pattern}"
    if word[-1].isdigit():
        pattern += "(?![0-9])"
    return re.compile(pattern)


async def pick_entry(
    interaction: Interaction, ctx: Context, wanted: Wanted, text: str, press: Press
) -> int:
    """Return the id that autocomplete chose, or else that of the entry that the text means."""
    if text.isascii() and text.isdigit() and 9 < len(text) < 18:
        return int(text)
    return (await find_latest(interaction, ctx, wanted, text, press)).entry.id


async def find_latest(
    interaction: Interaction, ctx: Context, wanted: Wanted, text: str, press: Press
) -> Found:
    """Return the latest wanted entry that fits a text.

    Where another entry may have been meant, refuse with a menu that has this `press`.
    """
    found = await find_recent(interaction, ctx, wanted, text, 1)
    if not found:
        raise Refusal("no-such-action")
    latest = found[0]

    def question(reason: str, rivals: list[Found]) -> Refusal:
        menu = Menu(say("which-action"), press, [match.option for match in (*rivals, latest)])
        return Refusal(reason, menus=[menu] if press.fits else [], session=latest.entry.session)

    def is_wanted_here(entry: Entry, story: Story) -> bool:
        return story.entries[0].place == ctx.place and wanted(entry, story)

    if latest.view.channel not in (0, ctx.place):
        here = await find_recent(interaction, ctx, is_wanted_here, text, 1, is_near=True)
        if here:
            raise question("which-action", here)

    if not latest.is_named:
        earlier = await find_recent(interaction, ctx, wanted, text, _MOST_RIVALS)
        if rivals := [each for each in earlier if each.view.event.kind != latest.view.event.kind]:
            raise question("which-kind", rivals)

    if text and latest.entry.session != ctx.table.session:
        raise question("earlier-session", [])
    return latest
