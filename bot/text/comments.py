"""Telling a line's comment from its terms.

Notation and abbreviations are terms wherever they stand. A rule's word that is spelt out is a term
only outside a sentence. At a sentence's edge it may be either, and what cannot be told is doubtful.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from bot.text import spanish
from bot.text.line import Line
from bot.text.phrase import PROSE, SEPARATOR, Phrase
from bot.text.punctuation import punctuated
from bot.text.terms import Kind, Term
from mechanics.refusal import Refusal

# The roles of what a line is about, without which it says nothing.
SUBJECTS = frozenset(
    {"attribute", "reserve", "weapon", "saved", "hold", "explosive", "spray", "kind"}
)
# The roles of words that a roll only knows in order to refuse them.
_NEVER = frozenset({"unrolled", "grade", "score"})
_ARITHMETIC = (Kind.SIGN, Kind.BRACKET, Kind.SYMBOL, Kind.LABEL)
_SPELT_OUT = re.compile(r"(?!(?:gd|dif|vs)\b)[a-z ]{4,}$|contra [0-9]|.*(?:dados?$|🍀)")
_OPENS = re.compile(r" ?[¡¿«“\"*_—]")


def set_comment_apart(line: Line, terms: list[Term]) -> Phrase:
    terms = punctuated(line, terms)
    if not any(map(_is_telling, terms)):
        return Phrase(line, tuple(terms))
    may_be_prose = {term: _may_be_prose(line, terms, at) for at, term in enumerate(terms)}
    stretches = [list(run) for _, run in groupby(terms, may_be_prose.get)]
    sentences = [
        stretch
        for stretch in stretches
        if any(_is_telling(term) and term.code not in spanish.PAIRING for term in stretch)
    ]
    inside = {term for sentence in sentences for term in sentence}
    answered = {_question(term) for term in terms if term not in inside}
    kept, doubtful = _settle_edges(line, sentences, answered)
    answered |= {term.role for term in kept}
    doubtful += [term for term in terms if term in inside and _is_wanted(term, answered)]
    prose = {term for term in inside - kept if term.kind not in PROSE}
    return Phrase(
        line,
        tuple([Term(Kind.WORD, *term[1:4]) if term in prose else term for term in terms]),
        tuple(doubtful),
    )


def check_asides(phrase: Phrase) -> None:
    """In `fis dif 8 si fallan 1d6 de daño`, the dice are the sentence's, or may be."""
    scores, line = phrase.of(Kind.SCORE), phrase.line
    for run in phrase.runs() if scores else ():
        term = phrase.after(run[-1])
        if term is None or run[0].start < scores[0].start or not any(map(_is_telling, run)):
            continue
        # `+1 por la cuerda` gives its own reason.
        goes_on = re.compile(r"[-+] ?[0-9]+ (?!por |gd|dif|sue)[a-z]").match(line.body, term.start)
        if term.kind is Kind.DICE or (term.kind is Kind.SIGN and goes_on):
            notation = re.compile(r"[-+ ]*\S+").match(line.typed, term.start)
            assert notation is not None
            span = next(t.start for t in run if t.kind is Kind.WORD), len(line.body)
            fixes = [line.commenting(*span), line.commenting(*span, notation[0])]
            raise Refusal("term-or-comment", text=notation[0], fixes=fixes)


def _is_telling(term: Term) -> bool:
    return term.kind is Kind.WORD and term.code not in spanish.NOISE


def _may_be_prose(line: Line, terms: list[Term], at: int) -> bool:
    term = terms[at]
    if term.kind in (*PROSE, Kind.FILLER):
        return term.code != SEPARATOR
    before, after = terms[at - 1 : at], terms[at + 1 : at + 2]
    if term.kind is Kind.NUMBER:
        return not any(each.kind in _ARITHMETIC for each in before + after)
    if any(each.kind is Kind.SIGN and each.code == "+" for each in before):
        return False
    if any(each.kind is Kind.SIGN and each.start == term.end for each in after):
        return False
    if term.code == "take":
        return any(each.kind is Kind.WORD for each in after)
    return term.loose or _SPELT_OUT.match(line.body[term.start : term.end]) is not None


