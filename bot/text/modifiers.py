"""Telling a modifier from the name beside it: `Humano +1 suerte`, `Anillo de Fuerza +1`."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from bot.text.line import Line
from bot.text.spelling import nearest
from mechanics.refusal import Refusal

_LINK = re.compile(r"(?<!\w)(?:de|del|de la|de los|de las|con) $")
_LOOSE = re.compile(
    r"(?:(?<![a-z])([a-z]+) ?)?(\+ ?[0-9]+|(?<![^\W\d])-[0-9]+|(?<!\w)[0-9]+)(?= ?([a-z]*))"
)


def either(names: Iterable[str]) -> str:
    """A pattern for the longest of these names."""
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))


def number_first(scores: Iterable[str]) -> str:
    """A pattern for `+1 suerte` or `con +1 a la DE`, unless the score has a number of its own."""
    link, score = " ?(?:(?:a la|al|a|en|de) )?", rf"(?:{either(scores)})(?!\w)"
    return (
        r"(?<!\w)(?:con )?(?P<lead>(?:\+ ?|-)[0-9]+)"
        rf"{link}(?P<led>{score})"
        rf"(?! ?[=:]|[+-]| [+-] ?[0-9]+(?![0-9]|{link}{score}))"
    )


@lru_cache(maxsize=64)
def modifier_pattern(*scores: str) -> re.Pattern[str]:
    """For `agi+2` and for `+2 agi`."""
    modifier = rf"(?<!\w)(?P<score>{either(scores)})\.?:? ?(?P<number>[+-] ?[0-9]+)(?!\w)"
    return re.compile(f"{modifier}|{number_first(scores)}")


def ends_name(line: Line, start: int) -> bool:
    """Whether the word at `start` is also the last of a name, as in `Anillo de Fuerza +1`."""
    return _LINK.search(line.body, 0, start) is not None


def check_unread(line: Line, unread: str, scores: Mapping[str, str], likely: Iterable[str]) -> None:
    """Refuses whatever looks like a modifier in a name.

    `unread` is the line with all else blanked out. A bare `+1` is offered as each of `likely`.
    """
    for found in _LOOSE.finditer(unread):
        before, number, after = found[1] or "", found[2].replace(" ", ""), found[3]
        start, end = found.span(2)
        if number[0] not in "+-":
            # `Poción de 50 PV` and `Mesa 2 de roble` only describe.
            if after not in scores or "de" in (before, after):
                continue
            number = f"+{number}"
        if names := [after] if after in scores and after != "de" else _resembling(after, scores):
            end = found.end(3)
        elif names := _resembling(before, scores):
            start = found.start()
        fixes = [line.swap(start, end, f" {name}{number} ") for name in names or likely]
        raise Refusal("loose-modifier", text=line.typed[start:end], fixes=fixes)


def _resembling(word: str, scores: Iterable[str]) -> list[str]:
    return nearest(word, scores) if len(word) > 2 else []


def check_no_affinity(line: Line) -> None:
    """Only a sheet has them, and here they would end up in a name."""
    if found := re.search(r"\b(?:resiste|inmune|debil) ?:", line.body):
        raise Refusal("affinity-of-sheets", text=line.typed[slice(*found.span())])


def split_element(line: Line) -> tuple[Line, str | None]:
    """The line without its `tipo: fuego`, and that type."""
    found = re.search(r"\b(?:tipo|elemento) ?: ?([^\W\d]{1,40})\b", line.body)
    if found is None:
        return line, None
    return Line.read(line.swap(*found.span())), line.typed[slice(*found.span(1))]


def keeping(element: str | None) -> Callable[[str], str]:
    """Puts the type back in a fix of the rest of its line."""
    return lambda fix: Line.read(fix).plus(f"tipo: {element}") if element else fix


def check_elements(line: Line, elements: Iterable[str], spans: Iterable[tuple[int, int]]) -> None:
    """In `2d de fuego`, a type of damage must not pass for a comment."""
    said = re.compile(rf"\b(?:de |por )?({either(elements)})\b")
    for found in filter(None, (said.search(line.body, *span) for span in spans)):
        text = line.typed[slice(*found.span(1))]
        fixes = [Line.read(line.swap(*found.span())).plus(f"tipo: {text}")]
        raise Refusal(
            "element-or-comment", text=text, fixes=[*fixes, line.commenting(*found.span())]
        )
