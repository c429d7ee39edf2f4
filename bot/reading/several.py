"""Find the rolls in a text: between `[[ ]]`, or with `;` between them."""

import re
from collections.abc import Collection
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from bot.core.registry import System
from bot.grammar.comments import is_everyday, unread_runs
from bot.grammar.reader import Match, best_match
from bot.grammar.terms import Term
from bot.grammar.tokens import WORD, Line, Span, has_dice
from bot.grammar.vocabulary import listed_words
from bot.reading.macros import macro_names
from bot.reading.rolls import SCORE_SLOTS, Setting, is_spelt_out, roll_grammars
from bot.reading.secrecy import beginning
from bot.reading.table_rolls import starts_table
from bot.text.line import SPOILER, blank_spoilers, fold
from bot.text.words import codes, word_set
from mechanics.dice.limits import MAX_LENGTH
from mechanics.refusal import Refusal

MAX_ROLLS = 10
MAX_TEXT = MAX_ROLLS * MAX_LENGTH
ATTACKS = ("atacar", "usar")

INLINE = re.compile(r"\[\[([^\[\]\n](?:[^\[\]\n]|\[[^\[\]\n]*\])*)\]\]")
# Enough to tell that there are too many rolls.
_MOST_BRACKETS = 5 * MAX_ROLLS


class RollFinder(NamedTuple):
    """What tells a roll from prose: every game's words, and one person's macros."""

    macros: Collection[str] = ()

    def is_roll(self, text: str) -> bool:
        """Say whether a text says what is rolled, anywhere in it."""
        command, rest = _leading_command(text)
        if command in ATTACKS or self.opens_with_roll(text):
            return True
        match = _match(rest)
        is_named = match.whole and any(_is_notation(match, term) for term in match.terms)
        return bool(is_named) or has_dice(rest.partition("#")[0]) or self._is_macro(rest)

    def opens_with_roll(self, text: str) -> bool:
        """Say whether a text is all a roll, begins as only a roll does, or has its difficulty."""
        is_command = text.lstrip().startswith("/") and _leading_command(text)[0]
        if is_command or self._is_macro(text):
            return True
        match = _match(text)
        if not (match.whole and match.terms):
            return False
        scan, first = match.scan, match.terms[0]
        if not unread_runs(scan, match.stretch):
            # «¡Suerte!» is a wish.
            return not (scan.line.tokens[-1].text == "!" and is_everyday(scan, first))
        # «Dos dados» is how a sentence may begin.
        is_told = any(_is_notation(match, term) for term in match.terms if term.code != "counted")
        is_checked = any(_is_numbered(match, term) for term in match.terms)
        return is_checked or (is_told and match.stretch.start == 0)

    def is_meant(self, text: str) -> bool:
        """Say whether a text is a roll, or an attempt at one that deserves an answer."""
        if self.is_roll(text) or split_command(text)[0] in ATTACKS or _names_table(text):
            return True
        match = _match(text)
        is_aimed_macro = self._macro_end(match.scan.line) > 0 and _is_deed(match.scan.line)
        return is_aimed_macro or any(_is_numbered(match, term) for term in match.terms)

    def is_ordered(self, text: str) -> bool:
        """Say whether a text that is addressed to the bot asks it for a roll, and not about one."""
        match = _match(text)
        line, first = match.scan.line, next(iter(match.terms), None)
        if first and match.whole and match.stretch.start == 0:
            is_order = line.tokens[0].text in word_set("post.orders")
            if is_order or not is_everyday(match.scan, first):
                return True
        marks = [token.text for token in line.tokens if token.text in "¿?"]
        is_question = bool(marks) and (line.tokens[0].text == "¿" or marks == ["?"])
        if is_question:
            return self.opens_with_roll(text)
        return bool(self._macro_end(line)) or self.is_meant(text)

    def is_begun(self, text: str) -> bool:
        """Say whether some brackets in a text begin as a roll does, or are left open."""
        words = [part.split()[0] for part in text.split("[[")[1:_MOST_BRACKETS] if part.split()]
        return ("[[" in text and "]]" not in text) or any(map(self.is_meant, words))

    def is_deed(self, text: str) -> bool:
        """Say whether a text is no roll, but means to act: `esquivar`, `pistola a Ramón`."""
        return _is_deed(beginning(text)) and not self.is_meant(text)

    def _macro_end(self, line: Line) -> int:
        """Return where the name of the macro that begins a line ends, or 0."""
        found = macro_names(self.macros).find(line.tokens, 0) if line.tokens else []
        return found[0][1] if found else 0

    def _is_macro(self, text: str) -> bool:
        """Say whether a text is a macro's name, and after it no words but those of a roll."""
        line = beginning(text)
        if not (end := self._macro_end(line)):
            return False
        rest = _match(line.text(end, len(line.tokens)))
        runs, tokens = unread_runs(rest.scan, rest.stretch), rest.scan.line.tokens
        return not any(tokens[at].kind == WORD for run in runs for at in range(*run))

    def inline(self, text: str) -> list[Span]:
        """Return the span of each roll that is in brackets. Others, as in `[[nota]]`, are prose."""
        spans = []
        for found in islice(INLINE.finditer(text), _MOST_BRACKETS):
            start = text.rfind("\n", 0, found.start()) + 1
            is_code = text.count("`", start, found.start()) % 2 and "`" in text[found.end() :]
            if not is_code and (self.is_meant(found[1]) or self.is_deed(found[1])):
                spans.append(found.span(1))
        return spans

    def covers_roll(self, text: str) -> bool:
        """Say whether a spoiler covers a roll, which then has no place on a public card."""
        return bool(self.inline(" ".join(SPOILER.findall(text))))

    def spans(self, text: str) -> list[Span]:
        """Return the span of each roll in a command's line. A plain, single roll has none."""
        if ";" not in text and "[[" not in text:
            return []
        if len(text) > MAX_TEXT:
            raise Refusal("line-too-long", limit=MAX_TEXT, length=len(text))
        if inline := self.inline(text):
            return inline
        marks = [at for at, each in enumerate(blank_spoilers(text)) if each == ";"]
        starts = [0]
        for mark, end in pairwise([*marks[:_MOST_BRACKETS], len(text)]):
            before, after = text[starts[-1] : mark], text[mark + 1 : end]
            # After a comment, the semicolon may as well be that sentence's.
            is_roll = self.opens_with_roll if "#" in before else self.is_roll
            is_next = is_roll(after) or _names_table(after)
            if is_next and (starts[1:] or self.is_roll(before) or _names_table(before)):
                starts.append(mark + 1)
        spans = [(start, end - 1) for start, end in pairwise([*starts, len(text) + 1])]
        return spans if starts[1:] else []


