"""The list of what is owed, and the reminders of it."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from bot.core.context import Context
from bot.core.journal import Location, Story
from bot.core.owed import Owed
from bot.core.table import Member, Table
from bot.core.view import View
from bot.features.inventory.approvals.play import Submitted
from bot.ui.actions import OpenChosen, summary
from bot.ui.card import Button, Card, Menu, Option
from bot.ui.markup import Markup, channel_link, join
from bot.ui.people import some_names
from bot.ui.presses import Press
from bot.ui.spans import describe_span
from bot.ui.words import say

# The `what` of anything that a card waits for.
CARD = "card"
# Older cards than these are neither listed nor reminded of, until the newer ones are settled.
MOST_CARDS = 100
_MOST_REMINDED = 10
_TURNS = ("turn", "absent-turn")


class SetDirectMessages(Press, code="direct"):
    """Turns the bot's direct messages on or off, for whoever presses it."""

    is_on: bool


class Wait(NamedTuple):
    """Something that is owed, with when it began and the card that calls for it, if known."""

    owed: Owed
    since: int | None
    story: Story | None
    # As far as one reader may know them: that card, and where to go. Its message may be 0.
    view: View | None = None
    location: Location = Location(0, 0)


def _group(waits: Sequence[Wait]) -> list[list[Wait]]:
    """Return the waits with those of one card, or of one round of posts, together."""

    def topic(wait: Wait) -> object:
        owed = wait.owed
        if owed.what == CARD:
            return owed.entry
        return (owed.what, owed.occasion) if owed.is_public else owed.key

    return [list(group) for _, group in groupby(waits, topic)]


def _describe(group: Sequence[Wait]) -> Markup:
    owed, view = group[0].owed, group[0].view
    names = some_names([wait.owed.who for wait in group])
    if view and isinstance(view.event, Submitted):
        # Its title already says whose sheet it is.
        return summary(view, 2)
    if view and owed.what == CARD:
        return say("pending-card", names=names, what=summary(view, 2))
    return say(f"pending-{owed.what}", name=names, count=owed.times)


def wait_lines(table: Table, waits: Sequence[Wait], now: int) -> list[Markup]:
    """Return a line for each thing that is owed, with how long it has waited and a link to it."""
    lines = []
    for group in _group(waits):
        since, (channel, message) = group[0].since, group[0].location
        url = Markup(f"https://discord.com/channels/{table.guild_id}/{channel}/{message}")
        footnote = join(
            say("pending-since", span=describe_span(max(0, now - since))) if since else None,
            channel_link(channel) if channel else None,
            say("pending-link", url=url) if message else None,
        )
        lines.append(join(_describe(group), footnote))
    return lines


def pending_card(ctx: Context, waits: Sequence[Wait]) -> Card:
    """Return the answer of `/pendientes`, with a menu that opens each card."""
    if not waits:
        return Card([say("pending-none")])
    # A fight's first card, with its initiative, has nothing to settle a turn with.
    labels = {
        group[0].owed.entry: _describe(group)
        for group in _group(waits)
        if group[0].owed.entry and group[0].owed.what not in _TURNS
    }
    options = [Option(label, str(entry)) for entry, label in labels.items()]
    return Card(
        [say("pending-title"), *wait_lines(ctx.table, waits, ctx.at)],
        menus=[Menu(say("pending-open"), OpenChosen(), options)] if options else [],
    )


def reminder_card(table: Table, reader: Member, waits: Sequence[Wait], now: int) -> Card:
    """Return the direct message about what is late, which for a GM may be others' moves."""
    title = say("reminder-gm" if table.is_gm(reader) else "reminder", table=table.name)
    lines = wait_lines(table, waits, now)
    more = len(lines) - _MOST_REMINDED
    return Card(
        [title, *lines[:_MOST_REMINDED], say("reminder-more", count=more) if more > 0 else None],
        [Button(say("direct-turn-off"), SetDirectMessages(False))],
    )


def nudge_card(reader: Member) -> Card:
    """Return the public ping for someone who gets no direct messages. It says nothing of what."""
    return Card([say("reminder-nudge")], pings=[reader.user_id])
