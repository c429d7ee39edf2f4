"""Tell rolls from prose, and find them in a text: between `[[ ]]`, or with `;` between them."""

import re
from collections.abc import Collection
from enum import IntEnum
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from bot.core.registry import System
from bot.core.stored import Rules
from bot.grammar.reader import Match, best_match
from bot.grammar.spelling import known_words, near_spellings
from bot.grammar.terms import Term
from bot.grammar.tokens import WORD, Line, Span, has_dice
from bot.grammar.vocabulary import listed_words
from bot.reading.macros import ABBREVIATION_LENGTH, macro_vocabulary
from bot.reading.rolls import SCORE_SLOTS, Setting, dialect, roll_grammars
from bot.reading.secrecy import prose_line
from bot.reading.table_rolls import starts_table
from bot.text.line import SPOILER, blank_spoilers, fold
from bot.text.words import codes, word_set
from mechanics.dice.limits import MAX_LENGTH
from mechanics.refusal import Refusal

MAX_ROLLS = 10
MAX_TEXT = MAX_ROLLS * MAX_LENGTH
ATTACKS = ("atacar", "usar")

# Double brackets, which may hold a label in single ones: `[[2d6[fuego]]]`.
INLINE = re.compile(r"\[\[([^\[\]\n](?:[^\[\]\n]|\[[^\[\]\n]*\])*)\]\]")
# Enough to tell that there are too many rolls.
_MOST_CANDIDATES = 5 * MAX_ROLLS
# A shorter word in brackets is more often a name, such as `[[Mara]]`, than a slip.
_SHORTEST_SLIP = 5
_EVERY_BOOK = Setting(System.D6)


class Likeness(IntEnum):
    """How much a text looks like a roll."""

    # `Batalla de Midgar`
    PROSE = 0
    # `Magia negra`: it opens with a score's name, which makes it a roll only if said to the bot.
    POSSIBLE = 1
    # `esquivar`: it means to act, but is no roll.
    DEED = 2
    # `mne gd9`: it has a roll's notation, but does not say what is rolled.
    GARBLED = 3
    # `salto agi gd9`, `si acierto son 2d6`: a roll, wherever one is expected.
    LIKELY = 4
    # `agilidad`, `2d6 al orco`: a roll, even in the middle of a conversation.
    PLAIN = 5


