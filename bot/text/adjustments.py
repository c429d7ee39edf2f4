"""Reading an adjustment: `pv -3`, `pv +1d`, `pv max`, `cordura +5 descanso`, `estado -loco`."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from bot.text.comments import set_comment_apart
from bot.text.cursor import Cursor
from bot.text.fields import checked_name
from bot.text.line import Line
from bot.text.phrase import Phrase
from bot.text.spelling import check_spelling
from bot.text.sums import read_sum
from bot.text.terms import Kind, Lexicon, Term, bounded, meanings, recognise, scan, spellings
from mechanics.dice.limits import checked_bounds
from mechanics.dice.notation import parse
from mechanics.pools import Reserve
from mechanics.refusal import Refusal
from mechanics.sums import Sum

_RESERVES = spellings(
    {
        Reserve.HEALTH: "pv, vida, puntos de vida, hp",
        Reserve.MAGIC: "pm, magia, puntos de magia, mp, mana",
        Reserve.SANITY: "cordura, cor",
        Reserve.LUCK: "suerte, sue",
        Reserve.FUNDS: "rec, recursos",
        Reserve.FORTUNE: "afortunado",
        Reserve.EXPERIENCE: "xp, experiencia, px, exp",
    }
)
_LEXICON = Lexicon(
    meanings(Kind.SCORE, "reserve", _RESERVES)
    | meanings(Kind.OPTION, "amount", spellings({"max": "max, maximo, al maximo, al max"}))
    | meanings(Kind.FILLER, "", {"de": "de"}, ("de",))
)
_ANOTHER = re.compile(rf"\b(?:{'|'.join(_RESERVES)})\b:? ?(?=[-+=0-9]|max|al max)")
_CONDITION = re.compile(r"estados?\b:? ?([+-]?) ?")


@dataclass(frozen=True, slots=True)
class Shift:
    """Moves a reserve by a roll or a number; with `is_target`, to it. No roll means full."""

    reserve: Reserve
    amount: Sum | None
    is_target: bool
    reason: str


@dataclass(frozen=True, slots=True)
class ConditionChange:
    condition: str
    is_gained: bool
    reason: str


def read_adjustments(text: str) -> list[Shift] | ConditionChange:
    """`pv max, pm max` is two shifts with one reason: each reserve takes the amount after it."""
    line = Line.read(text)
    starts = [found.start() for found in _ANOTHER.finditer(line.body)]
    if len(starts) < 2 or starts[0] > 0:
        order = read_adjustment(text)
        return order if isinstance(order, ConditionChange) else [order]
    pieces = [line.typed[a:b].strip(" ,;").removesuffix(" y") for a, b in pairwise([*starts, None])]
    try:
        shifts = [order for order in map(read_adjustment, pieces) if isinstance(order, Shift)]
    except Refusal as refusal:
        refusal.fixes = ()
        raise
    if len({shift.reserve for shift in shifts}) < len(shifts):
        raise Refusal("adjust-twice")
    reason = " ".join(filter(None, (shift.reason for shift in shifts)))
    return [replace(shift, reason=reason) for shift in shifts]


def read_adjustment(text: str) -> Shift | ConditionChange:
    line = Line.read(text)
    if found := _CONDITION.match(line.body):
        name = checked_name(line.typed[found.end() : len(line.body)].strip(" ."))
        return ConditionChange(name, found[1] != "-", line.note)
    # In a roll `suerte=2` spends luck, so the sign is set apart before scanning.
    is_target = bool(re.search(r"= ?[0-9]", line.body))
    body = re.sub("=(?= ?[0-9])", "+", line.body, count=1).replace("=", " ").replace(":", " ", 1)
    phrase = _phrase(Line(line.typed, body, line.note))
    if len(phrase.of(Kind.OPTION)) > 1 or len({term.code for term in phrase.of(Kind.SCORE)}) > 1:
        raise Refusal("adjust-each")
    named = phrase.one("reserve")
    if named is None:
        raise Refusal("adjust-what", fixes=Cursor(line).fixes([*_RESERVES, "estado"]))
    reserve = Reserve(named.code)
    notation = phrase.of(Kind.SIGN, Kind.NUMBER, Kind.DICE)
    if phrase.of(Kind.OPTION) and not notation:
        return Shift(reserve, None, True, phrase.comment)
    if not notation or phrase.of(Kind.OPTION, Kind.DIFFICULTY, Kind.LUCK, Kind.MODE, Kind.REPEAT):
        raise Refusal("adjust-how-much", fixes=[f"{named.code} {n}" for n in ("-1", "+1", "max")])
    if not is_target:
        _check_direction(phrase, notation)
    amount = Sum(notation=read_sum(phrase.with_term(named, None)).notation)
    for bound in checked_bounds(parse(amount.notation).expression):
        bounded(bound)
    return Shift(reserve, amount, is_target, phrase.comment)


def _phrase(line: Line) -> Phrase:
    terms = recognise(scan(line), _LEXICON)
    # Past the first, a reserve with no amount of its own is part of the reason.
    named = [at for at, term in enumerate(terms) if term.kind is Kind.SCORE]
    for at in named[1:]:
        is_listed = terms[at - 1].code in ("y", ",") and terms[at - 2].kind is Kind.SCORE
        if not is_listed and not {term.kind for term in terms[at - 1 : at + 2]} & {Kind.SIGN}:
            terms[at] = Term(Kind.WORD, terms[at].start, terms[at].end, terms[at].code)
    phrase = set_comment_apart(line, terms)
    check_spelling(phrase, _LEXICON, Lexicon({}), is_game=False)
    return phrase


def _check_direction(phrase: Phrase, notation: list[Term]) -> None:
    first, line = notation[0], phrase.line
    if first.kind is not Kind.SIGN:
        fixes = [line.swap(first.start, first.start, f" {sign}") for sign in "-+="]
        raise Refusal("adjust-direction", fixes=fixes)
    is_mixed = any(term.code == "+" for term in notation) and not phrase.of(Kind.BRACKET)
    if first.code == "-" and is_mixed:
        amount = line.typed[first.end : notation[-1].end].strip()
        fixes = [line.swap(first.end, notation[-1].end, f"({amount})")]
        raise Refusal("adjust-brackets", fixes=fixes)
