"""An action as one viewer may know it, which is all that a card is drawn from."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self, cast

from bot.core import secrets
from bot.core.context import Context
from bot.core.events import Corrected, Event, Secrecy, Undone
from bot.core.journal import Action, Entry, Story
from bot.core.secrets import Sight
from bot.core.stored import Roll, Rules
from bot.core.table import Member, Table, Who
from bot.text.line import key
from mechanics.pools import Gauge


class Truth(NamedTuple):
    table: Table
    story: Story
    action: Action


@dataclass(frozen=True)
class View:
    """With no viewer, it is the whole table's. Only play reads `truth`, and never a card."""

    truth: Truth
    viewer: Member | None
    # The one character whose share is wanted, if any.
    focus: int | None = None

    @classmethod
    def of(cls, ctx: Context, viewer: Member | None) -> Self:
        """In public, an action that joined a card is shown by that card."""
        return cls(Truth(ctx.table, ctx.story, ctx.action if viewer else ctx.story.root), viewer)

    @classmethod
    def at(cls, table: Table, story: Story, entry_id: int, viewer: Member | None) -> Self:
        return cls(Truth(table, story, story.action(entry_id)), viewer)

    def _on(self, action: Action) -> Self:
        return type(self)(
            Truth(self.truth.table, self.truth.story, action), self.viewer, self.focus
        )

    @cached_property
    def sight(self) -> Sight:
        return secrets.sight(self.truth.table, self.truth.action, self.viewer)

    @property
    def sees_everything(self) -> bool:
        return self.sight is Sight.FULL

    @cached_property
    def event(self) -> Event:
        event = self.truth.action.event.redacted_for(self)
        if event.is_prose and self.is_undone and not self.is_author:
            event = replace(cast(Any, event), prose="")
        is_narrowed = event.shares_field and self.focus in self.truth.action.subject_ids
        return event.with_shares_of(lambda who: who.id == self.focus) if is_narrowed else event

    @property
    def is_focus_hidden(self) -> bool:
        """Whether the viewer may not know that the one in focus had a share in it."""
        if self.focus is None:
            return False
        had, seen = (
            {who.id for who in e.history_characters} for e in (self.truth.action.event, self.event)
        )
        return self.focus in had - seen

    @property
    def event_before_correction(self) -> Event | None:
        """The event before its latest correction, if the viewer could tell the two apart."""
        action = self.truth.action
        before = action.before_last_correction if action.amendments else None
        was = self._on(before).event if before else None
        return None if was == self.event else was

    @property
    def undone_shares(self) -> list[Who]:
        """Those whose share was undone."""
        action = self.truth.action
        events = [entry.event for entry in action.effective_entries] if action.amendments else []
        shares = [each.share for each in events if isinstance(each, Undone) and each.share]
        return [*filter(self.can_see_name, shares)]

    @property
    def proxies(self) -> list[tuple[int, Who]]:
        """Each member who acted on the card for another's character, and that character."""
        story, found = self.truth.story, []
        if not story.entries[1:] and _is_own(story.entries[0]):
            return []
        for part in [self] if self.is_joined else [self, *self.joined]:
            action = part.truth.action
            counting = {entry.id for entry in action.effective_entries if part.sight > Sight.NOTICE}
            # A child has no entry among these: the bot rolled it.
            for entry in [e for e in story.entries if e.id in counting and e.event.is_own_move]:
                for who in entry.event.subjects[:1]:
                    if who.owner not in (None, entry.actor) and who.id in action.subject_ids:
                        found.append((entry.actor, who))
        return [*dict.fromkeys(found)]

    @property
    def gauges_since_correction(self) -> list[tuple[Who, Gauge]]:
        """Just after a correction, the pools that were no longer as its card has them."""
        last = self.truth.story.entries[-1].event
        moved = last.since if isinstance(last, Corrected) and self.event_before_correction else ()
        known = [
            (w, g) for w, g in moved if self.can_see_share(w) and g.reserve not in self.veils(w)
        ]
        return [(who, self.redact_gauge(who, gauge)) for who, gauge in known]

    @cached_property
    def joined(self) -> list[Self]:
        return [self._on(action) for action in self.truth.story.joined]

    @property
    def awaited(self) -> list[Who]:
        return self.truth.table.still_in_play(self.truth.story.awaited)

    @property
    def is_roll_open(self) -> bool:
        return secrets.takes_more(self.truth.table, self.truth.action)

    @property
    def id(self) -> int:
        return self.truth.action.id

    @property
    def card_id(self) -> int:
        """The id of the action whose card this one is on, which may be itself."""
        return self.truth.story.root.id

    @property
    def revision(self) -> int:
        return self.truth.action.revision

    @property
    def secrecy(self) -> Secrecy:
        return self.truth.action.secrecy

    @property
    def is_undone(self) -> bool:
        return self.truth.action.is_undone

    @property
    def is_joined(self) -> bool:
        """Whether it joined another action's card."""
        return self.truth.action.parent is not None

    @property
    def is_in_group(self) -> bool:
        return self.truth.action.is_in_group

    @property
    def whole(self) -> Self:
        return self._on(self.truth.action.whole) if self.is_in_group else self

    @property
    def is_gm(self) -> bool:
        return self.truth.table.is_gm(self.viewer)

    @property
    def is_author(self) -> bool:
        """Or the GM, who may do whatever an author may."""
        return self.is_gm or (self.viewer is not None and self.viewer.id == self.made[0])

    def controls(self, who: Who) -> bool:
        return self.is_gm or (self.viewer is not None and self.viewer.id == who.owner)

    @property
    def made(self) -> tuple[int, int, int]:
        """By which member, when, and in which game session."""
        entry = self.truth.action.entry
        return entry.actor, entry.at, entry.session

    @property
    def channel(self) -> int:
        return self.truth.story.entries[0].place

    @property
    def rules(self) -> Rules:
        return self.truth.table.rules

    @property
    def place(self) -> tuple[int, str]:
        """The id and the name of its table."""
        return self.truth.table.id, self.truth.table.name

    def member_name(self, member_id: int | None) -> str | None:
        member = self.truth.table.member(member_id)
        return member.name if member else None

    def portrait(self, who: Who | None) -> str:
        character = self.truth.table.characters.get(who.id) if who else None
        return character.portrait if character else ""

    def users_to_notify(self, characters: Iterable[Who]) -> list[int]:
        """The user ids to notify for these characters: never the one who acted."""
        users = {member.id: member.user_id for member in self.truth.table.members.values()}
        users.pop(self.truth.story.entries[-1].actor, None)
        return [users[who.owner] for who in characters if who.owner in users]

    def can_see_name(self, who: Who) -> bool:
        return secrets.reads_name(self.truth.table, self.truth.action, self.viewer, who)

    def can_see_share(self, who: Who) -> bool:
        return secrets.reads_share(self.truth.table, self.truth.action, self.viewer, who)

    def can_see_sheet(self, who: Who) -> bool:
        return secrets.reads_sheet(self.truth.table, self.viewer, who)

    def veils(self, who: Who) -> Container[str]:
        table, story, _ = self.truth
        return secrets.veils_for(table, self.viewer, who, story.entries[-1].sequence)

    def can_see_total(self, who: Who, name: str) -> bool:
        """Whether the viewer may know what is left of a character's pool or stack."""
        return self.can_see_sheet(who) and key(name) not in self.veils(who)

    def redact_gauge(self, who: Who, gauge: Gauge) -> Gauge:
        return secrets.gauge_for(self.truth.table, self.viewer, who, gauge)

    def redact_roll(self, roll: Roll) -> Roll:
        """Without its difficulty, or its dice too, unless the viewer may know them."""
        if self.sees_everything:
            return roll
        return roll.untested() if self.sight > Sight.NOTICE else roll.untested().unthrown()


def _is_own(entry: Entry) -> bool:
    return all(who.owner == entry.actor for who in entry.event.subjects)