class RollFinder(NamedTuple):
    """Tells rolls from prose by every game's words, and by the names of one person's macros."""

    macros: Collection[str] = ()
    # The rules of the table that the text is written at, if it is known.
    rules: Rules | None = None

    def _setting(self) -> Setting:
        """Return where to look for rolls: in every book, or else in the table's own game alone."""
        if self.rules is None or dialect(self.rules.kind).admits_other_games:
            return _EVERY_BOOK
        return Setting.at(self.rules)

    def likeness(self, text: str) -> Likeness:
        """Return how much a text looks like a roll. Whether it is a sound one is not judged."""
        match = _match_any_roll(text.strip().rstrip(".?"), self._setting())
        line = match.line
        if not line.tokens:
            return Likeness.PROSE
        has_notation = any(_is_notation(line, term) for term in match.terms)

        # Where the roll and the macro that open the text end, or 0.
        roll_end = match.end if match.whole and match.start == 0 else 0
        macro = macro_vocabulary(self.macros).find(line.tokens, 0)
        macro_end = macro[0][1] if macro else 0
        end = max(roll_end, macro_end)
        if end == len(line.tokens) or (end and has_notation):
            return Likeness.PLAIN

        is_command = split_command(text)[0] or (starts_table(text) and len(line.tokens) > 1)
        # As in `tiro espíritu para convencerlo`.
        is_announced = roll_end and match.terms[0].start > 0 and line.tokens[0].kind == WORD
        if macro_end or is_command or is_announced or has_dice(text.partition("#")[0]):
            return Likeness.LIKELY
        if has_notation:
            return Likeness.LIKELY if match.whole else Likeness.GARBLED

        is_aimed = any(token.text in word_set("post.aiming") for token in line.tokens[1:-1])
        if is_aimed or listed_words("post.deeds").find(line.tokens, 0):
            return Likeness.DEED
        # «Fue genial» and «¡Suerte!» begin with a score only by chance.
        return Likeness.POSSIBLE if roll_end and not line.is_everyday(0, 1) else Likeness.PROSE

    def inline(self, text: str) -> list[Span]:
        """Return the span of each roll or deed in brackets. Others, as `[[nota]]`, are prose."""
        spans = []
        for found in islice(INLINE.finditer(text), _MOST_CANDIDATES):
            line_start = text.rfind("\n", 0, found.start()) + 1
            is_code = text.count("`", line_start, found.start()) % 2 and "`" in text[found.end() :]
            if is_code:
                continue
            if self.likeness(found[1]) >= Likeness.DEED or self._is_misspelt_score(found[1]):
                spans.append(found.span(1))
        return spans

    def _is_misspelt_score(self, text: str) -> bool:
        """Return whether a text is one word, a slip away from a score's name: `fuersa`."""
        word, setting = fold(text.strip()), self._setting()
        if not word.isalpha() or len(word) < _SHORTEST_SLIP or word in word_set("common.ordinary"):
            return False
        known = {w for each in roll_grammars(setting) for w in known_words(each, setting.names)}
        if word in known:
            return False
        matches = [_match_any_roll(near, setting) for near in near_spellings(word, known)]
        return any(term.slot in SCORE_SLOTS for match in matches for term in match.terms)

    def covers_roll(self, text: str) -> bool:
        """Return whether a spoiler covers a roll, which then has no place on a public card."""
        return bool(self.inline(" ".join(SPOILER.findall(text))))

    def spans(self, text: str) -> list[Span]:
        """Return the span of each roll in a command's line. A plain, single roll has none.

        In `agi # corro; salto; men gd7`, they are those of `agi # corro; salto` and `men gd7`.
        """
        if ";" not in text and "[[" not in text:
            return []
        if len(text) > MAX_TEXT:
            raise Refusal("line-too-long", limit=MAX_TEXT, length=len(text))
        if inline := self.inline(text):
            return inline

        semicolons = [at for at, each in enumerate(blank_spoilers(text)) if each == ";"]
        spans, start = [], 0
        for at, end in pairwise([*semicolons[:_MOST_CANDIDATES], len(text)]):
            before, after = text[start:at], text[at + 1 : end]
            # In a comment, the semicolon may as well be that sentence's.
            needed = Likeness.PLAIN if "#" in before else Likeness.LIKELY
            # `before` grows with each semicolon that parts nothing, so it is read last.
            if self.likeness(after) >= needed and self.likeness(before) >= Likeness.LIKELY:
                spans.append((start, at))
                start = at + 1
        return [*spans, (start, len(text))] if spans else []


def split_command(text: str) -> tuple[str | None, str]:
    """Return the command that a text begins with, and the rest: `ataco con piro` is an `atacar`."""
    word, *rest = text.split(maxsplit=1) or [""]
    if command := codes("post.commands").get(fold(word).removeprefix("/")):
        return command, "".join(rest).strip()
    is_aimed = "objetivo:" in text.partition("#")[0].lower()
    return "atacar" if is_aimed else None, text.strip()


# The same text is judged several times on its way to being rolled.
@lru_cache(maxsize=256)
def _match_any_roll(text: str, setting: Setting) -> Match:
    try:
        return best_match(prose_line(text), *roll_grammars(setting), names=setting.names)
    except Refusal:
        return _match_any_roll("", setting)


def _is_notation(line: Line, term: Term) -> bool:
    """Return whether a term is written as no sentence would write it: `agi`, `2d6`, `gd9`, `+2`."""
    text = line.text(*term.span)
    is_abbreviation = term.slot in SCORE_SLOTS and len(text) <= ABBREVIATION_LENGTH
    return (is_abbreviation or any(map(str.isdigit, text))) and not line.is_everyday(*term.span)
