"""Drawing an entry for one viewer. Each feature registers how its own events read."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial, singledispatch

from bot.core.context import Context
from bot.core.journal import Action, Event, Secrecy, Story
from bot.core.secrets import Sight, knows_of, reads_share, sight
from bot.core.table import Member, Table, Who
from bot.ui.card import ROOM, Button, Card
from bot.ui.markup import Markup, clip, escape, flatten, width
from bot.ui.presses import Press
from bot.ui.words import say

_SUMMARY_ROOM = 160


@dataclass(frozen=True)
class Open(Press, code="open"):
    """Shows whoever presses a page of what they may see of an action."""

    entry: int
    page: int = 0


@dataclass(frozen=True)
class Publish(Press, code="publish"):
    entry: int


@dataclass(frozen=True)
class Reveal(Press, code="reveal"):
    entry: int


@dataclass(frozen=True)
class View:
    """An action as one member sees it or, with no viewer, as the whole table does."""

    table: Table
    story: Story
    action: Action
    viewer: Member | None

    @classmethod
    def of(cls, ctx: Context, viewer: Member | None) -> "View":
        """In public, an action that joined a card is shown by that card."""
        return cls(ctx.table, ctx.story, ctx.action if viewer else ctx.story.root, viewer)

    def on(self, action: Action) -> "View":
        return replace(self, action=action)

    @property
    def sight(self) -> Sight:
        return sight(self.table, self.action, self.viewer)

    def knows_of(self, who: Who) -> bool:
        return self.sight is Sight.FULL or knows_of(self.table, self.viewer, who)

    def reads_numbers(self, who: Who) -> bool:
        return reads_share(self.table, self.action, self.viewer, who)

    def member_name(self, member_id: int) -> Markup:
        member = self.table.member(member_id)
        return escape(member.name) if member else say("someone")

    def players(self, characters: Iterable[Who]) -> list[int]:
        """The user ids to notify for these characters: never the one who acted."""
        users = {member.id: member.user_id for member in self.table.members.values()}
        users.pop(self.story.entries[-1].actor, None)
        return [users[who.owner] for who in characters if who.owner in users]

    def reveal_buttons(self) -> list[Button]:
        may_tell = self.action.secrecy is not Secrecy.OPEN and self.sight is Sight.FULL
        return [Button(say("reveal"), Reveal(self.action.id))] if may_tell else []


@singledispatch
def draw_event(event: Event, view: View) -> Card:
    """The card for a viewer who may see at least a notice of the event."""
    raise NotImplementedError(event.kind)


def draw(view: View) -> Card | None:
    if view.sight is Sight.NOTHING:
        return None
    if view.action.is_undone:
        return Card([say("undone", what=summary(view))])
    card = draw_event(view.action.event, view)
    return (
        card if width(card.text) <= ROOM else replace(card, turn_to=partial(Open, view.action.id))
    )


def summary(view: View, lines: int = 3) -> Markup:
    """As many of a card's first lines as fit in one."""
    first, *rest = draw_event(view.action.event, view).text.split("\n")
    if width(first) > _SUMMARY_ROOM:
        return escape(clip(flatten(first), _SUMMARY_ROOM))
    for line in rest[: lines - 1]:
        if width(first) + width(line) > _SUMMARY_ROOM or line.startswith(("-", "▰", "▱")):
            break
        first += f" · {line}"
    return Markup(first)
