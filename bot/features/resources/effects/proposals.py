"""The path from a roll to its consequences: an action proposes an effect, and someone applies it.

An attack, an explosion and the use of a thing are each a `Proposal`. A subclass says whom it has
reached and how hard. This module decides who may tap «Aplicar», applies the effect, and applies it
again after a correction. An application is an amendment, so it is undone apart from its action.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import ClassVar, Self

from bot.core.context import Attempt, Result
from bot.core.corrections import Correctable, Correction
from bot.core.events import Event
from bot.core.game_parts import Combat
from bot.core.games import game_of
from bot.core.journal import Action, Child, Joinable, Story
from bot.core.stored import Sheet
from bot.core.table import Character, Table, Who
from bot.core.view import Redactable, View
from bot.features.resources.effects.play import AppliedEffect, HasEffects, Hit, apply_to_all, drain
from mechanics.harm import Harm
from mechanics.refusal import Refusal

# The rolls on a proposal's card, such as saves: as play has them, or as a viewer sees them.
JoinedRolls = Iterable[Action | Child | View]


class Proposal(HasEffects, Joinable, Redactable, Correctable):
    """An action whose effect waits to be applied to each character that it has reached."""

    # Whether «todos» and «enemigos» are read as for an explosion.
    is_area: ClassVar[bool] = False

    # With its effect's dice already rolled.
    harm: Harm
    # Whether the table had «aplicar automático» when the action was made, and it holds for this.
    may_land: bool = False

    @property
    def attacker(self) -> Who | None:
        """Return who made it, and so is credited with whoever it brings down."""
        return None

    @property
    def aimed_at(self) -> Sequence[Who]:
        """Return all of its targets, reached or not."""
        raise NotImplementedError

    def with_applied(self, applied: tuple[AppliedEffect, ...]) -> Self:
        """Return it with a record of having been applied to some more of its targets."""
        raise NotImplementedError

    def reached(self, joined: JoinedRolls) -> list[Who]:
        """Return the targets that it would do something to, given the rolls on its card."""
        raise NotImplementedError

    def hit_on(self, target: Character) -> Hit:
        """Return how hard it hits a target that it has reached."""
        raise NotImplementedError

    def parts(self, targets: Sequence[Who], joined: JoinedRolls) -> Iterator["Part"]:
        """Yield what is applied to some targets, in order. A trap or a group has several parts."""
        yield self, targets

    def needs_gm(self, sheet: Sheet) -> bool:
        """Return whether only the GM may apply it, in a sheet's game."""
        return self.harm.needs_gm(sheet)

    def pending(self, joined: JoinedRolls = ()) -> list[Who]:
        """Return the targets that it has reached, and has yet to be applied to."""
        done = {applied.who.id for applied in self.applied}
        return [who for who in self.reached(joined) if who.id not in done]

    def is_left_to_gm(self, table: Table, story: Story) -> bool:
        return bool(self.pending(story.joined)) and self.needs_gm(game_of(table.rules).blank)

    def applies_itself(self, table: Table, target: Who) -> bool:
        """Return whether «aplicar automático» covers a target. It never covers a player's."""
        is_on = table.rules.applies_hits and self.may_land
        return is_on and target.owner is None and not self.harm.needs_gm(game_of(table.rules).blank)


class JointProposal(Proposal):
    """A proposal that the rolls on its card decide: an area's saves, a trap's or a group's."""

    # One for each hit that has landed, in order.
    applied: tuple[AppliedEffect, ...] = ()

    def with_applied(self, applied: tuple[AppliedEffect, ...]) -> Self:
        return replace(self, applied=self.applied + applied)

    def unapplied_characters(self, story: Story) -> list[Who]:
        return self.pending(story.joined)


# A proposal, and the targets that it is applied to.
Part = tuple[Proposal, Sequence[Who]]


