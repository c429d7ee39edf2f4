"""Write the faces and the arithmetic of plain dice, in Discord's Markdown."""

import re
from bisect import bisect_right
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate

from bot.ui.markup import escape, width
from bot.ui.pictures import Look, Pictures
from mechanics.dice.roll import Outcome, Throw
from mechanics.dice.tree import DROPPED, END_DROPPED, EXACT, NEGATIVE

_ELLIPSIS = "…"
_SIGNS = {"+": " + ", "-": " − ", "*": " × ", "/": " ÷ ", EXACT: " ÷ ", NEGATIVE: "−", ",": ", "}
_EMPHASIS = re.compile(r"(?<!\\)(?:~~|\*\*)")
_FUDGE_FACES = {-1: "−1", 0: "0", 1: "+1"}
# Quicker than writing each face anew.
_digits_of = lru_cache(maxsize=1024)(str)

# The faces of one throw, each with its markup closed, and what goes between them.
_Row = tuple[list[str], str]


def write_faces(outcome: Outcome, room: int) -> str:
    """Return `3 + 2`, or `2d6 (3 + 2) + 1d8 (5) − 1`, in at most `room` characters."""
    rows = [_write_throw(throw) for throw in outcome.throws]
    whole = "".join(_write_tokens(outcome, rows))
    return whole if width(whole) <= room else _shorten(outcome, rows, room)


def draw_faces(outcome: Outcome, pictures: Pictures) -> str | None:
    """Return a roll with a picture for each face, or None if pictures cannot show it.

    They can show only six-sided dice that either count as they fell or are dropped.
    """
    rows: list[_Row] = []
    for throw in outcome.throws:
        if throw.die.sides != 6 or not throw.die.is_plain or throw.exploded:
            return None
        struck = throw.rerolled + throw.dropped
        faces = [
            pictures[Look.DROPPED if position in struck else Look.PLAIN, face]
            for position, face in enumerate(throw.faces)
        ]
        rows.append((faces, " "))
    if not rows or DROPPED in outcome.tokens:
        return None
    return "".join(_write_tokens(outcome, rows))


def _shorten(outcome: Outcome, rows: list[_Row], room: int) -> str:
    """Return a roll cut to fit. Its longest throws lose faces, then its labels go, then its end."""

    def pieces_with(most_faces: int) -> list[str]:
        cut_rows = [
            ([*faces[:most_faces], _ELLIPSIS] if len(faces) > most_faces + 1 else faces, separator)
            for faces, separator in rows
        ]
        return _write_tokens(outcome, cut_rows)

    longest = max((len(faces) for faces, _ in rows), default=0)
    too_many = bisect_right(range(longest), room, key=lambda n: sum(map(width, pieces_with(n))))
    if too_many > 0:
        return "".join(pieces_with(too_many - 1))

    unlabelled = tuple(token for token in outcome.tokens if token[0] != "[")
    if unlabelled != outcome.tokens and room > len(_ELLIPSIS):
        written = write_faces(replace(outcome, tokens=unlabelled), room - len(_ELLIPSIS))
        return written.removesuffix(_ELLIPSIS) + _ELLIPSIS

    pieces = pieces_with(0)
    fitting = bisect_right(list(accumulate(map(width, pieces))), room - len(_ELLIPSIS))
    return "".join(pieces[:fitting]) + _ELLIPSIS if room > 0 else ""


def _write_tokens(outcome: Outcome, rows: list[_Row]) -> list[str]:
    """Return a piece of text for each token, so that a cut between pieces never breaks markup."""
    pieces: list[str] = []
    next_rows = iter(rows)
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
            faces, separator = next(next_rows)
            written = separator.join(faces)
            # Dice on their own need no name, unless the name settles what `<` or `>` meant.
            is_obvious = len(outcome.tokens) == 1 and token.isascii()
            pieces.append(written if is_obvious else f"{token} ({written})")
        else:
            pieces.append(_SIGNS.get(token, token))
    return pieces


def _write_throw(throw: Throw) -> _Row:
    """Return the faces of one throw, with those that do not count struck out."""
    die = throw.die
    values = map(die.printed, throw.faces) if die.paired else throw.faces
    faces = list(map(_digits_of, values))
    for position in throw.exploded:
        faces[position] += "!"
    if not die.is_plain:
        for position, face in enumerate(throw.faces):
            reading = die.reading(face)
            if die.fudge:
                faces[position] = _FUDGE_FACES[reading]
            elif reading != die.printed(face) and position not in throw.rerolled:
                faces[position] += f"→{reading}"

    struck = throw.rerolled + throw.dropped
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
