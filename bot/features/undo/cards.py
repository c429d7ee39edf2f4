"""The trace that an undo leaves, and what each entry is called when offered for one."""

from dataclasses import dataclass, replace

from bot.core.journal import Entry, Story, Undone
from bot.core.secrets import Sight, sees_amendments
from bot.core.table import Member, Table
from bot.ui.actions import View, summary
from bot.ui.card import Button, Card
from bot.ui.markup import Markup, join, signed
from bot.ui.presses import Press
from bot.ui.words import knows, say, term


@dataclass(frozen=True)
class Redo(Press, code="redo"):
    entry: int


@dataclass(frozen=True)
class PublishTrace(Press, code="trace"):
    entry: int


def called(
    table: Table, story: Story, entry: Entry, viewer: Member | None, lines: int = 3
) -> Markup:
    """An action by its summary; an amendment, by what it did to that action."""
    told = summary(View(table, story, story.action(entry.id), viewer), lines)
    message = f"amendment-{entry.event.kind}"
    if entry.amends is None:
        return told
    return say(message if knows(message) else "amendment", action=told)


def trace(table: Table, story: Story, entry: Entry, viewer: Member | None) -> Card | None:
    """What a viewer is told of an undo: no more than they could see of what was undone."""
    undone = entry.event
    assert isinstance(undone, Undone)
    before = story.before(entry)
    target = before.entry(undone.target)
    view = View(table, before, before.action(target.id), viewer)
    is_redo = isinstance(target.event, Undone)
    if isinstance(target.event, Undone):
        # A redo is told by what it brings back.
        undone = replace(undone, share=target.event.share)
        target = before.entry(target.event.target)
        view = replace(view, story=story, action=story.action(target.id))
    if view.sight is Sight.NOTHING or (undone.share and not view.knows_of(undone.share)):
        return None
    if target.amends and not sees_amendments(table, view.action, viewer):
        return None
    # The rest of a summary would tell of other characters.
    what = called(table, view.story, target, viewer, lines=1 if undone.share else 3)
    if undone.share:
        what = say("undo-share", name=undone.share.name, action=what)
    # What a clock gives back tells how much was spent, perhaps in secret.
    actions = (view.action, *view.story.joined) if view.action.parent is None else (view.action,)
    shown = {w.id for a in actions for w in a.event.subjects if view.on(a).reads_numbers(w)}
    refunds = [
        join(refund.who.name, signed(refund.points), term(refund.reserve), by=" ")
        for refund in undone.refunds
        if table.is_gm(viewer) or (refund.who.id in shown and refund.who.owner)
    ]
    title = say("undo-redone" if is_redo else "undo-done", by=view.member_name(entry.actor))
    buttons = [] if is_redo else [Button(say("undo-redo"), Redo(entry.id))]
    return Card([title, what, *refunds], buttons)
