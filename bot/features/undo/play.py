"""Undoing an action, one amendment of it, or one character's share."""

from collections.abc import Iterator

from bot.core import names
from bot.core.changes import Change
from bot.core.context import Attempt, Result
from bot.core.journal import Action, Entry, Refund, Secrecy, Story, Undone
from bot.core.reversal import reverse
from bot.core.table import Table, Who
from bot.features.tables.play import Founded
from bot.text.line import key
from mechanics.refusal import Refusal


class AmendedSince(Refusal):
    """An amendment that a later one was built on."""

    def __init__(self, later: Entry) -> None:
        super().__init__("undo-blocked")
        self.later = later


def stands(entry: Entry, story: Story) -> bool:
    """Whether an entry is something done, and not undone, that `/deshacer` would offer."""
    action = story.action(entry.id)
    if isinstance(entry.event, Undone | Founded) or (entry.event.discloses and not entry.changes):
        return False
    if action.secrecy is Secrecy.OWN:
        return False
    return not action.is_undone and entry.id not in action.taken_back


def undo(ctx: Attempt, share: str | None = None) -> Result:
    ctx.require_gm()
    action, target = ctx.action, ctx.entry
    if action.secrecy is Secrecy.OWN:
        raise Refusal("no-such-action")
    if isinstance(target.event, Founded):
        raise Refusal("undo-founding")
    # What was disclosed stays seen, so it goes only with its whole action.
    if share is not None or target.event.discloses:
        target = action.entry
    _check_undoable(action, target)
    who = None if share is None else _share(action, share)
    is_whole = target is action.entry
    table = reverse(ctx.table, changes_of(ctx.story, action, who) if is_whole else target.changes)
    event = Undone(target=target.id, share=who, refunds=tuple(_refunds(ctx.table, table)))
    return Result(table, event, amends=action)


def _check_undoable(action: Action, target: Entry) -> None:
    is_redo = isinstance(target.event, Undone)
    if is_redo and target.id in action.taken_back:
        raise Refusal("already-redone")
    if target.id in action.taken_back or (action.is_orphan if is_redo else action.is_undone):
        raise Refusal("was-undone")
    check_unused(action)
    for later in [] if target is action.entry else reversed(action.standing):
        if later.sequence > target.sequence and not _is_independent(later, target):
            raise AmendedSince(later)


def check_unused(action: Action) -> None:
    """An answer is fixed once its card has acted on its character, as when a blast is applied."""
    own = [("characters", str(id_)) for id_ in action.subject_ids]
    for later in action.parent.standing if action.parent else []:
        is_later = later.sequence > action.entry.sequence and not isinstance(later.event, Undone)
        if is_later and not later.event.discloses and any(c.key[:2] in own for c in later.changes):
            raise AmendedSince(later)


def _is_independent(later: Entry, earlier: Entry) -> bool:
    if isinstance(later.event, Undone):
        return not later.event.share and not isinstance(earlier.event, Undone)
    if later.event.discloses:
        return not later.changes
    return later.event.is_additive and earlier.event.is_additive


def _share(action: Action, name: str) -> Who | None:
    """The character whose share is meant; None if that share is the whole action."""
    subjects = action.event.subjects
    found = names.matching(subjects, name) if key(name) else []
    if len(found) != 1:
        raise Refusal("not-in-action", text=name, names=[who.name for who in subjects[:10]])
    return found[0] if len(subjects) > 1 and action.event.without(found[0].id).subjects else None


def changes_of(story: Story, action: Action, who: Who | None = None) -> list[Change]:
    """What an action has changed, with its amendments and whatever joined its card."""
    actions = [action] if action.parent else story.actions.values()
    entries = [
        entry
        for each in actions
        if who is None or each is action or each.subject_ids == {who.id}
        for entry in each.in_effect
    ]
    return [
        change
        for entry in sorted(entries, key=lambda entry: entry.sequence)
        for change in entry.changes
        if who is None or change.key[:2] == ("characters", str(who.id))
    ]


def _refunds(before: Table, after: Table) -> Iterator[Refund]:
    for character in after.cast:
        was = before.characters.get(character.id, character)
        for reserve in character.sheet.RESERVES if was is not character else ():
            is_moved = was.sheet.pools[reserve] != character.sheet.pools[reserve]
            if is_moved and (points := character.sheet.left(reserve) - was.sheet.left(reserve)):
                yield Refund(character.who, reserve, points)
