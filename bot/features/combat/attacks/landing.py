"""«Aplicar»: what an attack proposed is done to its targets."""

from collections.abc import Iterable

from bot.core.context import Attempt, Result
from bot.core.corrections import Correction
from bot.core.events import Event
from bot.core.secrets import takes_more
from bot.core.table import Table
from bot.features.combat.attacks.events import Aimed, Target
from bot.features.combat.attacks.follow_ups import crediting
from bot.features.resources.effects.play import AppliedEffect, land
from mechanics.refusal import Refusal


class Applied(Event, kind="applied"):
    felt: tuple[AppliedEffect, ...]
    is_unattended: bool = False

    @property
    def is_automatic(self) -> bool:
        return self.is_unattended

    @property
    def is_additive(self) -> bool:
        return True

    def apply_to(self, event: Aimed) -> Event:
        return event.with_felt(self.felt)

    def rerun_with_correction(self, ctx: Attempt, correction: Correction) -> Result | None:
        """To the same targets or, if the attack now has none of them, to those that it has."""
        event, had = ctx.action.event_as(Aimed), {felt.who.id for felt in self.felt}
        is_moved = had.isdisjoint(each.who.id for each in event.targets)
        meant = [each for each in _open(ctx, event) if is_moved or each.who.id in had]
        return _applied(ctx, event, meant) if meant else None


def apply(ctx: Attempt, revision: int) -> Result:
    """To every target that it has hit and that the actor runs, or that needs nobody."""
    event = ctx.action.event_as(Aimed)
    waiting = _open(ctx, event)
    if not waiting:
        raise Refusal("already-applied" if event.is_applied else "button-stale")
    unaided = unattended(ctx, event) if event.who and ctx.controls(event.who) else []
    own = [each for each in waiting if ctx.controls(each.who) or each in unaided] or waiting
    if own[0] not in unaided:
        ctx.controlled_character(own[0].who)
    if event.harm.needs_gm:
        ctx.require_gm()
    # Another's «Aplicar» changes nothing of what this one was shown.
    if any(not isinstance(each.event, Applied) for each in ctx.action.amendments[revision:]):
        raise Refusal("button-stale")
    return _applied(ctx, event, own)


def unattended(ctx: Attempt, event: Aimed) -> list[Target]:
    """The NPCs that it has hit, where the table applies such hits without the GM."""
    if not (ctx.table.rules.applies_hits and event.may_land) or event.harm.needs_gm:
        return []
    return [each for each in event.proposed if each.who.owner is None]


def land_unattended(ctx: Attempt, is_over: bool) -> Result:
    """Once its attacker can add no more, or `is_over`. What somebody took back is left to them."""
    action, event = ctx.action, ctx.action.event
    was_applied = any(isinstance(each.event, Applied) for each in ctx.story.entries)
    if not isinstance(event, Aimed) or action.is_undone or was_applied:
        raise Refusal("nothing-changes")
    due = [each for each in _open(ctx, event) if each in unattended(ctx, event)]
    if not due or (not is_over and takes_more(ctx.table, action) and event.may_grow(ctx.table)):
        raise Refusal("nothing-changes")
    return _applied(ctx, event, due, is_unattended=True)


def _open(ctx: Attempt, event: Aimed) -> list[Target]:
    is_foiled = not ctx.action.parent and event.foiled_by(ctx.story.joined)
    return [] if is_foiled else [t for t in event.proposed if t.who.id in ctx.table.characters]


def _applied(
    ctx: Attempt, event: Aimed, targets: Iterable[Target], is_unattended: bool = False
) -> Result:
    table, felt = landed(ctx, event, targets)
    return Result(table, Applied(felt=felt, is_unattended=is_unattended), amends=ctx.action)


def landed(
    ctx: Attempt, event: Aimed, targets: Iterable[Target]
) -> tuple[Table, tuple[AppliedEffect, ...]]:
    table, felts = ctx.table, []
    for target in targets:
        table, felt = land(
            ctx.with_table(table), target.who.id, event.harm, event.amount(target), target.taken
        )
        felts.append(felt)
    return crediting(ctx.with_table(table), event.who, felts), tuple(felts)
