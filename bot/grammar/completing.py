"""Suggest how a line may go on, and show how it is used, from the grammar's own declaration."""

from collections.abc import Iterator, Mapping, Sequence

from bot.grammar.covering import Scan
from bot.grammar.grammar import HOLE, Grammar, Slot
from bot.grammar.terms import Term
from bot.grammar.tokens import Line
from bot.grammar.vocabulary import Names
from bot.grammar.words import spellings
from bot.text.line import fold

# How many of a slot's codes its usage shows.
_SHOWN_CODES = 6


def completions(grammar: Grammar, text: str, names: Names) -> list[str]:
    """Return the lines that go on from what is typed: with a word finished, or with one more."""
    line = Line.of(text)
    if "#" in line.typed:
        return []
    scan, last = Scan(grammar, line, names), len(line.tokens)
    # Each place up to which the line is read, and the terms that it has by then.
    places: list[tuple[int, Sequence[Term]]] = [(0, ())]
    places += [(stretch.end, stretch.coverings[0]) for stretch in scan.stretches_from(0)]
    found = []
    for at, terms in reversed(places):
        head, begun = line.text(0, at), fold(line.text(at, last))
        if at == last and at and not text.endswith(" "):
            continue
        for slot in grammar.slots:
            if slot.is_offered and grammar.is_open(slot.name, terms):
                for form in _beginnings(grammar, slot, names, is_begun=bool(begun)):
                    if fold(form).startswith(begun) and fold(form) != begun:
                        found.append(f"{head} {form}".strip())
    return list(dict.fromkeys(found))


def _beginnings(grammar: Grammar, slot: Slot, names: Names, is_begun: bool) -> Iterator[str]:
    """Yield what each spelling of a slot says up to the first thing that must be typed."""
    for texts in slot.forms.values():
        for spelling in texts if is_begun else texts[:1]:
            text, *rest = HOLE.split(spelling)
            choices = grammar.holes[rest[0]].choices(names) if rest else None
            if choices is None:
                yield from filter(None, [text.strip()])
            else:
                yield from (text + name for name in choices.shown.values())


def usage(grammar: Grammar) -> Mapping[str, list[str]]:
    """Return, for each slot that a line may fill, its first spellings with their holes named."""
    placeholders = {hole: texts[0] for hole, texts in spellings("common.placeholders").items()}
    shown = {}
    for slot in grammar.slots:
        if slot.is_offered:
            firsts = [texts[0] for texts in slot.forms.values()][:_SHOWN_CODES]
            shown[slot.name] = [
                HOLE.sub(lambda hole: f"‹{placeholders.get(hole[1], '…')}›", text)
                for text in firsts
            ]
    return shown