# A message is asked several things in a row.
@lru_cache(maxsize=256)
def _match(text: str) -> Match:
    line = beginning(text)
    try:
        return best_match(line, *roll_grammars(Setting(System.D6)))
    except Refusal:
        return _match("")


def _is_notation(match: Match, term: Term) -> bool:
    """Say whether a term is written as no sentence would write it: `agi`, `2d6`, `gd9`."""
    if term.slot in SCORE_SLOTS:
        return not is_spelt_out(match, term)
    is_figure = term.slot in ("bonus", "difficulty") and not is_everyday(match.scan, term)
    return is_figure or term.slot in ("dice", "mode") or _is_numbered(match, term)


def _is_numbered(match: Match, term: Term) -> bool:
    """Say whether a term gives a difficulty or luck, by its word and its number."""
    has_digit = any(map(str.isdigit, match.scan.line.text(*term.span)))
    return term.slot in ("difficulty", "luck") and has_digit and term.end > term.start + 1


def _is_deed(line: Line) -> bool:
    is_aimed = any(token.text in word_set("post.aiming") for token in line.tokens[1:-1])
    return is_aimed or bool(line.tokens and listed_words("post.deeds").find(line.tokens, 0))


def _names_table(text: str) -> bool:
    return starts_table(text) and bool(text.split()[1:])


def _leading_command(text: str) -> tuple[str | None, str]:
    word, *rest = text.split(maxsplit=1) or [""]
    command = codes("post.commands").get(fold(word).removeprefix("/"))
    return (command, "".join(rest).strip()) if command else (None, text.strip())


def split_command(text: str) -> tuple[str | None, str]:
    """Return the command that a text begins with, with its slash or without, and the rest."""
    command, rest = _leading_command(text)
    is_aimed = "objetivo:" in text.partition("#")[0].lower()
    return command or ("atacar" if is_aimed else None), rest
