"""Finding the rolls in a text: between `[[ ]]`, or with `;` between them."""

import re
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from bot.text import spanish
from bot.text.comments import set_comment_apart
from bot.text.gear import Span
from bot.text.habits import translated
from bot.text.line import SPOILER, Line, blank_spoilers, fold, key
from bot.text.modifiers import either
from bot.text.phrase import PROSE, Phrase
from bot.text.spelling import nearest
from bot.text.terms import Kind, Lexicon, recognise, scan
from mechanics.dice.limits import MAX_LENGTH
from mechanics.dice.tokens import DICE_TERM
from mechanics.refusal import Refusal

MAX_ROLLS = 10
MAX_TEXT = MAX_ROLLS * MAX_LENGTH

INLINE = re.compile(r"\[\[([^\[\]\n](?:[^\[\]\n]|\[[^\[\]\n]*\])*)\]\]")
_CODE = re.compile(r"`[^`\n]*`")
_COMMAND = re.compile(r"\s*(/?)(tirar|chequeo|atacar|usar|ataco)(?:\s+|$)", re.IGNORECASE)
_AIMED = re.compile(r"^[^#]*\bobjetivo:", re.IGNORECASE)
_DEED = re.compile(
    rf" *(?:/|(?:{either(spanish.OPENING)}|(?:esquiv|apunt|recarg|cubr|compr)(?:o|ar|irme)"
    r"|horror)\b|.* (?:al?|contra) )"
)
# Enough to tell that there are too many rolls.
_MOST_BRACKETS = 5 * MAX_ROLLS
_THROWN = (Kind.DICE, Kind.MODE)


class Reader(NamedTuple):
    """What tells a roll from prose: every game's words, and one person's macros."""

    words: Lexicon
    macros: Collection[str] = ()

    def is_roll(self, text: str, must_lead: bool = False) -> bool:
        """Whether it says what is rolled. In a comment, the roll `must_lead` or be a whole test."""
        if (word := _COMMAND.match(text)) and (word[1] or not must_lead):
            return bool(word[1] or word[2].lower() in ("atacar", "ataco", "usar")) or self.is_roll(
                text[word.end() :]
            )
        try:
            phrase = _phrase(text, self.words)
        except Refusal:
            if SPOILER.search(text):
                return self.is_roll(SPOILER.sub(r"\1", text), must_lead)
            return re.search(DICE_TERM, text[:MAX_LENGTH].lower()) is not None
        return self._is_macro(phrase) or _has_subject(phrase, must_lead)

    def is_meant(self, text: str) -> bool:
        """Where a roll is expected, one that lacks its subject deserves an answer too."""
        if self.is_roll(text) or _AIMED.match(text) or re.match(r"(?i)\s*tabla\s+\S", text):
            return True
        with suppress(Refusal):
            terms = recognise(scan(Line.read(text)), self.words)
            numbered = [t for t in terms if t.kind in (Kind.DIFFICULTY, Kind.LUCK)]
            if any(re.search("[0-9]", term.code) for term in numbered):
                return True
            if len(terms) == 1 and terms[0].kind is Kind.WORD:
                return self._is_slip(terms[0].code)
            return [(term.kind, term.loose) for term in terms] == [(Kind.SCORE, False)]
        return False

    def is_deed(self, text: str) -> bool:
        """No roll, but meant to do something: `esquivar`, `pistola a Ramón`."""
        return _DEED.match(fold(text[:MAX_LENGTH])) is not None and not self.is_meant(text)

    def _is_slip(self, word: str) -> bool:
        scores = [name for name, each in self.words.meanings.items() if each.role == "attribute"]
        return len(word) > 4 and word not in spanish.EVERYDAY and bool(nearest(word, scores))

    def _is_macro(self, phrase: Phrase) -> bool:
        line = phrase.line
        names = [
            key(name) for name in self.macros if re.match(rf"{re.escape(key(name))}\b", line.body)
        ]
        return any(all(t.end <= len(name) for t in phrase.of(Kind.WORD)) for name in names)

    def inline(self, text: str) -> list[re.Match[str]]:
        """Brackets with no roll in them, as in `[[nota]]`, are prose."""
        found = islice(INLINE.finditer(text), _MOST_BRACKETS)
        shown = [each.span() for each in _CODE.finditer(text)]
        own = [each for each in found if not any(a < each.start() < b for a, b in shown)]
        return [each for each in own if self.is_meant(each[1]) or self.is_deed(each[1])]

    def covers_roll(self, text: str) -> bool:
        """What someone covers as a spoiler, they do not want on a card for all to read."""
        return bool(self.inline(" ".join(SPOILER.findall(text))))

    def spans(self, text: str) -> list[Span]:
        """Of each roll in a command's line. Empty if it is a single one."""
        if ";" not in text and "[[" not in text:
            return []
        if len(text) > MAX_TEXT:
            raise Refusal("line-too-long", limit=MAX_TEXT, length=len(text))
        if inline := self.inline(text):
            is_prose = not re.search(r"[0-9\[\]+*/]", INLINE.sub("", text))
            return [each.span(1) for each in inline] if inline[1:] and is_prose else []
        starts, separators = [0], re.finditer(";", blank_spoilers(text))
        for mark, after in pairwise([*islice(separators, _MOST_BRACKETS), None]):
            assert mark is not None
            before = text[starts[-1] : mark.start()]
            rest = text[mark.end() : after and after.start()]
            if self.is_roll(rest, must_lead="#" in before) and (starts[1:] or self.is_roll(before)):
                starts.append(mark.end())
        return (
            [(start, end - 1) for start, end in pairwise([*starts, len(text) + 1])]
            if starts[1:]
            else []
        )


# A message is asked several things in a row.
@lru_cache(maxsize=256)
def _phrase(text: str, words: Lexicon) -> Phrase:
    line = translated(Line.read(text))
    return set_comment_apart(line, recognise(scan(line), words))


def _has_subject(phrase: Phrase, must_lead: bool) -> bool:
    scores = phrase.answering("attribute")
    is_bare = {each.code for each in phrase.of(*PROSE)} <= {*spanish.NOISE, ".", "porfa"}
    has_bonus = [each.kind for each in phrase.terms[:3]] == [Kind.SCORE, Kind.SIGN, Kind.NUMBER]
    if scores and (is_bare or has_bonus or phrase.of(Kind.DIFFICULTY, Kind.LUCK)):
        return True
    short = [each for each in scores if each.end - each.start <= 3 and not each.loose]
    subjects = [*phrase.of(*_THROWN, Kind.REPEAT), *short]
    first = next((each for each in phrase.terms if each.kind is not Kind.BRACKET), None)
    # «Dos dados» is how a sentence may begin.
    notation = [each for each in subjects if "dado" not in phrase.text(each).lower()]
    return first in notation if must_lead else bool(subjects)


def split_command(text: str) -> tuple[str | None, str]:
    """The command that a text begins with, with its slash or without, and the rest."""
    if word := _COMMAND.match(text):
        return word[2].lower().replace("ataco", "atacar"), text[word.end() :]
    return "atacar" if _AIMED.search(text) else None, text.strip()


def check_count(count: int) -> None:
    if count > MAX_ROLLS:
        raise Refusal("rolls-limit", limit=MAX_ROLLS)
