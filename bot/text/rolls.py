"""The one reader of a roll's line, whatever the command and the game."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, ClassVar, NamedTuple, Protocol

from pydantic import Field

from bot.text.comments import set_comment_apart
from bot.text.habits import check_habits, translated
from bot.text.line import Line
from bot.text.phrase import Phrase
from bot.text.spelling import check_spelling
from bot.text.terms import Kind, Lexicon, Term, recognise, scan
from mechanics.d6.checks import D6Test
from mechanics.fantasia.checks import Check
from mechanics.refusal import Refusal
from mechanics.rolls import Stake
from mechanics.sheet import BaseSheet
from mechanics.sums import Sum

Roll = Annotated[D6Test | Check | Sum, Field(discriminator="kind")]

_ROLLABLE = (Kind.DICE, Kind.SIGN, Kind.LUCK)
_OWN_WORDS = (Kind.SCORE, Kind.OPTION)


@dataclass(frozen=True, slots=True)
class Order:
    """A roll, planned and not yet thrown, and what its line puts into it."""

    phrase: Phrase
    roll: Roll
    stake: Stake | None = None

    def scores_alone(self) -> str:
        """The line's scores and nothing else or, for plain dice, its dice."""
        scores = " + ".join(map(self.phrase.text, self.phrase.of(Kind.SCORE)))
        dice = " + ".join(map(self.phrase.text, self.phrase.of(Kind.DICE, Kind.MODE)))
        if isinstance(self.roll, Sum):
            return " + ".join(filter(None, (dice, scores)))
        return scores or dice or "2d"

    def restaked(self, text: str = "") -> str:
        """The line with another stake, or with none."""
        phrase, typed = self.phrase, self.phrase.line.typed
        for term in reversed([term for term in phrase.terms if term.role == "luck"]):
            link = phrase.before(term)
            start = link.start if link and link.kind in (Kind.SIGN, Kind.FILLER) else term.start
            typed, text = f"{typed[:start]} {text} {typed[term.end :]}", ""
        return " ".join(typed.split())


class Dialect(Protocol):
    """How one game, with one table's settings, reads a roll."""

    has_modes: ClassVar[bool]

    def lexicon(self, sheet: BaseSheet | None) -> Lexicon: ...

    def order(self, phrase: Phrase, sheet: BaseSheet | None, is_own_command: bool) -> Order: ...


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
    readers = tuple([_Reader(each.lexicon(sheet), each.has_modes, each is own) for each in allowed])
    chosen, phrase = _read(text, readers, foreign)
    return allowed[chosen].order(phrase, sheet, allowed[chosen] is own)


# People roll the same few lines all night, and this much does not depend on their scores.
@lru_cache(maxsize=2048)
def _read(text: str, readers: tuple[_Reader, ...], foreign: Lexicon) -> tuple[int, Phrase]:
    line = translated(Line.read(text))
    if not line.body:
        raise Refusal("nothing-to-roll")
    check_habits(line)
    scanned = scan(line)
    kinds = {term.kind for term in scanned}
    with_modes = [at for at, each in enumerate(readers) if each.has_modes and Kind.MODE in kinds]
    readings = {
        at: recognise(scanned, readers[at].lexicon) for at in with_modes or range(len(readers))
    }
    chosen = max(readings, key=lambda at: _fluency(readings[at]))
    # With no score named, `/chequeo 2d+1` is still its command's; any other line is the table's.
    if not _fluency(readings[chosen]) and not kinds.isdisjoint(_ROLLABLE):
        own = (at for at in readings if readers[at].is_own and not readers[at].has_modes)
        chosen = next(own, chosen)
    return chosen, read_phrase(line, readings[chosen], readers[chosen].lexicon, foreign)


def read_phrase(line: Line, terms: list[Term], lexicon: Lexicon, foreign: Lexicon) -> Phrase:
    phrase = set_comment_apart(line, terms)
    dice = phrase.of(Kind.DICE)
    names_rules = phrase.of(Kind.SCORE, Kind.MODE, Kind.DIFFICULTY)
    is_game = bool(names_rules) or all(term.code.endswith("d") for term in dice)
    check_spelling(phrase, lexicon, foreign, is_game)
    return phrase


def _fluency(terms: list[Term]) -> int:
    return sum([1 if term.loose else 2 for term in terms if term.kind in _OWN_WORDS])
