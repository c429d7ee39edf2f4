"""Reading how much of something: `pv -3`, `pv +1d`, `pm max`, `cordura +5 descanso`, `gil -50`."""

import re

from bot.text.comments import set_comment_apart
from bot.text.cursor import Cursor
from bot.text.fields import checked_name
from bot.text.line import Line
from bot.text.modifiers import either
from bot.text.phrase import Phrase
from bot.text.spanish import MONEY
from bot.text.spelling import check_spelling, check_thousands, nearest
from bot.text.sums import read_sum
from bot.text.terms import Kind, Lexicon, Term, bounded, meanings, recognise, scan, spellings
from mechanics.dice.limits import checked_bounds
from mechanics.dice.notation import parse
from mechanics.effects import Restock, Shift
from mechanics.pools import Reserve
from mechanics.refusal import Refusal
from mechanics.sums import Sum

RESERVES = spellings(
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
    meanings(Kind.SCORE, "reserve", RESERVES)
    | meanings(Kind.OPTION, "amount", spellings({"max": "max, maximo, al maximo, al max"}))
    | meanings(Kind.FILLER, "", {"de": "de"}, ("de",))
)
_RESERVE = re.compile(rf"\b(?:{either(RESERVES)})\b")
_OF_RESERVE = re.compile(rf"[-+=*/() 0-9d]+?(?:de )?(?:{either(RESERVES)})\b")
_NAME = r"[^\W\d][\w']+(?: [^\W\d][\w']*){0,4}"
# `pv 10/13` as a sheet has it, `cordura -1/1d6` as another game does, and `pv -8+2`.
_LEFT_OF_ALL = re.compile(r"[ =:]*([0-9]+) ?/ ?[0-9]+\b")
_EITHER_LOSS = re.compile(r"(?<!\w)([0-9]+(?:d[0-9]+)?) ?/ ?([0-9]*d[0-9]+)")
_ABSORBED = re.compile(r"(?<=[a-z ])- ?([0-9]+) ?\+ ?([0-9]+)\b")
# The sign that each verb gives to its amount: `pierde 3 de vida`, `me curo 5`, `le quedan 2 pv`.
_VERBS = {
    "-": r"(?:pierd|sufr|gast)(?:o|[ae]n?)|(?:me|le) quitan|me quito",
    "+": r"(?:me |se )?(?:cur|recuper|gan|recib)(?:o|[ae]n?)",
    "=": r"(?:me|le) quedan?|(?:me|se) qued[ao] (?:con|en|a)|(?:baj|sub)[aeo] a",
}
_TOLD = re.compile(
    rf"(?:(?P<verb>{'|'.join(_VERBS.values())}) )?(?P<amount>[0-9]+(?:d6?)?)"
    rf"(?: (?:puntos )?(?:de )?(?P<what>{either([*RESERVES, *MONEY])}|dano))?"
    r"(?=$| por |(?<=dano) de )"
)
_THOUSANDS = re.compile(r"(?<=[0-9])\.(?=[0-9]{3}\b)")
_STACK = re.compile(rf"(?P<first>{_NAME}):? ?(?=[-+=] ?[0-9(d])|[-+]?[0-9]+ (?:de )?({_NAME})$")


def read_amount(line: Line) -> tuple[Shift | Restock, str]:
    """With the reason that is given for it."""
    check_thousands(line)
    line = _without_verb(line)
    if _THOUSANDS.search(line.body):
        line = Line.read(_THOUSANDS.sub("", line.typed))
    stack = _STACK.match(line.body)
    start, end = stack.span("first" if stack["first"] else 2) if stack else (0, 0)
    if not stack or _RESERVE.search(line.body, start, end):
        return _read_shift(line)
    if likely := nearest(line.body[start:end], [name for name in RESERVES if len(name) > 3]):
        raise Refusal("adjust-what", fixes=[line.swap(start, end, name) for name in likely])
    if stack["first"] and _OF_RESERVE.match(line.body, stack.end()):
        # As in `recupera +5 pv`.
        raise Refusal("adjust-what", fixes=[line.commenting(start, end)])
    # A stack's amount is read as a pool's would be.
    body = f"{line.body[:start]}{Reserve.HEALTH:<{end - start}}{line.body[end:]}"
    shift, reason = _read_shift(Line(line.typed, body, line.note))
    if shift.amount is None:
        raise Refusal("adjust-how-much")
    name = checked_name(line.typed[start:end])
    return Restock(name=name, amount=shift.amount, is_target=shift.is_target), reason


