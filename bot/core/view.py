"""An action as one viewer may know it. Every card is drawn from a `View`, and from nothing else."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple, Self

from propcache.api import cached_property

from bot.core import secrets
from bot.core.context import Context
from bot.core.events import Corrected, Event, ProseEvent, SharedEvent, Undone
from bot.core.games import game_of
from bot.core.journal import Action, Entry, Story
from bot.core.secrets import Sight
from bot.core.stored import Roll, Rules
from bot.core.table import Member, Table, Who
from mechanics.frozen import frozen
from mechanics.pools import Gauge


class Redactable(Event):
    """An event of which a viewer may see only a part. Any other is seen whole or not at all."""

    def redacted_for(self, view: "View") -> Self:
        """Return the event without whatever the viewer may not know."""
        raise NotImplementedError


class Truth(NamedTuple):
    """All that there is to know of an action, with no secret left out."""

    table: Table
    story: Story
    action: Action


@frozen()
class View:
    """An action as one viewer may know it."""

    # Only use cases may read this. Cards, cogs and the gateway go by the members below.
    truth: Truth
    # None is the whole table.
    viewer: Member | None
    # The id of the one character whose share is wanted, as in that character's history.
    focus: int | None = None

    @classmethod
    def of(cls, ctx: Context, viewer: Member | None) -> Self:
        """Return a view of the context's action or, for the whole table, of its whole card."""
        return cls(Truth(ctx.table, ctx.story, ctx.action if viewer else ctx.story.root), viewer)

    @classmethod
    def at(cls, table: Table, story: Story, entry_id: int, viewer: Member | None) -> Self:
        """Return a view of the action that an entry began or amended."""
        return cls(Truth(table, story, story.action(entry_id)), viewer)

    def _of_action(self, action: Action) -> Self:
        return type(self)(
            Truth(self.truth.table, self.truth.story, action), self.viewer, self.focus
        )

    # What happened, as far as the viewer may know.

    @cached_property
    def event(self) -> Event:
        """The action's event as it now stands, redacted for the viewer."""
        event = self.truth.action.event
        if isinstance(event, Redactable):
            event = event.redacted_for(self)
        else:
            assert self.sees_everything, event.kind
        if self.is_undone and isinstance(event, ProseEvent) and not self.is_author:
            event = replace(event, prose="")
        has_focus = self.focus and self.focus in self.truth.action.subject_ids
        if has_focus and isinstance(event, SharedEvent):
            event = event.with_shares_of(lambda who: who.id == self.focus)
        return event

    @property
    def is_focus_hidden(self) -> bool:
        """Whether the character in focus took part, and the viewer may not know that."""
        actual = [who.id for who in self.truth.action.event.history_characters]
        visible = [who.id for who in self.event.history_characters]
        return self.focus in actual and self.focus not in visible

    @property
    def event_before_correction(self) -> Event | None:
        """The event before its latest correction, if the viewer could tell the two apart."""
        before = self.truth.action.before_last_correction
        if before is None:
            return None
        event = self._of_action(before).event
        return None if event == self.event else event

    @property
    def gauges_since_correction(self) -> list[tuple[Who, Gauge]]:
        """Just after a correction, the pools that are no longer as its card shows them."""
        last = self.truth.story.entries[-1].event
        if not (isinstance(last, Corrected) and self.event_before_correction):
            return []
        return [
            (who, self.redact_gauge(who, gauge))
            for who, gauge in last.since
            if self.can_see_share(who) and not self.hides_pool(who, gauge.reserve)
        ]

    @property
    def undone_shares(self) -> list[Who]:
        """The characters whose share was undone."""
        events = [entry.event for entry in self.truth.action.effective_entries]
        shares = [each.share for each in events if isinstance(each, Undone) and each.share]
        return [who for who in shares if self.can_see_name(who)]

    @property
    def proxies(self) -> list[tuple[int, Who]]:
        """Each member who acted on the card for another's character, with that character."""
        found = []
        for entry in self.truth.story.entries:
            for who in entry.event.subjects[:1]:
                is_proxy = entry.event.is_own_move and who.owner not in (None, entry.actor)
                if is_proxy and self._shows_move(entry, who):
                    found.append((entry.actor, who))
        return list(dict.fromkeys(found))

    def _shows_move(self, entry: Entry, who: Who) -> bool:
        """Return whether an entry still counts for a character, in what this view shows."""
        action = self.truth.story.action(entry.id)
        is_shown = action.id == self.id or not (self.is_joined or action.is_undone)
        counts = entry.id in [each.id for each in action.effective_entries]
        is_seen = self._of_action(action).sight > Sight.NOTICE
        return is_shown and counts and is_seen and who.id in action.subject_ids

    @cached_property
    def joined(self) -> list[Self]:
        """A view of each action that joined the card."""
        return [self._of_action(action) for action in self.truth.story.joined]

    @property
    def whole(self) -> Self:
        """A view of the group of rolls that the action is in, or else this view."""
        return self._of_action(self.truth.action.whole) if self.is_in_group else self

    @property
    def awaited(self) -> list[Who]:
        """The characters in play whose move the card is waiting for."""
        return self.truth.table.still_in_play(self.truth.story.awaited)

    @property
    def pending(self) -> list[Who]:
        """The characters in play for which anything is still to be done on the card."""
        return self.truth.table.still_in_play(self.truth.story.pending)

    # What the viewer may see. `secrets.py` decides each of these.

    @cached_property
    def sight(self) -> Sight:
        return secrets.sight(self.truth.table, self.truth.action, self.viewer)

    @property
    def sees_everything(self) -> bool:
        return self.sight is Sight.FULL

    @property
    def is_public(self) -> bool:
        """Whether the whole table sees all of the action."""
        return secrets.is_public(self.truth.action.secrecy)

    @property
    def is_confided(self) -> bool:
        """Whether the action is between the GM and some players, and unknown to the rest."""
        return secrets.is_confided(self.truth.action.secrecy)

    @property
    def public(self) -> Self:
        """The whole table's view of the same action."""
        return type(self)(self.truth, None, self.focus)

    def can_see_name(self, who: Who) -> bool:
        return secrets.can_see_name(self.truth.table, self.truth.action, self.viewer, who)

    def can_see_share(self, who: Who) -> bool:
        return secrets.can_see_share(self.truth.table, self.truth.action, self.viewer, who)

    def can_see_sheet(self, who: Who) -> bool:
        return secrets.can_see_sheet(self.truth.table, self.viewer, who)

    def hides_totals(self, who: Who) -> bool:
        """Return whether the table's setting hides a character's stacks and discreet pools."""
        return secrets.hides_totals(self.truth.table, self.truth.story, self.viewer, who)

    def hides_pool(self, who: Who, pool: str) -> bool:
        """Return whether the table's setting hides what is left of one pool of a character's."""
        if not self.hides_totals(who):
            return False
        # A table's own rules may have lost the pool since.
        spec = game_of(self.rules).blank.pool_specs.get(pool)
        return spec is not None and spec.is_discreet

    def redact_gauge(self, who: Who, gauge: Gauge) -> Gauge:
        return secrets.redact_gauge(self.truth.table, self.viewer, who, gauge)

    def redact_roll(self, roll: Roll) -> Roll:
        """Return a roll without its difficulty, or its dice too, unless the viewer sees them."""
        if self.sees_everything:
            return roll
        return roll.untested() if self.sight > Sight.NOTICE else roll.untested().unthrown()

    # The viewer.

    @property
    def is_gm(self) -> bool:
        return self.truth.table.is_gm(self.viewer)

    @property
    def is_author(self) -> bool:
        """Whether the viewer did the action, or is a GM, who may do whatever its author may."""
        return self.is_gm or (self.viewer is not None and self.viewer.id == self.author_id)

    def controls(self, who: Who) -> bool:
        """Return whether the viewer is a character's player, or a GM."""
        return self.is_gm or (self.viewer is not None and self.viewer.id == who.owner)

    # Facts that are no secret from anyone who may see that the action happened.

    @property
    def id(self) -> int:
        return self.truth.action.id

    @property
    def card_id(self) -> int:
        """The id of the action that began the card, which may be this one."""
        return self.truth.story.root.id

    @property
    def revision(self) -> int:
        return self.truth.action.revision

    @property
    def is_undone(self) -> bool:
        return self.truth.action.is_undone

    @property
    def is_roll_open(self) -> bool:
        return self.truth.action.is_roll_open(self.truth.table)

    @property
    def is_joined(self) -> bool:
        """Whether the action joined another's card."""
        return self.truth.action.parent is not None

    @property
    def is_in_group(self) -> bool:
        return self.truth.action.is_in_group

    @property
    def is_new_card(self) -> bool:
        """Whether nothing has been added to the card since its first entry."""
        return len(self.truth.story.entries) == 1

    @property
    def has_second_message(self) -> bool:
        """Whether a message apart from the card shows some of it, as a post's words may be."""
        return self.truth.story.board is not None

    @property
    def author_id(self) -> int:
        return self.truth.action.entry.actor

    @property
    def created_at(self) -> int:
        """When the action was done, in Unix seconds."""
        return self.truth.action.entry.at

    @property
    def session(self) -> int:
        return self.truth.action.entry.session

    @property
    def channel(self) -> int:
        """The channel or thread in which the card began."""
        return self.truth.story.entries[0].place

    @property
    def rules(self) -> Rules:
        return self.truth.table.rules

    @property
    def table_id(self) -> int:
        return self.truth.table.id

    @property
    def table_name(self) -> str:
        return self.truth.table.name

    def member_name(self, member_id: int | None) -> str | None:
        member = self.truth.table.member(member_id)
        return member.name if member else None

    def portrait(self, who: Who | None) -> str:
        character = self.truth.table.characters.get(who.id) if who else None
        return character.portrait if character else ""

    def gms_to_notify(self) -> list[int]:
        """Return the Discord ids of the table's GMs."""
        table = self.truth.table
        return [member.user_id for member in map(table.member, table.gms) if member]

    def users_to_notify(self, characters: Iterable[Who]) -> list[int]:
        """Return the Discord ids of these characters' players, except whoever acted last."""
        last_actor = self.truth.story.entries[-1].actor
        members = [self.truth.table.member(who.owner) for who in characters]
        return [member.user_id for member in members if member and member.id != last_actor]
