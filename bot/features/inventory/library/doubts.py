"""The question about an entry that is kept as typed, with a button that saves each answer."""

from hashlib import blake2s

from bot.core.context import Context
from bot.core.library import Definition
from bot.features.inventory.library.cards import summary
from bot.reading.kept_entries import answers_for, doubt_about, only_the_name
from bot.reading.shelves import game_for_shelf
from bot.ui.card import Button, Card
from bot.ui.markup import Markup, bold, brief, clip, escape, join
from bot.ui.presses import Press
from bot.ui.refusals import refusal_text
from bot.ui.words import say
from mechanics.dice.limits import MAX_LENGTH
from mechanics.refusal import Refusal


class Settle(Press, code="library-settle"):
    """Each is a digest, so that a tap saves just what its card showed, or nothing."""

    kept: str
    answer: str


def question_card(ctx: Context, refusal: Refusal) -> Card:
    """Return the question for the GM. Anyone else is only told that it is hers to answer."""
    kept = ctx.table.library.get(str(refusal.facts["slot"]))
    if kept is None or not (ctx.is_gm and kept.is_kept):
        return Card([join("⚠️", refusal_text(refusal), by=" ")])
    doubt = doubt_about(game_for_shelf(ctx.game, ctx.table.library, kept.shelf), kept)
    lines = [
        say("library-question", name=kept.name),
        Markup(f"> {escape(clip(' '.join(kept.wording.split()), MAX_LENGTH))}"),
        refusal_text(doubt) if doubt else say("library-read-otherwise"),
    ]
    buttons = []
    for number, answer in enumerate(_answers(ctx, kept), 1):
        meaning = brief(summary(answer, ctx.game), MAX_LENGTH)
        lines.append(Markup(f"{number}. {join(bold(answer.name), meaning)}"))
        label = say("library-answer", number=number)
        buttons.append(Button(label, Settle(_digest(kept), _digest(answer)), "primary"))
    return Card([*lines, say("library-or-save-again")], buttons)


def chosen(ctx: Context, press: Settle) -> tuple[Definition, Definition]:
    """Return the entry that a button is about, and the answer that it stands for."""
    ctx.require_gm()
    for kept in ctx.table.library.values():
        if kept.is_kept and _digest(kept) == press.kept:
            for answer in _answers(ctx, kept):
                if _digest(answer) == press.answer:
                    return kept, answer
    raise Refusal("button-stale")


def _answers(ctx: Context, kept: Definition) -> list[Definition]:
    """Return the answers that replace no other entry."""
    library = ctx.table.library
    game = game_for_shelf(ctx.game, library, kept.shelf)
    answers = [a for a in answers_for(game, kept) if library.get(a.slot, kept) is kept]
    return answers or only_the_name(game, kept)


def _digest(entry: Definition) -> str:
    return blake2s(repr(entry).encode(), digest_size=8).hexdigest()
