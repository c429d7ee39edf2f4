"""Read a line, and write one. Every word is read, or is comment, or is asked about."""

from collections.abc import Collection, Sequence
from itertools import chain, product
from typing import Any

from bot.grammar import questions
from bot.grammar.comments import comment_text, find_doubt
from bot.grammar.covering import Match as Match
from bot.grammar.covering import Scan, has_refused
from bot.grammar.grammar import HOLE, Grammar, Hole
from bot.grammar.holes import Rest
from bot.grammar.spelling import declared_words
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import WORD, Line
from bot.grammar.vocabulary import Names
from bot.grammar.writing import spell, spell_term
from bot.text.words import word_set
from mechanics.dice.limits import MAX_LENGTH
from mechanics.refusal import Refusal

NO_NAMES: Names = {}
_NO_GRAMMAR = Grammar("", [], holes={})


def read(
    text: str | Line,
    *grammars: Grammar,
    names: Names = NO_NAMES,
    given: Collection[str] = (),
) -> Reading:
    """Return the reading of a line, or raise the question that it calls for.

    `agi menos 1 salto` gives the terms `attribute` and `bonus`, and the comment «salto».
    `names` has the table's vocabularies, and `given` the slots that other options have filled.
    """
    return reading_of(best_match(text, *grammars, names=names), given)


def best_match(text: str | Line, *grammars: Grammar, names: Names = NO_NAMES) -> Match:
    """Return the part of a line that one of these grammars reads, without asking about the rest.

    The grammar that reads the most wins, and then the first.
    """
    line = Line.of(text) if isinstance(text, str) else text
    openings: list[Match] = []
    for grammar in grammars:
        match = Scan(grammar, line, names).match_from(0)
        # A word that one grammar refuses may be another's.
        if match.is_complete and not has_refused(match.terms):
            if not match.unread:
                return match
            # Most comments are plain prose, which spares trying the other grammars.
            is_first = not any(each.is_complete for each in openings)
            if is_first and _is_followed_by_prose(match, grammars) and _is_understood(match):
                return match
        openings.append(match)
    return _best_partial_match(line, openings)


def _best_partial_match(line: Line, openings: Sequence[Match]) -> Match:
    """Return the best match of a line that no grammar reads whole, given each one's first."""
    opening = max(openings, key=_merit)
    if not opening.scan.grammar.is_action or (opening.is_complete and not opening.unread):
        return opening
    # Only a list may make an action longer than usual, and no comment is looked for in one.
    if len(line.typed) > MAX_LENGTH:
        raise Refusal("line-too-long", limit=MAX_LENGTH, length=len(line.typed))

    # The line may open with its terms, or with its comment.
    matches = [m for match in openings for m in (match, *match.scan.matches_from(match.end))]
    ranked = sorted(matches, key=_merit, reverse=True)
    later = next((match for match in ranked if match.start > 0), None)
    understood = [match for match in ranked if match in (opening, later) and _is_understood(match)]
    if len(understood) == 2 and understood[0].scan is understood[1].scan:
        # Either end could be the action, as in `ataque con la espada fuerza`.
        opening.has_plain_comment = False
        opening.rival = later
    elif understood:
        return understood[0]
    elif opening.is_complete and (moved := _match_with_option_moved(opening)):
        return moved
    return opening if opening.is_complete else ranked[0]


def _match_with_option_moved(opening: Match) -> Match | None:
    """Return the match of a line that ends in an option, if only a comment lies before that.

    `agi gd9 salto el foso sue:1` is read as `agi gd9 sue:1 salto el foso`.
    """
    scan, line = opening.scan, opening.line
    options = {slot.name for slot in scan.grammar.slots if slot.is_option}
    end = len(line.tokens)
    for at in range(opening.end + 1, end):
        option = line.text(at, end)
        if ":" in option and any(t.slot in options and t.end == end for t in scan.terms_at(at)):
            text = line.replacing(opening.end, end, f"{option} {line.text(opening.end, at)}")
            moved = Scan(scan.grammar, Line.of(text), scan.names).match_from(0)
            # Any doubt that is left is then about the comment, and not about the option.
            return moved if moved.is_complete and moved.size > opening.size else None
    return None


def _is_followed_by_prose(match: Match, grammars: Sequence[Grammar]) -> bool:
    """Return whether no grammar knows the words after a match, so that none could do better."""
    line = match.line
    if match.scan.names or line.tokens[match.end].kind != WORD or len(line.typed) > MAX_LENGTH:
        return False
    words = {token.text for token in line.tokens[match.end :]} - word_set("common.binding")
    return all(each.is_action and declared_words(each).isdisjoint(words) for each in grammars)


def _merit(match: Match) -> tuple[bool, int]:
    """Return what matches are ranked by."""
    return match.is_complete, match.size


