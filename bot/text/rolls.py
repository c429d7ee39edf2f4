"""The one reader of a roll's line, whatever the command and the game."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import ClassVar, NamedTuple, Protocol

from bot.text.comments import check_asides, set_comment_apart
from bot.text.habits import check_habits, translated
from bot.text.line import Line
from bot.text.phrase import Phrase
from bot.text.spelling import check_numerals, check_spelling
from bot.text.terms import Kind, Lexicon, Term, recognise, scan
from mechanics.refusal import Refusal
from mechanics.rolls import BaseRoll, Intent, Stake
from mechanics.sheet import BaseSheet

_ROLLABLE = (Kind.DICE, Kind.SIGN, Kind.LUCK)
_OWN_WORDS = (Kind.SCORE, Kind.OPTION)


@dataclass(frozen=True, slots=True)
class Order:
    """A line once it is read: its intent, that intent planned, and what it puts into the roll."""

    phrase: Phrase
    intent: Intent
    roll: BaseRoll
    stake: Stake | None = None


# A line with each of its words settled, and what they ask for.
Reading = tuple[Phrase, Intent, Stake | None]


class Dialect(Protocol):
    """How one game, with one table's settings, reads a roll."""

    modes: ClassVar[Sequence[StrEnum]]

    def lexicon(self, sheet: BaseSheet | None) -> Lexicon: ...

    def read(self, phrase: Phrase, is_own_command: bool) -> Reading: ...

    def plan(self, intent: Intent, sheet: BaseSheet | None) -> BaseRoll: ...


class _Reader(NamedTuple):
    lexicon: Lexicon
    has_modes: bool
    is_own: bool


def read_roll(
    text: str,
    sheet: BaseSheet | None,
    own: Dialect,
    allowed: Sequence[Dialect],
    foreign: Lexicon,
) -> Order:
    """Reads a line in the first of the `allowed` games that knows the most of its words.

    `own` is the game of the command that was typed, and `foreign` holds every game's words.
    """
    readers = tuple([_Reader(g.lexicon(sheet), bool(g.modes), g is own) for g in allowed])
    chosen, phrase = _read(text, readers, foreign)
    phrase, intent, stake = allowed[chosen].read(phrase, allowed[chosen] is own)
    return Order(phrase, intent, allowed[chosen].plan(intent, sheet), stake)


# People roll the same few lines all night, and this much does not depend on their scores.
@lru_cache(maxsize=2048)
def _read(text: str, readers: tuple[_Reader, ...], foreign: Lexicon) -> tuple[int, Phrase]:
    line = translated(Line.read(text))
    if not line.body:
        raise Refusal("nothing-to-roll")
    check_habits(line)
    scanned = scan(line)
    phrases: list[Phrase] = []
    try:
        for each in readers:
            phrases.append(set_comment_apart(line, recognise(scanned, each.lexicon)))
    except Refusal:
        # What the first game understands is not in doubt for being strange to another.
        if not (phrases and _fluency(phrases[0])):
            raise
    with_modes = [
        at for at, own in enumerate(phrases) if readers[at].has_modes and own.of(Kind.MODE)
    ]
    eligible = with_modes or range(len(phrases))
    chosen = max(eligible, key=lambda at: _fluency(phrases[at]))
    # With no score named, `/chequeo 2d+1` is still its command's; any other line is the table's.
    if not _fluency(phrases[chosen]) and phrases[chosen].of(*_ROLLABLE):
        own = (at for at in eligible if readers[at].is_own and not readers[at].has_modes)
        chosen = next(own, chosen)
    check_asides(phrases[chosen])
    return chosen, _spelt_right(phrases[chosen], readers[chosen].lexicon, foreign)


def read_phrase(line: Line, terms: list[Term], lexicon: Lexicon, foreign: Lexicon) -> Phrase:
    return _spelt_right(set_comment_apart(line, terms), lexicon, foreign)


def _spelt_right(phrase: Phrase, lexicon: Lexicon, foreign: Lexicon) -> Phrase:
    check_numerals(phrase.line)
    dice = phrase.of(Kind.DICE)
    names_rules = phrase.of(Kind.SCORE, Kind.MODE, Kind.DIFFICULTY)
    is_game = bool(names_rules) or all(term.code.endswith("d") for term in dice)
    check_spelling(phrase, lexicon, foreign, is_game)
    return phrase


def _fluency(phrase: Phrase) -> int:
    return sum([1 if term.loose else 2 for term in phrase.of(*_OWN_WORDS)])
