"""Cutting a roll's line into terms."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import NamedTuple

from bot.text.line import Line
from bot.text.spanish import COUNTS
from mechanics.dice.modifiers import OPERATOR
from mechanics.dice.tokens import DICE_TERM, OTHER_FUNCTIONS, TIMES
from mechanics.refusal import Refusal

_MAX_NUMBER = 999_999


class Kind(IntEnum):
    DICE = auto()
    MODE = auto()
    REPEAT = auto()
    NUMBER = auto()
    SIGN = auto()
    BRACKET = auto()
    # Notation that only a sum of dice could take, and mostly refuses by name.
    SYMBOL = auto()
    LABEL = auto()
    SCORE = auto()
    DIFFICULTY = auto()
    LUCK = auto()
    OPTION = auto()
    # A word that only links terms, as in `fis y atl`.
    FILLER = auto()
    WORD = auto()
    # Punctuation: part of a comment, but no sign that there is one.
    PUNCTUATION = auto()


class Term(NamedTuple):
    kind: Kind
    start: int
    end: int
    # The folded text or, for a word of the game, its code.
    code: str
    number: int = 0
    # Whether it is also ordinary Spanish, and so may be part of a comment.
    loose: bool = False
    # What it answers, such as "attribute": a line has one term for each.
    role: str = ""


class Meaning(NamedTuple):
    kind: Kind
    code: str
    role: str
    number: int = 0
    loose: bool = False


@dataclass(frozen=True, eq=False)
class Lexicon:
    """The words of one game at one table, folded. A key may be up to four words."""

    meanings: Mapping[str, Meaning]
    first_words: frozenset[str] = field(init=False)

    def __post_init__(self) -> None:
        firsts = frozenset(phrase.partition(" ")[0] for phrase in self.meanings)
        object.__setattr__(self, "first_words", firsts)


def spellings(names: Mapping[str, str]) -> dict[str, str]:
    """From each code's spellings, separated by commas, to the code of each spelling."""
    return {name.strip(): str(code) for code, listed in names.items() for name in listed.split(",")}


def meanings(
    kind: Kind, role: str, codes: Mapping[str, str], loose: Iterable[str] = ()
) -> dict[str, Meaning]:
    return {name: Meaning(kind, code, role, loose=name in loose) for name, code in codes.items()}


def fillers(words: str) -> dict[str, Meaning]:
    return {word: Meaning(Kind.FILLER, word, "", loose=True) for word in words.split(", ")}