def _is_understood(match: Match) -> bool:
    """Return whether a match is complete and the rest of its line is a comment, and note it."""
    match.has_plain_comment = match.is_complete and not find_doubt(match)
    return match.has_plain_comment


def exact_match(line: Line, grammar: Grammar, names: Names = NO_NAMES) -> Match | None:
    """Return a grammar's match if it reads all of a line, or else None."""
    match = Scan(grammar, line, names).match_from(0)
    return match if match.is_complete and not match.unread else None


def find_terms(text: str | Line, *grammars: Grammar, names: Names = NO_NAMES) -> list[Term]:
    """Return the terms that these grammars find anywhere in a line, whatever lies between them."""
    line = Line.of(text) if isinstance(text, str) else text
    matches = [match for each in grammars for match in Scan(each, line, names).matches_from(0)]
    return [term for match in matches for term in match.terms]


def read_hole(hole: Hole, text: str, names: Names) -> Any:
    """Return the value that a whole text puts in a hole, or None if the hole does not take it."""
    line = Line.of(text)
    if not line.tokens or "#" in text:
        return None
    for value, end in hole.read(Scan(_NO_GRAMMAR, line, names), 0):
        if isinstance(value, Refusal):
            value.fixes = ()
            raise value
        if end == len(line.tokens):
            return value
    return None


def reading_of(match: Match, given: Collection[str] = ()) -> Reading:
    """Return the reading that a match makes, or raise the question that it calls for."""
    grammar, line = match.scan.grammar, match.line
    _raise_refused(match, match.terms)
    if match.unread and not grammar.is_action:
        raise questions.about_definition(match)
    if match.unread and not match.has_plain_comment and (doubt := find_doubt(match, given)):
        raise questions.about_comment(match, doubt)
    if not match.whole:
        raise questions.about_missing(match)
    if len(match.whole) > 1:
        raise questions.about_ambiguity(match)

    if not match.unread:
        return Reading(match.terms, line.comment, grammar.name, line)
    comments = filter(None, [comment_text(match.scan, match.unread[0]), line.comment])
    return Reading(match.terms, " · ".join(comments), grammar.name, line, match.unread[0])


def _raise_refused(match: Match, terms: Sequence[Term]) -> None:
    """Raise the refusal that a form is declared for, or that a hole gave for its value."""
    for term in terms:
        if term.is_refused:
            raise questions.about_refused(match, term)
        for value in term.flat_values():
            if isinstance(value, Refusal):
                raise value
            if isinstance(value, Reading):
                _raise_refused(match, value.terms)


def write(
    grammar: Grammar, terms: Sequence[Term], comment: str = "", names: Names = NO_NAMES
) -> str:
    """Return the canonical line that reads as these terms, with quotes and commas if it must."""
    slots = list(grammar.by_name)
    text = _plainest_text(grammar, sorted(terms, key=lambda term: slots.index(term.slot)), names)
    return f"{text} # {comment}" if comment else text


def _plainest_text(grammar: Grammar, terms: list[Term], names: Names) -> str:
    # A text or a nested grammar may take in the terms that follow it. So may a list, as
    # `menos Ana` does a bare `Bruno`.
    greedy_last = sorted(
        terms,
        key=lambda term: (
            has_text(grammar, term),
            _may_have_text(grammar, term),
            any(term.parts()),
        ),
    )
    orders = terms, greedy_last, [*terms[:-2], *reversed(terms[-2:])]
    for ordered, between, quoted in product(orders, (grammar.between, ", "), (False, True)):
        text = between.join(spell_term(grammar, term, names, quoted) for term in ordered)
        if reads_as(grammar, text, ordered, names):
            return text
    return spell(grammar, terms, names, quoted=True)


def has_text(grammar: Grammar, term: Term) -> bool:
    """Return whether a term takes all the rest of its line, as a note does."""
    return any(isinstance(grammar.holes[hole], Rest) for hole in term.values)


def _may_have_text(grammar: Grammar, term: Term) -> bool:
    """Return whether a term's slot has a form with a text, which an empty `notas:` would begin."""
    spellings = chain.from_iterable(grammar.by_name[term.slot].forms.values())
    holes = HOLE.findall(" ".join(spellings))
    return any(isinstance(grammar.holes[hole], Rest) for hole in holes)


def reads_as(grammar: Grammar, text: str, terms: Sequence[Term], names: Names) -> bool:
    """Return whether a text is read as just these terms, in any order, with no word left over."""
    try:
        match = Scan(grammar, Line.of(text, max(len(text), MAX_LENGTH)), names).match_from(0)
    except Refusal:
        return False
    if match.unread or match.line.comment or len(match.whole or match.coverings) > 1:
        return False
    return _by_slot(match.terms) == _by_slot(terms)


def _by_slot(terms: Sequence[Term]) -> list[Term]:
    return sorted(terms, key=lambda term: term.slot)
