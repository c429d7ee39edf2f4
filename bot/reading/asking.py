"""Ask about a term whose line has been read, but whose meaning is still in doubt."""

from collections.abc import Iterable, Sequence

from bot.grammar.terms import Reading, Term
from mechanics.refusal import Fix, Refusal


def ask_about(
    reading: Reading,
    term: Term,
    reason: str,
    meant: Iterable[str] = (),
    or_comment: bool = True,
    **facts: object,
) -> Refusal:
    """Return a question about a term, which its message knows as `text`.

    It offers the line with each `meant` text in place of the term, and then with the term moved
    to the comment. For `agi con suerte`, that is `agi sue:1` and `agi # con suerte`.
    """
    fixes = [Fix(reading.replacing(term, text), "with", str(text)) for text in meant]
    if or_comment:
        start, end = term.span
        if reading.unread and term is _term_beside_comment(reading):
            start, end = min(start, reading.unread[0]), max(end, reading.unread[1])
        fixes.append(Fix(reading.line.commenting(start, end), "comment"))
    return Refusal(reason, text=reading.text(term), fixes=fixes, **facts)


def ask_to_add(
    reading: Reading, reason: str, texts: Iterable[str], at: int | None = None
) -> Refusal:
    """Return a question that offers to add each text, before a token or after the terms."""
    if at is None:
        at = reading.terms[-1].end if reading.terms else 0
    fixes = [Fix(reading.line.replacing(at, at, text), "with", str(text)) for text in texts]
    return Refusal(reason, fixes=fixes)


def _term_beside_comment(reading: Reading) -> Term | None:
    """Return the term next to a line's unmarked comment, if it has both."""
    if not (reading.unread and reading.terms):
        return None
    return reading.terms[0 if reading.unread[0] == 0 else -1]


def refuse_slots(reading: Reading, slots: Sequence[str], reason: str = "leftover") -> None:
    """Refuse a line that fills any of these slots, and offer their words as a comment."""
    if terms := reading.all(*slots):
        raise ask_about(reading, terms[0], reason)