_START, _END = r"(?<![^\W\d])", r"(?![^\W\d])"
_WHOLE = r"(?![0-9]|[.,][0-9]|d(?![a-z]))"
_MARKER = r"(?:gd|dif|dificultad|vs|cd|dc)"
_COUNTED = r"(?:[0-9]+|un[oa]?|dos|tres)"
_PATTERNS = {
    # One word of the comment, whatever it covers.
    "spoiler": r"\|\|.+?\|\|",
    "link": r"https?://\S+|<(?:@[!&]?|#|a?:\w+:|t:)[0-9]+(?::\w)?>",
    # Apart from its dice and with words after it, it is part of a sentence.
    "label": r"(?<=\S)\[[^\[\]]*\](?!\(http)|\[[^\[\]]*\](?= ?(?:$|[-+*/,)}>\[]|(?:dif|gd|vs)\b))",
    "median": rf"(?<![\w])(?:3|tres)(?: ?d(?:ados)? ?-?|d6 ?-) ?medi(?:o|ana){_END}",
    "take": rf"{_START}tom(?:a|o|ar) ?-? ?(?:un |el )?(?:3{_WHOLE}|tres{_END})"
    rf"|{_START}sin tirar{_END}",
    "luck": rf"{_START}(?:sue|suerte) ?[:=] ?[+-]?[0-9]+{_WHOLE}"
    rf"|{_START}(?:con|uso|usando|gasto|gastando) {_COUNTED} ?"
    rf"(?:(?:puntos?|dados?) )?(?:de )?sue(?:rte)?{_END}",
    "loose_luck": rf"(?<!\w){_COUNTED} (?:(?:puntos?|dados?) )?de sue(?:rte)?{_END}",
    "clover": r"(?<!\w)[0-9]🍀|🍀x?[0-9]+|🍀(?:\ufe0f? ?🍀)*",
    "difficulty": rf"(?:{_START}(?:(?:vs\.?|contra|a) )?{_MARKER} ?[.:=]{{0,2}} ?(?:de )?"
    rf"|(?:>=|=>|≥) ?)-?[0-9]+{_WHOLE}|{_START}contra [0-9]+{_WHOLE}(?! ?[a-z])",
    "repeat": r"(?<!\w)[0-9]+ ?x(?= ?(?:[0-9({]|d[0-9%f]|[a-z]+\())|^[0-9]+x(?= )",
    "slip": r"(?<!\w)df(?= ?[.:]? ?[0-9])",
    "times": rf"(?=x)(?:(?<=\S)|(?<=[0-9)\]}}%!] )|(?<=[0-9]d )|(?<=df )){TIMES}",
    # A function's name, and whatever is glued to a group.
    "call": r"(?:floor|ceil|round|abs)(?= ?\([-+ ({]*(?:d?[0-9%]|[a-z]+\()| [0-9]*d[0-9%])"
    rf"|(?:floor|ceil|round|abs|min|max|{OTHER_FUNCTIONS})(?=\()"
    r"|(?<=\})(?:\w+|!)|(?<=\))k(?!\w)",
    "dice": rf"{DICE_TERM}|(?<!\w){_COUNTED} dados?(?! que\b){_END}",
    "number": r"[0-9]+(?![0-9]|[.,][0-9]|(?:d[oa]|r[oa]|t[oa]|er)s?\b|[ºª°])",
    "symbol": r"[0-9]*[.,][0-9]+(?![0-9d])|[<>!]=|[<>={}%^]"
    r"|(?<!\w)(?:k[hl]|(?:k[hlm]?|[dp][hl]|r[or]?|mi|i?e|[tx])[<>]?[0-9]+)(?!\w)"
    rf"|(?:(?<=[0-9)\]}}] )|(?<=[)\]]))(?={OPERATOR})[\w<>=!]+",
    "word": r"(?:(?<!\S)[*_~]+)?[0-9]*[^\W\d_]+(?:[*_~]+(?!\S))?",
    "sign": r"[-+*/×÷]",
    "bracket": r"[()]",
    "punctuation": r"\S",
}
_TERM = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _PATTERNS.items()))
_COUNT = re.compile(r"-?[0-9]+|\b(?:un[oa]?|dos|tres)\b")
_KINDS = {"link": Kind.WORD, "slip": Kind.WORD, "times": Kind.SIGN, "call": Kind.SYMBOL}
_KINDS |= {"spoiler": Kind.WORD} | {kind.name.lower(): kind for kind in Kind}


def scan(line: Line) -> list[Term]:
    """The terms that look the same in every game; the rest are words."""
    return [_term(found, line) for found in _TERM.finditer(line.body)]


def _term(found: re.Match[str], line: Line) -> Term:
    name, text, (start, end) = found.lastgroup or "", found[0], found.span()
    match name:
        case "median" | "take":
            return Term(Kind.MODE, start, end, name, role="dice")
        case "luck" | "loose_luck" | "clover":
            count = _count(text) if _COUNT.search(text) else text.count("🍀")
            return Term(Kind.LUCK, start, end, text, count, name == "loose_luck", "luck")
        case "difficulty":
            if hyphen := re.search(r"[a-z]-(?=[0-9])", text):
                at = start + hyphen.end()
                fixes = [line.swap(at - 1, at, " "), line.swap(at - 1, at, " -")]
                raise Refusal("hyphen-or-minus", text=line.typed[start:end], fixes=fixes)
            return Term(Kind.DIFFICULTY, start, end, text, _count(text), role="difficulty")
        case "dice":
            code = f"{_count(text)}d" if " dado" in text else text
            return Term(Kind.DICE, start, end, code, role="dice")
        case "number":
            return Term(Kind.NUMBER, start, end, text, int(text))
        case "word" if text[0] == text[-1]:
            return Term(Kind.WORD, start, end, text.strip("*_~"))
    return Term(_KINDS[name], start, end, text)


def _count(text: str) -> int:
    count = _COUNT.findall(text)[0]
    return COUNTS.get(count) or bounded(int(count))


def bounded(number: int, limit: int = _MAX_NUMBER) -> int:
    if abs(number) > limit:
        raise Refusal("number-too-big", limit=limit)
    return number


def recognise(terms: list[Term], lexicon: Lexicon) -> list[Term]:
    """The terms, with the longest known phrase made of the words at each place."""
    known: list[Term] = []
    at = 0
    while at < len(terms):
        term, length = terms[at], 1
        if term.kind is Kind.WORD and term.code in lexicon.first_words:
            for count in range(min(4, len(terms) - at), 0, -1):
                words = terms[at : at + count]
                if meaning := lexicon.meanings.get(" ".join([word.code for word in words])):
                    kind, code, role, number, loose = meaning
                    term = Term(kind, term.start, words[-1].end, code, number, loose, role)
                    length = count
                    break
        known.append(term)
        at += length
    return known
