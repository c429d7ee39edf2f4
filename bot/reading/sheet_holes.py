"""The holes that the lines of sheets and settings need besides the usual ones."""

from functools import cache

from bot.grammar.grammar import Hole, Source
from bot.grammar.holes import HOLES, Found, Known, ListOf, Number, Passage, Words
from bot.grammar.new_names import NewName
from bot.grammar.tokens import NUMBER, WORD
from bot.grammar.vocabulary import Names
from bot.reading.states import MAX_SCORE
from bot.text.words import codes, spellings, word_set


class Label(NewName):
    """A new name in a list, such as a type of damage. A separator or a number ends it."""

    def read(self, source: Source, at: int) -> Found:
        tokens, found = source.line.tokens, super().read(source, at)
        if tokens[at].kind != WORD:
            return found
        for end in range(at, len(tokens)):
            is_separator = tokens[end].text in word_set("common.separators")
            if is_separator and end > at and found and found[-1][1] > end:
                return [(source.line.text(at, end), end)]
            if is_separator or tokens[end].kind == NUMBER:
                found = [each for each in found if each[1] <= end]
                break
        return found[-1:]


class Blank(Hole):
    """The colon of a key with nothing after it, or only a comma, as in `notas:`."""

    def read(self, source: Source, at: int) -> Found:
        texts = [token.text for token in source.line.tokens[at : at + 2]]
        return [("", at + 1)] if texts in ([":"], [":", ","]) else ()

    def write(self, value: str, names: Names, quoted: bool) -> str:
        return ":"


class SpeltCount(Number):
    """A count in words. Capitals make it part of a name: `dos goblins`, but `Dos Caras`."""

    def read(self, source: Source, at: int) -> Found:
        line = source.line
        if line.tokens[at].kind != WORD or line.text(at, min(at + 2, len(line.tokens))).istitle():
            return ()
        return super().read(source, at)

    def write(self, value: int, names: Names, quoted: bool) -> str:
        return spellings("common.numbers")[str(value)][0]


class PoolAfterNumber(Words):
    """The `pv` of `30 pv`. In `Goblin 2 pv8` it has a number of its own, and is a score."""

    def read(self, source: Source, at: int) -> Found:
        found = super().read(source, at)
        return () if found and source.forms_at(at) else found


class WholeList(ListOf):
    """A list that takes all that it can, so that none of its items is read as something else."""

    def read(self, source: Source, at: int) -> Found:
        found = super().read(source, at)
        last = max((end for _, end in found), default=0)
        return [each for each in found if each[1] == last]


@cache
def codes_of(sections: tuple[str, ...]) -> dict[str, str]:
    """Return the code of each spelling of several sections, in lower case and with no accents."""
    return {text: code for section in sections for text, code in codes(section).items()}


SHEET_HOLES: dict[str, Hole] = HOLES | {
    "value": Number(most=MAX_SCORE),
    "int": Number(may_be_signed=True, most=MAX_SCORE),
    "signed": Number(must_be_signed=True, most=MAX_SCORE),
    "spelt": SpeltCount(may_be_spelt=True, least=2),
    "label": Label(),
    "types": ListOf(Label()),
    "blank": Blank(),
    "passage": Passage(),
    "phrase": Passage(is_short=True),
    "npc": Known("library npc"),
}