def _question(term: Term) -> str:
    """What a term answers. A line has one answer for each."""
    if term.kind is Kind.NUMBER:
        return "difficulty"
    return term.code if term.role == "tactic" else "weapon" if term.role == "saved" else term.role


def _settle_edges(
    line: Line, sentences: list[list[Term]], answered: set[str]
) -> tuple[set[Term], list[Term]]:
    """The terms at the sentences' edges that are the roll's, and those that may be."""
    kept: set[Term] = set()
    doubtful, subjects = [], []
    for sentence in sentences:
        for edge in (sentence, sentence[::-1]):
            chain = list(_chain(line, edge, answered))
            while chain and _is_bound(line, sentence, chain[-1], answered, edge is sentence):
                chain.pop()
            if chain and not _is_apart(line, sentence, chain[-1], answered, edge is sentence):
                doubtful.append(chain.pop())
            answered = answered | {_question(term) for term in chain} - SUBJECTS
            subjects += [term for term in chain if term.role in SUBJECTS][:1]
            kept.update(edge[: edge.index(chain[-1]) + 1] if chain else ())
    if subjects[1:]:
        return kept - {*subjects}, [*subjects, *doubtful]
    return kept, doubtful


def _chain(line: Line, edge: Sequence[Term], answered: set[str]) -> Iterator[Term]:
    """From one end inwards, the rules' words that answer something new."""
    taken = answered | _NEVER
    for term in takewhile(lambda each: not _is_telling(each), edge):
        if term.kind not in (*PROSE, Kind.FILLER) and term.code != "de":
            is_stray = term.kind is Kind.NUMBER and term is edge[0] and _ends(line, edge, term)
            if _question(term) in taken and not is_stray:
                return
            taken = taken | {_question(term)}
            yield term


def _is_bound(
    line: Line, sentence: list[Term], term: Term, answered: set[str], is_leading: bool
) -> bool:
    """As in `salto con fuerza` and `una ráfaga de viento`, but not in `con la pistola disparo`."""
    if term is sentence[0] or (is_leading and _is_wanted(term, answered)):
        return False
    before = sentence[sentence.index(term) - 1]
    word = line.body[before.start : before.end].rpartition(" ")[2]
    return word in (spanish.ARTICLES if is_leading else spanish.BINDING)


def _is_apart(
    line: Line, sentence: list[Term], term: Term, answered: set[str], is_leading: bool
) -> bool:
    if is_leading and _ends(line, sentence, term):
        return True
    # `fue un salto` names no attribute.
    is_verb = is_leading and term.loose and _next_word(line, term) in spanish.LINKING
    return _is_wanted(term, answered) and not is_verb


def _is_wanted(term: Term, answered: set[str]) -> bool:
    """Whether it could be the subject of a line that has none. Dice alone are a roll."""
    rivals = SUBJECTS | {"dice"} if term.role == "attribute" else SUBJECTS
    return term.role in SUBJECTS and rivals.isdisjoint(answered)


def _ends(line: Line, sentence: Sequence[Term], term: Term) -> bool:
    """Whether a sentence plainly begins after the term, and not with it."""
    rest, own = line.typed[term.end : sentence[-1].end], line.typed[term.start : term.end]
    is_capital = own[0].isupper() and not own.isupper() and line.typed[0].islower()
    if is_capital or line.body[term.start : term.end].split()[0] in spanish.UNSETTLED:
        return False
    if _OPENS.match(rest) or rest.lstrip(" .,:;-")[:2].istitle():
        return True
    return rest[:1] == " " and _next_word(line, term) in spanish.OPENING


def _next_word(line: Line, term: Term) -> str:
    found = re.match(r" (?:- )?(\w+)", line.body[term.end :])
    return found[1] if found else ""
