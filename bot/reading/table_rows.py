"""Read and write one row of a random table: `[[1d]] gil y tabla Botín # nota`."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from string import digits

from bot.core.random_tables import Inline, Link, Piece, Row
from bot.text.line import fold
from bot.text.words import phrases
from mechanics.dice.notation import parse
from mechanics.refusal import Refusal

# Of inline rolls and of other tables, in one row.
MAX_PIECES = 5
# Before a mark or a word of ours, it makes that plain text: `\#`, `\tabla Jefes`.
_ESCAPE = "\\"
_LONGEST_MARK = 24


def read_row(written: str) -> Row:
    """Return a row as its pieces: `[[1d]] gil y tabla Botín` has dice, text and a link."""
    text, note = split_note(written)
    pieces: list[Piece] = []
    end = 0
    for start, piece, stop in _dice_and_links(text):
        pieces += [text[end:start], piece]
        end = stop
    if len(pieces) > 2 * MAX_PIECES:
        raise Refusal("table-pieces", text=text, limit=MAX_PIECES)
    pieces.append(text[end:])
    if any("[[" in words or "]]" in words for words in pieces if isinstance(words, str)):
        raise Refusal("table-brackets", text=text)
    pieces = [_unescaped(piece) if isinstance(piece, str) else piece for piece in pieces]
    return Row(tuple(filter(None, pieces)), note)


def write_prose(prose: str) -> str:
    """Return the row that reads as someone else's words. Only dice in brackets are rolled."""
    with suppress(Refusal):
        row = read_row(prose)
        if not (row.links or "#" in prose or _ESCAPE in prose):
            return prose
    return _escaped(prose)


@cache
def _marks() -> tuple[str, ...]:
    return _ESCAPE, "#", "[", "]", *[f"{words} " for words in phrases("table.link")]


def _escaped(text: str) -> str:
    folded, marks = fold(text), _marks()
    return "".join(
        _ESCAPE + letter if folded.startswith(marks, at) else letter
        for at, letter in enumerate(text)
    )


def _unescaped(text: str) -> str:
    plain = ""
    while _ESCAPE in text:
        before, _, text = text.partition(_ESCAPE)
        start = text[:_LONGEST_MARK].replace(f" {_ESCAPE}", " ")
        if fold(start).startswith(_marks()):
            plain += before + text[0]
            text = text[1:]
        else:
            plain += before + _ESCAPE
    return plain + text


def split_note(text: str, start: int = 1) -> tuple[str, str]:
    """Return a text before and after its `#`. That of «Celda #3» or of a channel is part of it."""
    at = text.find("#", start)
    while at >= 0 and (text.endswith(("<", _ESCAPE), 0, at) or text[at + 1 : at + 2].isdigit()):
        at = text.find("#", at + 1)
    if at < 0:
        return text, ""
    return text[:at].rstrip(), text[at + 1 :].strip()


def _dice_and_links(text: str) -> Iterator[tuple[int, Piece, int]]:
    """Yield each inline roll and each link of a row, between its start and its end."""
    folded = fold(text)
    leads = [f"{words} " for words in phrases("table.link")]
    # Anywhere but at the start of a clause, «tabla» is a plank.
    clause_ends = (", ", ": ", ". ", "+ ", f" {phrases('table.and')[0]} ")
    at = 0
    while "[[" in folded[at:] or leads[0] in folded[at:]:
        start = at
        at += 1
        if folded.startswith("[[", start) and "]]" in folded[start:]:
            at = folded.index("]]", start) + 2
            yield start, _inline_roll(folded[start + 2 : at - 2].strip()), at
        elif start == 0 or folded.endswith(clause_ends, 0, start):
            for lead in leads:
                name = start + len(lead)
                if folded.startswith(lead, start) and (end := _name_end(folded, name)):
                    at = end
                    yield start, Link(text[name:end]), end


def _name_end(folded: str, start: int) -> int | None:
    """Return where the name of a linked table ends, or None if it runs into something else."""
    joiner = f" {phrases('table.and')[0]} "
    next_pieces = [joiner + each for each in (f"{phrases('table.link')[0]} ", "[[", *digits)]
    endings = (",", ":", ".", ";", " +", *next_pieces)
    for at in range(start, len(folded)):
        if at > start and folded.startswith(endings, at):
            return at
        if folded[at] in ",:.;+[":
            return None
    return len(folded)


def _inline_roll(notation: str) -> Inline:
    try:
        if parse(notation).repeats > 1:
            raise Refusal("one-roll-only")
    except Refusal as refusal:
        raise Refusal("table-dice", text=notation, problem=refusal) from None
    return Inline(notation)


def write_row(row: Row) -> str:
    """Return the text that reads as a row, with no escapes unless it needs them."""
    plain = _written(row, str)
    with suppress(Refusal):
        # In a last row, an opening `#` would begin the table's description.
        if read_row(plain) == row and not plain.startswith("#"):
            return plain
    return _written(row, _escaped)


def _written(row: Row, write_words: Callable[[str], str]) -> str:
    text = ""
    for piece in row.pieces:
        if isinstance(piece, Inline):
            text += f"[[{piece.notation}]]"
        elif isinstance(piece, Link):
            text += f"{phrases('table.link')[0]} {piece.name}"
        else:
            text += write_words(piece)
    return f"{text} # {row.note}" if row.note else text
