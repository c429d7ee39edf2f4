"""The trace that an undo leaves."""

from collections.abc import Sequence

from bot.features.amendments.undo.play import Trace
from bot.ui.actions import action_label, member_name
from bot.ui.card import Button, Card, Menu, Option
from bot.ui.markup import channel_link, join, signed
from bot.ui.presses import Press
from bot.ui.words import say, score_label

# As much of a name as always fits in a button.
_SHARE_ROOM = 38


class Redo(Press, code="redo"):
    entry: int


class Undo(Press, code="undo"):
    """With no entry, a menu of them."""

    entry: int
    # The beginning of the name whose share is meant, if any.
    share: str = ""


class PublishTrace(Press, code="trace"):
    entry: int


def undo_question(latest: Sequence[tuple[str, int]], share: str, elsewhere: int) -> Card:
    (name, entry_id), share = latest[0], share[:_SHARE_ROOM]
    what = say("undo-share", name=share, action=name) if share else name
    others = [Option(name, str(entry_id)) for name, entry_id in latest[1:]]
    return Card(
        [
            say("undo-question"),
            what,
            say("undo-elsewhere", place=channel_link(elsewhere)) if elsewhere else None,
        ],
        [Button(say("undo-confirm"), Undo(entry_id, share), "danger")],
        [Menu(say("undo-another"), Undo(0, share), others)] if others else [],
    )


def trace_card(trace: Trace, entry_id: int) -> Card:
    # The rest of a summary would tell of other characters, or repeat what is being withdrawn.
    is_brief = trace.share or trace.view.event.is_prose
    what = action_label(trace.view, trace.amendment, lines=1 if is_brief else 3)
    if trace.share:
        what = say("undo-share", name=trace.share.name, action=what)
    refunds = [
        join(r.who.name, signed(r.points), score_label(r.reserve), by=" ") for r in trace.refunds
    ]
    title = say(
        "undo-redone" if trace.is_redo else "undo-done", by=member_name(trace.view, trace.by)
    )
    buttons = [] if trace.is_redo else [Button(say("undo-redo"), Redo(entry_id))]
    return Card([title, what, *refunds], buttons)
