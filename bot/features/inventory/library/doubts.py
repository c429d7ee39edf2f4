"""The question about an entry that is kept as typed, with a button that saves each answer."""

from hashlib import blake2s

from bot.core.context import Context
from bot.core.library import Definition
from bot.features.inventory.library.summaries import summary
from bot.reading.kept_entries import answers_for, only_the_name, reread
from bot.reading.shelves import game_for_shelf
from bot.ui.card import Button, Card
from bot.ui.markup import Markup, bold, brief, clip, escape, join
from bot.ui.presses import Press
from bot.ui.refusals import refusal_text
from bot.ui.words import say
from mechanics.dice.limits import MAX_LENGTH
from mechanics.refusal import Refusal


class Settle(Press, code="library-settle"):
    """A tap on an answer. Each field is a digest, so it saves just what its card showed."""

    kept: str
    answer: str


def question_card(ctx: Context, refusal: Refusal) -> Card:
    """Return the question for the GM. Anyone else is only told that it is hers to answer."""
    kept = ctx.table.library.get(str(refusal.facts["slot"]))
    if kept is None or not (ctx.is_gm and kept.is_kept):
        return Card([join("⚠️", refusal_text(refusal), by=" ")])
    try:
        reread(game_for_shelf(ctx.game, ctx.table.library, kept.shelf), kept, kept.wording)
        doubt = say("library-read-otherwise")
    except Refusal as problem:
        doubt = refusal_text(problem)

    lines = [
        say("library-question", name=kept.name),
        Markup(f"> {escape(clip(' '.join(kept.wording.split()), MAX_LENGTH))}"),
        doubt,
    ]
    buttons = []
    for number, answer in enumerate(_free_answers(ctx, kept), 1):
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
            for answer in _free_answers(ctx, kept):
                if _digest(answer) == press.answer:
                    return kept, answer
    raise Refusal("button-stale")


def _free_answers(ctx: Context, kept: Definition) -> list[Definition]:
    """Return the answers that replace no other entry."""
    library = ctx.table.library
    game = game_for_shelf(ctx.game, library, kept.shelf)
    answers = [each for each in answers_for(game, kept) if library.get(each.slot, kept) is kept]
    return answers or only_the_name(game, kept)


def _digest(entry: Definition) -> str:
    return blake2s(repr(entry).encode(), digest_size=8).hexdigest()