def _without_verb(line: Line) -> Line:
    if not (told := _TOLD.match(line.body)):
        return line
    verb, what = told["verb"] or "", told["what"]
    sign = next((sign for sign, verbs in _VERBS.items() if re.fullmatch(verbs, verb)), None)
    if what == "dano" and (sign in (None, "-") or "recib" in verb):
        sign, what = "-", Reserve.HEALTH
    what = what or (Reserve.HEALTH if "cur" in verb else None)
    if not (sign and what) or what == "dano":
        return line
    plain = line.swap(*told.span(), f"{what} {sign}{told['amount']}")
    if not verb:
        # Damage may have been taken, or dealt.
        raise Refusal("adjust-what", fixes=[plain])
    return Line.read(plain)


def _read_shift(line: Line) -> tuple[Shift, str]:
    # In a roll `suerte=2` spends luck, so here `=` is scanned as a sign.
    body, is_target = re.subn("=(?= ?[0-9])", "+", line.body, count=1)
    phrase = _phrase(Line(line.typed, re.sub(r"=|(?<=[a-z]):", " ", body), line.note))
    if len(phrase.of(Kind.OPTION)) > 1 or len({term.code for term in phrase.of(Kind.SCORE)}) > 1:
        raise Refusal("adjust-each")
    named, notation = phrase.one("reserve"), phrase.of(Kind.SIGN, Kind.NUMBER, Kind.DICE)
    if named is None or not (notation or phrase.of(Kind.OPTION)):
        phrase.ask_about_doubts(Kind.SCORE, Kind.OPTION)
    if named is None:
        raise Refusal("adjust-what", fixes=Cursor(line).fixes([*RESERVES, "estado"]))
    reserve = Reserve(named.code)
    if phrase.of(Kind.OPTION) and not notation:
        return Shift(reserve=reserve, amount=None, is_target=True), phrase.comment
    if not notation or phrase.of(Kind.OPTION, Kind.DIFFICULTY, Kind.LUCK, Kind.MODE, Kind.REPEAT):
        offered = [line.swap(named.end, named.end, f" {each} ") for each in ("-1", "+1", "max")]
        # As in `pierde 3 pv` and `pv 3 caída`, where the sentence has taken the amount.
        if said := re.compile(" ([0-9]+) ").match(line.body, named.end):
            offered = [line.swap(said.start(1), said.start(1), sign) for sign in "-+="]
        elif said := re.search(r"(?<!\S)[0-9]+(?= (?:de )?$)", line.body[: named.start]):
            amounts = [f"{phrase.text(named)} {sign}{said[0]}" for sign in "-+"]
            offered = [line.swap(said.start(), named.end, each) for each in amounts]
        raise Refusal("adjust-how-much", fixes=offered)
    _check_pair(line, named.end)
    if notation[0].kind is not Kind.SIGN:
        at = min(term.start for term in phrase.of(Kind.NUMBER, Kind.DICE, Kind.BRACKET))
        raise Refusal("adjust-direction", fixes=[line.swap(at, at, f" {sign}") for sign in "-+="])
    amount = Sum(notation=_signed(phrase.with_term(named, None), notation))
    for bound in checked_bounds(parse(amount.notation).expression):
        bounded(bound)
    return Shift(reserve=reserve, amount=amount, is_target=bool(is_target)), phrase.comment


def _check_pair(line: Line, start: int) -> None:
    """Two amounts that would pass for arithmetic."""
    if found := _LEFT_OF_ALL.match(line.body, start):
        raise Refusal("adjust-pair", fixes=[line.swap(*found.span(), f" ={found[1]}")])
    if found := _EITHER_LOSS.search(line.body):
        fixes = [line.swap(*found.span(), each) for each in found.groups()]
        raise Refusal("adjust-pair", fixes=fixes)
    if found := _ABSORBED.search(line.body):
        fixes = [line.swap(*found.span(), f"-({found[1]}{sign}{found[2]})") for sign in "-+"]
        raise Refusal("adjust-brackets", fixes=fixes)


def _phrase(line: Line) -> Phrase:
    phrase = set_comment_apart(line, recognise(scan(line), _LEXICON))
    check_spelling(phrase, _LEXICON, Lexicon({}), is_game=False)
    return phrase


def _signed(phrase: Phrase, notation: list[Term]) -> str:
    """An amount is worked out first, and then taken."""
    sign, *rest = notation
    whole, line = read_sum(phrase).notation, phrase.line
    if sign.code != "-":
        return whole.removeprefix("+").lstrip()
    signs = [term for term in rest if term.kind is Kind.SIGN]
    if not signs or re.fullmatch(r"- ?\([^()]*\)", whole):
        return whole
    if not phrase.of(Kind.BRACKET) and any(term.code == "-" for term in signs):
        # `-1d-2` takes two more to some, and two fewer to others.
        typed = line.typed[sign.end : rest[-1].end].strip()
        meant = [typed.replace("-", "+"), typed]
        fixes = [line.swap(sign.end, rest[-1].end, f"({each})") for each in meant]
        raise Refusal("adjust-brackets", fixes=fixes)
    return f"-({whole[1:].strip()})"
