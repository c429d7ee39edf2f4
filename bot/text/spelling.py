"""Words that are nearly a word of the game: asked about, never dropped."""

import re
from collections.abc import Iterable

from rapidfuzz.distance import OSA

from bot.text import spanish
from bot.text.comments import SUBJECTS
from bot.text.line import Line, fold
from bot.text.phrase import PROSE, Phrase
from bot.text.spanish import COUNTS
from bot.text.terms import Kind, Lexicon, Term
from mechanics.refusal import Refusal

# Words that take a number.
_MARKERS = ("dif", "gd", "dificultad", "vs", "toma", "sue", "suerte")
_DIFFICULTY = ("dif", "gd")
# The nearest score of one game to each of the other's.
_COUNTERPARTS = {"fue": "fis", "agi": "fis", "vit": "fis", "esp": "soc", "fis": "fue", "soc": "esp"}
_COUNTERPARTS |= {"atl": "agi", "ev": "reflejos", "ref": "evasion", "at": "atq"}
_KEYED = re.compile(r":(?=[^\W_])")
_SPELT = "|".join(word for word, count in COUNTS.items() if count > 1)
_NUMERAL = re.compile(rf"\b(?:dif|dificultad|gd|m(?:a|eno)s(?= \w+$)) ({_SPELT})\b")


def nearest(word: str, names: Iterable[str]) -> list[str]:
    """The names that `word` may be a slip or a shortening of, the likeliest first."""
    slips = 1 if len(word) < 7 else 2
    distances = {name: OSA.distance(word, name, score_cutoff=slips) for name in names}
    close = [
        name
        for name, distance in distances.items()
        if distance <= slips or (len(word) > 3 and name.startswith(word))
    ]
    return sorted(close, key=lambda name: (distances[name], abs(len(name) - len(word))))[:3]


def check_spelling(phrase: Phrase, lexicon: Lexicon, foreign: Lexicon, is_game: bool) -> None:
    """Refuses a comment word that stands where a term would and looks like one.

    In a line that is not a game's roll, only words that touch the notation are suspects.
    """
    answered = {term.role for term in phrase.terms}
    is_aimless = SUBJECTS.isdisjoint(answered)
    for word in phrase.of(Kind.WORD):
        before, after = phrase.before(word), phrase.after(word)
        opens_run = not before or before.kind not in PROSE
        closes_run = not after or after.kind not in PROSE
        if word.code in _DIFFICULTY and opens_run and is_game and "difficulty" not in answered:
            raise Refusal("difficulty-needs-number", text=phrase.text(word))
        is_added = before is not None and before.kind is Kind.SIGN
        if is_added or (is_game and opens_run and closes_run):
            _check_game(phrase, word, foreign)
        if is_added and word.code not in lexicon.meanings:
            names = [name for name, each in lexicon.meanings.items() if each.role]
            _ask_about(phrase, word, [*names, *_MARKERS])
        elif before and before.code == "3d" and word.code not in spanish.EVERYDAY:
            _ask_about(phrase, word, ["medio"])
        if opens_run and _takes_number(phrase, word):
            _ask_about(phrase, word, [] if word.code in spanish.EVERYDAY else _MARKERS)
        if word.code.isalpha() and _KEYED.match(phrase.line.body, word.end):
            fixes = [phrase.line.commenting(*phrase.run_around(word))]
            raise Refusal("unknown-option", text=phrase.text(word), fixes=fixes)
        # With a subject in the line, only the word that follows a term stands where one would.
        is_exposed = (
            (opens_run or closes_run) if is_aimless else opens_run and (before or closes_run)
        )
        if is_game and is_exposed and len(word.code) > 2 and word.code not in spanish.EVERYDAY:
            missing = [
                name
                for name, meaning in lexicon.meanings.items()
                if meaning.role not in answered and meaning.kind is not Kind.FILLER
            ]
            if word.code not in lexicon.meanings:
                _ask_about(phrase, word, [name for name in missing if len(name) > 2])
    _check_signs(phrase)


def _takes_number(phrase: Phrase, word: Term) -> bool:
    rest = phrase.line.body[word.end :].lstrip(" .:=")
    return len(word.code) > 1 and rest[:1].isdigit()


def _check_game(phrase: Phrase, word: Term, foreign: Lexicon) -> None:
    meaning = foreign.meanings.get(word.code)
    if meaning and meaning.kind is Kind.SCORE and word.code not in ("con", "de"):
        counterpart = _COUNTERPARTS.get(meaning.code)
        same = [phrase.swap(word, counterpart)] if counterpart else []
        raise Refusal("other-game", text=phrase.text(word), fixes=[*same, phrase.without(word)])


def _ask_about(phrase: Phrase, word: Term, names: Iterable[str]) -> None:
    swapped = word.code[::-1]
    likely = [swapped] if len(swapped) == 2 and swapped in names else nearest(word.code, names)
    if likely := [name for name in likely if name not in (word.code, fold(phrase.text(word)))]:
        fixes = [phrase.swap(word, name) for name in likely[:2]]
        if not phrase.follows(word, "+", "-") and not _takes_number(phrase, word):
            fixes.append(phrase.line.commenting(*phrase.run_around(word)))
        raise Refusal("misspelt", text=phrase.text(word), likely=likely[0], fixes=fixes)


def _check_signs(phrase: Phrase) -> None:
    for sign in phrase.of(Kind.SIGN):
        after = phrase.after(sign)
        if after is None or after.kind in PROSE:
            raise Refusal("dangling-sign", text=phrase.text(sign), fixes=[phrase.swap(sign, " ")])


def check_thousands(line: Line) -> None:
    """In `2 mil` or `1k`, the number is not all there is to it."""
    if found := re.search(r"(?<![\w.,])([0-9]{1,6})(?:[.,]([0-9]))? ?(?:k|mil)\b", line.body):
        fixes = [line.swap(*found.span(), f"{found[1]}{found[2] or 0}00")]
        raise Refusal("number-in-words", text=line.typed[slice(*found.span())], fixes=fixes)


def check_numerals(line: Line, counted: str = "") -> None:
    """In `dificultad siete`, or before what is `counted`, a number is no comment."""
    found = re.search(rf"\b({_SPELT})(?= (?:{counted}))", line.body) if counted else None
    if found := found or _NUMERAL.search(line.body):
        fixes = [line.swap(*found.span(1), str(COUNTS[found[1]])), line.commenting(*found.span())]
        raise Refusal("number-in-words", text=line.typed[slice(*found.span(1))], fixes=fixes)
