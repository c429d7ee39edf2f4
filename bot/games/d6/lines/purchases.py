"""Reading a purchase: `escopeta dif 6`. It is always a test of SOC and REC."""

import re
from dataclasses import replace

from bot.games.d6.lines import words
from bot.games.d6.lines.rolls import read_difficulty, read_fortune, read_mode, refuse_luck
from bot.text.line import Line
from bot.text.rolls import Dialect, Order, read_phrase
from bot.text.terms import Kind, Lexicon, Term, recognise, scan
from mechanics.d6.scores import FUNDS
from mechanics.refusal import Refusal
from mechanics.rolls import Intent
from mechanics.sheet import BaseSheet

_SCORES = ("soc", FUNDS)
# As in `balas x10`, where it is part of what is bought.
_COUNT = re.compile(r"(?<!\S)[x×][0-9]+(?!\S)")
# Any other score's name is part of what is bought, as in `botas de combate`.
_LEXICON = Lexicon(
    {
        name: meaning
        for name, meaning in words.lexicon(()).meanings.items()
        if name in _SCORES or meaning.kind in (Kind.OPTION, Kind.DIFFICULTY)
    }
)


def _terms(line: Line) -> list[Term]:
    counts = [Term(Kind.WORD, *found.span(), found[0]) for found in _COUNT.finditer(line.body)]
    scanned = scan(replace(line, body=_COUNT.sub(lambda found: " " * len(found[0]), line.body)))
    return recognise(sorted([*scanned, *counts], key=lambda term: term.start), _LEXICON)


def commented(line: Line) -> Line:
    """In `escopeta dif 5 por si acaso`, what follows the difficulty is no part of the thing."""
    terms = _terms(line)
    end = next((each.end for each in terms if each.kind is Kind.DIFFICULTY and each.number), 0)
    said = [term for term in terms if term.kind is Kind.WORD]
    later = [term for term in said if term.start >= end]
    if not later or later == said:
        return line
    first = later[0]
    if _COUNT.fullmatch(first.code):
        return commented(Line.read(f"{first.code} {line.swap(first.start, first.end)}"))
    return Line.read(line.commenting(first.start, later[-1].end))


def read_purchase(text: str, game: Dialect, sheet: BaseSheet) -> Order:
    line = Line.read(text)
    phrase = read_phrase(line, _terms(line), _LEXICON, Lexicon({}))
    refuse_luck(phrase)
    difficulty = read_difficulty(phrase)
    if difficulty is None:
        raise Refusal("purchase-needs-difficulty")
    intent = Intent(game="d6", scores=_SCORES, mode=read_mode(phrase) or "", is_purchase=True)
    intent = replace(intent, bonus=phrase.bonus(), difficulty=difficulty)
    return Order(phrase, intent, game.plan(intent, sheet), read_fortune(phrase))


def is_only_terms(line: Line) -> bool:
    """Whether it says nothing more of what is bought."""
    return not any(term.kind is Kind.WORD for term in _terms(line))
