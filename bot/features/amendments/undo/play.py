"""Undoing an action, one amendment of it, or one character's share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.core import names
from bot.core.context import Attempt, Result
from bot.core.events import Refund, Secrecy, Undone
from bot.core.journal import Action, Entry, Story
from bot.core.secrets import Sight
from bot.core.table import Member, Table, Who
from bot.core.timeline import Blocked
from bot.core.view import View
from bot.features.table.tables.play import Founded
from bot.text.line import key
from mechanics.refusal import Refusal


def stands(entry: Entry, story: Story) -> bool:
    """Whether an entry is something done, and not undone, that `/deshacer` would offer."""
    action = story.action(entry.id)
    if isinstance(entry.event, Undone | Founded) or (
        _is_for_good(entry, action) and not entry.changes
    ):
        return False
    if action.secrecy is Secrecy.OWN or (action.is_in_group and entry is action.entry):
        return False
    return not action.is_undone and entry.id not in action.undone_entry_ids


def undo(ctx: Attempt, share: str | None = None) -> Result:
    ctx.require_gm()
    action, target = ctx.action, ctx.entry
    if action.secrecy is Secrecy.OWN:
        raise Refusal("no-such-action")
    if isinstance(target.event, Founded):
        raise Refusal("undo-founding")
    if share is not None or _is_for_good(target, action):
        target = action.entry
    _check_undoable(ctx.story, action, target)
    who = None if share is None else _share(action, share)
    event = Undone(target=target.id, share=who)
    result = Result(ctx.table, event, amends=action)
    assert ctx.timeline is not None
    table = ctx.timeline.rewritten(ctx.story, ctx.story.with_entry(ctx.entry_for(result)))
    event = replace(event, refunds=tuple(_refunds(ctx.table, table)))
    return replace(result, table=table, event=event)


def _is_for_good(entry: Entry, action: Action) -> bool:
    """A result that was disclosed stays seen, so that goes only with its whole action."""
    return bool(entry.event.new_secrecy) and not action.event.is_prose


def _check_undoable(story: Story, action: Action, target: Entry) -> None:
    is_redo = isinstance(target.event, Undone)
    if is_redo and target.id in action.undone_entry_ids:
        raise Refusal("already-redone")
    if target.id in action.undone_entry_ids or (action.is_orphan if is_redo else action.is_undone):
        raise Refusal("was-undone")
    if not any(each is target for each in story.entries):
        raise Refusal("undo-no-shares")
    check_unused(action)
    for other in reversed(story.joined) if action.parent and not action.is_in_group else ():
        # An answer neither goes nor comes back once its character has given another.
        is_replaced = other.subject_ids == action.subject_ids and other is not action
        if is_replaced and (action.is_undone or other.entry.sequence > action.entry.sequence):
            raise Blocked(other.id)
    for later in [] if target is action.entry else reversed(action.standing_amendments):
        if later.sequence > target.sequence and not _is_independent(later, target):
            raise Blocked(later.id)


def check_unused(action: Action) -> None:
    """An answer is fixed once its card has acted on its character, as when a blast is applied."""
    own = [("characters", str(id_)) for id_ in action.subject_ids]
    for later in action.parent.effective_entries if action.parent else []:
        is_later = later.sequence > action.entry.sequence and not isinstance(later.event, Undone)
        if (
            is_later
            and not later.event.new_secrecy
            and any(c.key[:2] in own for c in later.changes)
        ):
            raise Blocked(later.id)


def _is_independent(later: Entry, earlier: Entry) -> bool:
    if isinstance(later.event, Undone):
        # What was undone one after another comes back in the opposite order, but for shares.
        is_redo = isinstance(earlier.event, Undone) and not earlier.event.share
        return bool(later.event.share) or not is_redo
    if later.event.new_secrecy:
        return not later.changes
    return later.event.is_additive and earlier.event.is_additive


def _share(action: Action, name: str) -> Who | None:
    """The character whose share is meant; None if that share is the whole action."""
    subjects = action.event.subjects
    found = names.matching(subjects, name) if key(name) else []
    if len(found) != 1:
        raise Refusal("not-in-action", text=name, names=[who.name for who in subjects[:10]])
    return (
        found[0] if len(subjects) > 1 and action.event.without_share(found[0].id).subjects else None
    )


def _refunds(before: Table, after: Table) -> Iterator[Refund]:
    for character in after.all_characters:
        was = before.characters.get(character.id, character)
        for reserve in character.sheet.pool_specs if was is not character else ():
            is_moved = was.sheet.pools[reserve] != character.sheet.pools[reserve]
            if is_moved and (points := character.sheet.left(reserve) - was.sheet.left(reserve)):
                yield Refund(character.who, reserve, points)


@dataclass(frozen=True)
class Trace:
    """What a viewer is told of an undo: no more than they could see of what was undone."""

    by: int
    is_redo: bool
    view: View
    # The kind of what was undone, if it was an amendment.
    amendment: str | None
    share: Who | None
    refunds: Sequence[Refund]


def trace(table: Table, story: Story, entry: Entry, viewer: Member | None) -> Trace | None:
    undone = entry.event
    assert isinstance(undone, Undone)
    share, target = undone.share, story.entry(undone.target)
    view = View.at(table, story.before(entry), target.id, viewer)
    is_redo = isinstance(target.event, Undone)
    if isinstance(target.event, Undone):
        # A redo is told by what it brings back.
        share, target = target.event.share, story.entry(target.event.target)
        view = View.at(table, story, target.id, viewer)
    if view.sight is Sight.NOTHING or (share and not view.can_see_name(share)):
        return None
    sides = [View.at(table, each, target.id, viewer) for each in (story.before(entry), story)]
    was, now = ((each.event, each.secrecy) for each in sides)
    if target.amends and not share and was == now:
        # To this viewer the card reads the same with it as without it.
        return None
    # What a clock gives back tells how much was spent, perhaps in secret.
    parts = sides if view.is_joined else [*sides, *view.joined]
    shown = {w.id for p in parts for w in p.truth.action.event.subjects if p.can_see_share(w)}
    refunds = [
        refund
        for refund in undone.refunds
        if view.is_gm or (refund.who.id in shown and view.can_see_total(refund.who, refund.reserve))
    ]
    return Trace(entry.actor, is_redo, view, target.amendment_kind, share, refunds)