class Applied(HasEffects, Correctable, kind="applied"):
    """The amendment that applies a proposal to some of its targets."""

    felt: tuple[AppliedEffect, ...]
    # Whether the bot did it by itself.
    is_unattended: bool = False

    @property
    def applied(self) -> tuple[AppliedEffect, ...]:
        return self.felt

    @property
    def is_automatic(self) -> bool:
        return self.is_unattended

    @property
    def is_additive(self) -> bool:
        return True

    def apply_to(self, event: Proposal) -> Event:
        return event.with_applied(self.felt)

    def rerun_with_correction(self, ctx: Attempt, correction: Correction) -> Result | None:
        """Apply it to the same targets or, if the correction replaced them all, to the new ones."""
        former = {applied.who.id for applied in self.felt}
        targets = pending_targets(ctx)
        if any(who.id in former for who in ctx.action.event_as(Proposal).aimed_at):
            targets = [who for who in targets if who.id in former]
        return apply_to_targets(ctx, targets) if targets else None


def apply_pending(ctx: Attempt, revision: int | None = None) -> Result:
    """Handle «Aplicar»: apply a proposal to each pending target that the actor answers for.

    `revision` is that of the card which was tapped, so that nobody applies what they have not seen.
    """
    event = ctx.action.event_as(Proposal)
    pending = pending_targets(ctx)
    if not pending:
        raise Refusal("already-applied" if event.applied else "button-stale")

    is_attacker = event.attacker and ctx.controls(event.attacker)
    targets = [
        who
        for who in ctx.table.still_in_play(pending)
        if ctx.controls(who) or (is_attacker and event.applies_itself(ctx.table, who))
    ]
    if not targets:
        # Each is another's or retired, and this refuses with whichever is true of the first.
        ctx.controlled_character(pending[0])
    if event.needs_gm(ctx.game.blank):
        ctx.require_gm()

    # Another's «Aplicar» changes nothing of what this card showed.
    unseen = [] if revision is None else ctx.action.amendments[revision:]
    if not all(isinstance(entry.event, Applied) for entry in unseen):
        raise Refusal("button-stale")
    return apply_to_targets(ctx, targets)


def pending_targets(ctx: Attempt) -> list[Who]:
    """Return the pending targets of the context's proposal that are still at the table."""
    # The rolls on a card bear on its own action, and not on one that joined it.
    joined = [] if ctx.action.parent else ctx.story.joined
    pending = ctx.action.event_as(Proposal).pending(joined)
    return [who for who in pending if who.id in ctx.table.characters]


def apply_to_targets(ctx: Attempt, targets: Sequence[Who], is_unattended: bool = False) -> Result:
    """Return the amendment that applies the context's proposal to some targets."""
    table = ctx.table
    felt: tuple[AppliedEffect, ...] = ()
    for part, reached in ctx.action.event_as(Proposal).parts(targets, ctx.story.joined):
        table, applied = apply_proposal(ctx.with_table(table), part, reached)
        felt += applied
    return Result(table, Applied(felt=felt, is_unattended=is_unattended), amends=ctx.action)


def apply_proposal(
    ctx: Attempt, event: Proposal, targets: Iterable[Who]
) -> tuple[Table, tuple[AppliedEffect, ...]]:
    """Apply a proposal to some targets. Return the new table and what it did to each."""
    hits = map(event.hit_on, ctx.table.existing_characters(targets))
    table, applied = apply_to_all(ctx, event.harm, hits)
    drainer = event.attacker and table.characters.get(event.attacker.id)
    # Whoever fell before a late «Aplicar» is not raised by it.
    if event.harm.drains and drainer and not drainer.sheet.is_down:
        table, applied = drain(table, drainer.who, applied)

    # Bringing a foe down may earn a free attack, as D6's Remate does.
    downed = sum(each.is_downed(ctx.game.blank.health_pool) for each in applied)
    attacker = event.attacker and table.characters.get(event.attacker.id)
    if downed and attacker and isinstance(ctx.game, Combat):
        credited = ctx.game.after_downing(ctx.with_table(table), attacker, downed)
        table = table.with_characters(credited)
    return table, applied
