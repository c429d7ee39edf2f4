"""The question before an undo, and the notice after it."""

from collections.abc import Sequence

from bot.core.events import ProseEvent
from bot.features.amendments.undo.play import UndoNotice
from bot.ui.actions import action_label, member_name
from bot.ui.card import Button, Card, Menu, Option
from bot.ui.markup import channel_link, join, signed
from bot.ui.presses import Press
from bot.ui.words import say, score_label

# As much of a name as always fits in a button's id.
_SHARE_ROOM = 38


class Redo(Press, code="redo"):
    entry: int


class Undo(Press, code="undo"):
    """Undoes an entry. With 0 for that, it is a menu whose values are entries."""

    entry: int
    # The beginning of the name whose share is meant, if any.
    share: str = ""


class PublishTrace(Press, code="trace"):
    """Posts the notice of an undo, where the bot could not post it by itself."""

    entry: int


def undo_question(latest: Sequence[tuple[str, int]], share: str, elsewhere: int) -> Card:
    """Return the card that offers to undo the first of some labelled entries, or any other.

    `elsewhere` is the channel of that first one, or 0 if it is this one.
    """
    label, entry_id = latest[0]
    share = share[:_SHARE_ROOM]
    others = [Option(name, str(id_)) for name, id_ in latest[1:]]
    return Card(
        [
            say("undo-question"),
            say("undo-share", name=share, action=label) if share else label,
            say("undo-elsewhere", place=channel_link(elsewhere)) if elsewhere else None,
        ],
        [Button(say("undo-confirm"), Undo(entry_id, share), "danger")],
        [Menu(say("undo-another"), Undo(0, share), others)] if others else [],
    )


def undo_notice_card(notice: UndoNotice, entry_id: int) -> Card:
    """Return the card that says what an undo took back, with a button to redo it."""
    # The rest of a summary would tell of other characters, or repeat the words being withdrawn.
    is_brief = notice.share or isinstance(notice.view.event, ProseEvent)
    what = action_label(notice.view, notice.amendment, lines=1 if is_brief else 3)
    if notice.share:
        what = say("undo-share", name=notice.share.name, action=what)
    refunds = [
        join(refund.who.name, signed(refund.points), score_label(refund.reserve), by=" ")
        for refund in notice.refunds
    ]

    by = member_name(notice.view, notice.actor)
    title = say("undo-redone" if notice.is_redo else "undo-done", by=by)
    buttons = [] if notice.is_redo else [Button(say("undo-redo"), Redo(entry_id))]
    return Card([title, what, *refunds], buttons)
