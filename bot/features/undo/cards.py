"""The trace that an undo leaves."""

from bot.features.undo.play import Trace
from bot.ui.actions import called, member
from bot.ui.card import Button, Card
from bot.ui.markup import join, signed
from bot.ui.presses import Press
from bot.ui.words import say, term


class Redo(Press, code="redo"):
    entry: int


class PublishTrace(Press, code="trace"):
    entry: int


def trace_card(trace: Trace, entry_id: int) -> Card:
    # The rest of a summary would tell of other characters.
    what = called(trace.view, trace.amendment, lines=1 if trace.share else 3)
    if trace.share:
        what = say("undo-share", name=trace.share.name, action=what)
    refunds = [join(r.who.name, signed(r.points), term(r.reserve), by=" ") for r in trace.refunds]
    title = say("undo-redone" if trace.is_redo else "undo-done", by=member(trace.view, trace.by))
    buttons = [] if trace.is_redo else [Button(say("undo-redo"), Redo(entry_id))]
    return Card([title, what, *refunds], buttons)
