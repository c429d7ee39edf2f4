"""Ask about a term whose line has been read, but whose meaning is still in doubt."""

from collections.abc import Iterable, Sequence

from bot.grammar.spelling import near_spellings
from bot.grammar.terms import Reading, Term
from bot.text.line import key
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
        if reading.unread and term is beside_comment(reading):
            start, end = min(start, reading.unread[0]), max(end, reading.unread[1])
        fixes.append(Fix(reading.line.commenting(start, end), "comment"))
    return Refusal(reason, text=reading.text(term), fixes=fixes, **facts)


def about_term(
    reading: Reading, term: Term, reason: str, meant: Iterable[str], **facts: object
) -> Refusal:
    """Return a question that offers the line with each `meant` text in place of a term."""
    fixes = [Fix(reading.replacing(term, text), "with", str(text)) for text in meant]
    return Refusal(reason, text=reading.text(term), fixes=fixes, **facts)


def term_or_comment(
    reading: Reading, term: Term, reason: str, meant: Iterable[str] = (), **facts: object
) -> Refusal:
    """Return a question that offers each `meant` text for a term, and the term as a comment."""
    question = about_term(reading, term, reason, meant, **facts)
    start, end = term.span
    if reading.unread and term is beside_comment(reading):
        start, end = min(start, reading.unread[0]), max(end, reading.unread[1])
    question.fixes += (Fix(reading.line.commenting(start, end), "comment"),)
    return question


def offering(reading: Reading, reason: str, texts: Iterable[str], at: int | None = None) -> Refusal:
    """Return a question that offers each text before a token, or else after the line's terms."""
    if at is None:
        at = reading.terms[-1].end if reading.terms else 0
    fixes = [Fix(reading.line.replacing(at, at, text), "with", str(text)) for text in texts]
    return Refusal(reason, fixes=fixes)


def beside_comment(reading: Reading) -> Term | None:
    """Return the term next to a line's unmarked comment, if it has both."""
    if not (reading.unread and reading.terms):
        return None
    return reading.terms[0 if reading.unread[0] == 0 else -1]


def unwanted(reading: Reading, slots: Sequence[str], reason: str = "leftover") -> None:
    """Refuse a line that fills any of these slots, and offer their words as a comment."""
    if terms := reading.all(*slots):
        raise term_or_comment(reading, terms[0], reason)


def check_whole_name(reading: Reading, term: Term, names: Iterable[str]) -> None:
    """Ask about a term that, with the comment beside it, may be a name: `espada de hielp`."""
    if not (reading.unread and term is beside_comment(reading)):
        return
    line, known = reading.line, {key(name): name for name in names}
    span = min(term.start, reading.unread[0]), max(term.end, reading.unread[1])
    typed = key(line.text(*span))
    near = [known[each] for each in near_spellings(typed, known)]
    if near or typed in known:
        fixes = [Fix(line.replacing(*span, name), "spelling", name) for name in near]
        fixes.append(Fix(line.commenting(*reading.unread), "comment"))
        raise Refusal("name-or-comment", text=line.text(*span), fixes=fixes)
