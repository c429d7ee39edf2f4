"""Undoing an action, one amendment of it, or one character's share.

Nothing is deleted. An undo is one more entry, an `Undone` that amends the action, and the table
becomes what `core/timeline.py` works out without the cancelled changes. A redo undoes that entry.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.core import names
from bot.core.context import Attempt, Result
from bot.core.events import IrreversibleEvent, ProseEvent, Refund, SharedEvent, Undone
from bot.core.journal import Action, Entry, Story
from bot.core.secrets import Sight, is_personal
from bot.core.table import Member, Table, Who
from bot.core.timeline import Blocked
from bot.core.view import View
from bot.features.resources.effects.proposals import Applied
from bot.text.line import key
from mechanics.refusal import Refusal


def can_be_undone(entry: Entry, story: Story) -> bool:
    """Return whether `/deshacer` offers an entry."""
    action = story.action(entry.id)
    if isinstance(entry.event, Undone | IrreversibleEvent) or is_personal(action.secrecy):
        return False
    if _is_lasting_reveal(entry, action) and not entry.changes:
        return False
    if action.is_in_group and entry is action.entry:
        return False
    return not action.is_undone and entry.id not in action.undone_entry_ids


def undo(ctx: Attempt, share: str | None = None) -> Result:
    """Undo the entry at hand or, given a character's name, only that share of its action."""
    ctx.require_gm()
    action, target = ctx.action, ctx.entry
    if is_personal(action.secrecy):
        raise Refusal("no-such-action")
    if isinstance(target.event, IrreversibleEvent):
        raise Refusal(target.event.undo_refusal)
    if share is not None or _is_lasting_reveal(target, action):
        target = action.entry
    _check_still_stands(ctx.story, action, target)
    _check_nothing_builds_on(ctx.story, action, target)

    event = Undone(target=target.id, share=None if share is None else _find_share(action, share))
    story = ctx.story.with_entry(ctx.entry_for(Result(ctx.table, event, amends=action)))
    assert ctx.timeline is not None
    table = ctx.timeline.table_after_rewriting(ctx.story, story)
    return Result(table, replace(event, refunds=tuple(_refunds(ctx.table, table))), amends=action)


def _is_lasting_reveal(entry: Entry, action: Action) -> bool:
    """Return whether an entry revealed a result. That stays seen, so only its action is undone."""
    return bool(entry.event.new_secrecy) and not isinstance(action.event, ProseEvent)


def _check_still_stands(story: Story, action: Action, target: Entry) -> None:
    """Refuse an entry that is already cancelled, or a roll that the bot made by itself."""
    is_redo = isinstance(target.event, Undone)
    if target.id in action.undone_entry_ids:
        raise Refusal("already-redone" if is_redo else "was-undone")
    if action.is_orphan or (action.is_undone and not is_redo):
        raise Refusal("was-undone")
    if target not in story.entries:
        raise Refusal("undo-no-shares")


def _check_nothing_builds_on(story: Story, action: Action, target: Entry) -> None:
    """Refuse an entry that a later one on its card depends on. The timeline finds any others."""
    check_answer_unused(action)
    if action.parent and not action.is_in_group:
        # An answer is neither undone nor redone once its character has given another.
        for other in reversed(story.joined):
            is_rival = other.subject_ids == action.subject_ids and other is not action
            if is_rival and (action.is_undone or other.entry.sequence > action.entry.sequence):
                raise Blocked(other.id)
    if target is not action.entry:
        for later in reversed(action.standing_amendments):
            if later.sequence > target.sequence and not _is_independent(later, target):
                raise Blocked(later.id)


def check_answer_unused(action: Action) -> None:
    """Refuse an answer whose card has since acted on its character, as a blast does on a save."""
    if action.parent is None:
        return
    for later in action.parent.effective_entries:
        is_later = later.sequence > action.entry.sequence
        is_move = not (isinstance(later.event, Undone) or later.event.new_secrecy)
        touches_it = any(change.character_id in action.subject_ids for change in later.changes)
        # A trap that was applied to one who passed changed nothing, and still rests on the roll.
        applied = later.event.felt if isinstance(later.event, Applied) else ()
        counts_it = any(each.who.id in action.subject_ids for each in applied)
        if is_later and is_move and (touches_it or counts_it):
            raise Blocked(later.id)


def _is_independent(later: Entry, earlier: Entry) -> bool:
    """Return whether an amendment may stay while an earlier one of its action is undone."""
    if isinstance(later.event, Undone):
        # Whole undos are redone in the opposite order. Those of shares are redone in any.
        is_redo = isinstance(earlier.event, Undone) and not earlier.event.share
        return bool(later.event.share) or not is_redo
    if later.event.new_secrecy:
        return not later.changes
    return later.event.is_additive and earlier.event.is_additive


def _find_share(action: Action, name: str) -> Who | None:
    """Return the character of an action that a name means, or None if it is the only one."""
    event = action.event
    found = names.matching(event.subjects, name) if key(name) else []
    if len(found) != 1:
        raise Refusal("not-in-action", text=name, names=[who.name for who in event.subjects[:10]])
    if len(event.subjects) == 1:
        return None
    if not isinstance(event, SharedEvent):
        raise Refusal("undo-no-shares")
    return found[0] if event.without_share(found[0].id).subjects else None


def _refunds(before: Table, after: Table) -> Iterator[Refund]:
    """Yield the points that an undo moved in each pool, other than by changing its size."""
    for character in after.all_characters:
        old, new = before.characters.get(character.id, character).sheet, character.sheet
        for pool in [each for each in new.pool_specs if each in old.pool_specs]:
            if old.pools[pool] != new.pools[pool] and (points := new.left(pool) - old.left(pool)):
                yield Refund(character.who, pool, points)


@dataclass(frozen=True)
class UndoNotice:
    """What a viewer is told of an undo, which is no more than they could see of the action."""

    actor: int
    is_redo: bool
    # The action, while it stood.
    view: View
    # The kind of what was undone, if it was an amendment.
    amendment: str | None
    share: Who | None
    refunds: Sequence[Refund]


def undo_notice(
    table: Table, story: Story, entry: Entry, viewer: Member | None
) -> UndoNotice | None:
    """Return what a viewer is told of an undo's entry, or None if they may learn nothing of it."""
    undone = entry.event
    assert isinstance(undone, Undone)
    before = View.at(table, story.before(entry), undone.target, viewer)
    after = View.at(table, story, undone.target, viewer)

    view, share, target = before, undone.share, story.entry(undone.target)
    if isinstance(target.event, Undone):
        # A redo is told by what it brings back.
        view, share, target = after, target.event.share, story.entry(target.event.target)
    if view.sight is Sight.NOTHING or (share and not view.can_see_name(share)):
        return None
    if target.amends and not share and _look_alike(before, after):
        return None

    # A refund tells how much was spent, perhaps in secret.
    parts = [before, after] if view.is_joined else [before, after, *view.joined]
    seen_ids = {
        who.id
        for part in parts
        for who in part.truth.action.event.subjects
        if part.can_see_share(who) and part.can_see_sheet(who)
    }
    refunds = [
        each
        for each in undone.refunds
        if view.is_gm or (each.who.id in seen_ids and not after.hides_pool(each.who, each.reserve))
    ]
    return UndoNotice(entry.actor, view is after, view, target.amendment_kind, share, refunds)


def _look_alike(one: View, other: View) -> bool:
    return one.event == other.event and one.is_public == other.is_public
