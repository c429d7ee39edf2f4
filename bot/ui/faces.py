"""The faces and the arithmetic of a roll, in Discord's Markdown."""

import re
from bisect import bisect_right
from dataclasses import replace
from itertools import accumulate

from bot.ui.markup import escape, width
from bot.ui.pictures import Face, Look, Pictures
from mechanics.dice.roll import Outcome, Throw
from mechanics.dice.tree import DROPPED, END_DROPPED, EXACT, NEGATIVE

_ELLIPSIS = "…"
_SIGNS = {"+": " + ", "-": " − ", "*": " × ", "/": " ÷ ", EXACT: " ÷ ", NEGATIVE: "−", ",": ", "}
_EMPHASIS = re.compile(r"(?<!\\)(?:~~|\*\*)")
_FUDGE_FACES = {-1: "−1", 0: "0", 1: "+1"}

# The faces of one throw, each with its markup closed, and what goes between them.
_Row = tuple[list[str], str]


def write_faces(outcome: Outcome, room: int) -> str:
    """`3 + 2`, or `2d6 (3 + 2) + 1d8 (5) − 1`, in at most `room` characters.

    When it does not fit, the longest throws give up faces, then the labels go, then the rest.
    """
    rows = list(map(_row, outcome.throws))
    whole = "".join(_pieces(outcome, rows))
    return whole if width(whole) <= room else _shortened(outcome, rows, room)


def draw_faces(outcome: Outcome, pictures: Pictures) -> str | None:
    """None unless every die is a six-sided one that only counts or is dropped."""
    rows: list[_Row] = []
    for throw in outcome.throws:
        if throw.die.sides != 6 or not throw.die.is_plain or throw.exploded:
            return None
        struck = throw.rerolled + throw.dropped
        looks = [Look.DROPPED if at in struck else Look.PLAIN for at in range(len(throw.faces))]
        rows.append(([pictures[Face(*each)] for each in zip(looks, throw.faces, strict=True)], " "))
    return "".join(_pieces(outcome, rows)) if rows and DROPPED not in outcome.tokens else None


def _shortened(outcome: Outcome, rows: list[_Row], room: int) -> str:
    def showing(most: int) -> list[str]:
        cut = [
            ([*faces[:most], _ELLIPSIS] if len(faces) > most + 1 else faces, separator)
            for faces, separator in rows
        ]
        return _pieces(outcome, cut)

    longest = max((len(faces) for faces, _ in rows), default=0)
    fitting = bisect_right(range(longest), room, key=lambda most: sum(map(width, showing(most))))
    if fitting:
        return "".join(showing(fitting - 1))
    unlabelled = tuple(token for token in outcome.tokens if token[0] != "[")
    if unlabelled != outcome.tokens and room > len(_ELLIPSIS):
        written = write_faces(replace(outcome, tokens=unlabelled), room - len(_ELLIPSIS))
        return written.removesuffix(_ELLIPSIS) + _ELLIPSIS
    pieces = showing(0)
    fitting = bisect_right(list(accumulate(map(width, pieces))), room - len(_ELLIPSIS))
    return "".join(pieces[:fitting]) + _ELLIPSIS if room > 0 else ""


def _pieces(outcome: Outcome, rows: list[_Row]) -> list[str]:
    """One piece for each token, so that a cut between pieces never breaks markup."""
    pieces: list[str] = []
    coming = iter(rows)
    for token in outcome.tokens:
        if token[0] == "[":
            pieces.append(f" [{escape(token[1:-1])}]")
        elif token == DROPPED:
            dropped_from = len(pieces)
        elif token == END_DROPPED:
            # Strikes do not nest, and nothing in a dropped part should stand out.
            part = _EMPHASIS.sub("", "".join(pieces[dropped_from:]))
            pieces[dropped_from:] = [f"~~{part}~~"]
        elif "d" in token and token[0].isdigit():
            faces, separator = next(coming)
            written = separator.join(faces)
            # A pool on its own needs no name, unless the name settles what `<` or `>` meant.
            is_obvious = len(outcome.tokens) == 1 and token.isascii()
            pieces.append(written if is_obvious else f"{token} ({written})")
        else:
            pieces.append(_SIGNS.get(token, token))
    return pieces


def _row(throw: Throw) -> _Row:
    die, struck = throw.die, throw.rerolled + throw.dropped
    faces = [f"{face}" for face in (map(die.printed, throw.faces) if die.paired else throw.faces)]
    for position in throw.exploded:
        faces[position] += "!"
    if not die.is_plain:
        for position, face in enumerate(throw.faces):
            reading = die.reading(face)
            if die.fudge:
                faces[position] = _FUDGE_FACES[reading]
            elif reading != die.printed(face) and position not in throw.rerolled:
                faces[position] += f"→{reading}"
    if not struck and die.target is None:
        return faces, " " if die.fudge else " + "

    # Not every face is added up, so those that count stand out instead.
    if die.target is None:
        marked = [f"**{text}**" for text in faces]
    else:
        hits = map(die.worth, throw.faces)
        marked = [f"**{text}**✓" if hit else text for text, hit in zip(faces, hits, strict=True)]
    for position in struck:
        marked[position] = f"~~{faces[position]}~~"
    return marked, " "
