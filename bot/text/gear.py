"""What the lines of `/equipo` share in every game."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from bot.text.effects import as_health, read_effect, within
from bot.text.line import Line, key
from bot.text.modifiers import either
from bot.text.names import checked_name
from bot.text.phrase import SEPARATOR
from bot.text.spanish import BINDING, COUNTS
from bot.text.spelling import check_thousands
from bot.text.states import signed
from bot.text.terms import bounded, spellings
from mechanics.effects import Effect
from mechanics.refusal import Refusal
from mechanics.sheet import DEAD
from mechanics.things import MAX_COUNT, Thing

SheetT = TypeVar("SheetT")
ThingT = TypeVar("ThingT", bound=Thing)
Span = tuple[int, int]

_EDGES = ' ,;.:=-"«»“”'


_COUNT = re.compile(
    r"(?:^|(?<=otro: ))([0-9]{1,3}(?:[.,][0-9]{3})+|[0-9]+) (?:de |[x×] )?"
    r"(?=[^\W\d]{2})(?!dados?\b)"
    r"|(?<!\S)[x×] ?([0-9]+)(?![^\s,])|^([0-9]+)[x×] "
)
_WITH_MORE = re.compile(r" con (?=[0-9]+ [a-z]{4,}$)")
_REVIVES = re.compile(r"(?:revive|resucita)(?: con ([0-9]+d?) (?:de )?(?:pv|vida))?")
_NUMBERED = re.compile(r"(?<= )\S*[0-9]")
_RESTORES = re.compile(
    r"(?:que )?(?:recupera|restaura|devuelve|repone|(?<= )cura(?=.* pv\b))"
    r" (?:\+?([0-9][0-9d+]*)|todos los) (?:de )?(p[vm])\b"
)
_SPELT_COUNT = re.compile(
    rf"({either(COUNTS)}) (?!(?:{either(COUNTS)}|y|de|par|poco)\b)(?=[^\W\d])"
)
# What a thing does, which would otherwise name a stack that it adds to.
_HARMS_OR_HEALS = re.compile(r"dan[oa]|cura|sana|recupera|restaura|revive|inflige|quita|hace\b")
_PIECE = re.compile(rf"\w(?:[^{SEPARATOR}]*\w)?")
_KEYS = spellings({"effect": "efecto, efectos", "element": "tipo, elemento", "ammo": "municion"})
_KEY = re.compile(rf"\b({either(_KEYS)})(?: ?: ?|(?<=efecto) (?=(?:pv|pm|estado|cordura)\b))")


@dataclass(frozen=True, slots=True)
class Belonging:
    """Something that can be taken off a sheet."""

    # Unique on its sheet.
    slot: str
    name: str
    thing: Thing
    # What else it answers to.
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Details:
    """What a line may say of any thing: `x3`, `efecto:`, `tipo:` and `munición:`."""

    count: int | None
    given: Mapping[str, Any]

    def on(self, thing: ThingT, held: Thing | None) -> ThingT:
        """A line changes only what it names. More of a thing adds to it, as its bare name does."""
        if held is None:
            return replace(thing, count=1 if self.count is None else self.count, **self.given)
        is_bare = thing == held and not (self.given or held.is_weapon or held.is_worn)
        more = (is_bare or not held.count) if self.count is None else self.count
        count = bounded(held.count + more, MAX_COUNT) if held.is_carried else 1
        return replace(thing, count=count, **self.given)


def read_details(line: Line, scores: Mapping[str, str]) -> tuple[Line, Details]:
    """With the line in which they are blanked out, so that its fixes keep them."""
    check_thousands(line)
    keys = [*_KEY.finditer(line.body)]
    if told := _RESTORES.search(line.body, 0, keys[0].start() if keys else len(line.body)):
        fixes = [
            line.swap(*told.span(), f"efecto: {told[2]} {signed(told[1]) if told[1] else 'max'}")
        ]
        raise Refusal("effect-needs-key", fixes=fixes)
    given: dict[str, Any] = {}
    for found, end in zip(keys, [*(k.start() for k in keys[1:]), len(line.body)], strict=False):
        with within(line, found.end(), end - line.body[:end].endswith(" ")) as part:
            name = _KEYS[found[1]]
            if key(part.body) in ("ninguno", "ninguna", "no"):
                given[name] = None
            elif name == "effect":
                given[name] = read_own_effect(part, scores)
            else:
                given[name] = checked_name(part.typed.strip(_EDGES))
        if name == "element" and (tail := _NUMBERED.search(line.body, found.end() + 1, end)):
            at, text = keys[0].start(), line.typed[tail.start() : end].strip(" ,")
            fix = Line.read(line.swap(tail.start(), end, " ")).swap(at, at, f"{text} ")
            raise Refusal("after-element", text=text, fixes=[fix])
    body = line.body[: keys[0].start()].rstrip() if keys else line.body
    if with_more := None if "otro:" in body else _WITH_MORE.search(body):
        fixes = [line.swap(*with_more.span(), ", "), line.swap(0, 0, "otro: ")]
        raise Refusal("name-or-things", text=line.typed[with_more.end() : len(body)], fixes=fixes)
    line, count = split_count(Line(line.typed, body, line.note))
    return line, Details(count, given)


def split_count(line: Line) -> tuple[Line, int | None]:
    """The line with the `x3` or the `200` that counts its thing blanked out, and that number."""
    if counted := _COUNT.search(line.body):
        count = bounded(int(re.sub("[.,]", "", counted[counted.lastindex or 0])), MAX_COUNT)
    # `Tres Estrellas` is a name.
    elif (counted := _SPELT_COUNT.match(line.body)) and not line.typed[
        : counted.end() + 1
    ].istitle():
        count = COUNTS[counted[1]]
    else:
        return line, None
    return Line(line.typed, blanked(line.body, [counted.span()]), line.note), count


def read_own_effect(line: Line, scores: Mapping[str, str]) -> Effect:
    """A thing's, which holds no free text: no reason, and no label on its dice."""
    if label := re.search(r"\[.*\]", line.body):
        raise Refusal("effect-unread", text=label[0], fixes=[line.swap(*label.span())])
    if revives := _REVIVES.fullmatch(line.body):
        raise Refusal("adjust-what", fixes=[f"estado -{DEAD}, pv +{revives[1] or 1}"])
    effect, reason = read_effect(line, scores)
    if reason:
        start = line.typed.find(reason)
        fixes = [line.commenting(start, start + len(reason))] if start > 0 else []
        raise Refusal("effect-unread", text=reason, fixes=fixes)
    for order in effect.restocks:
        if key(order.name) in scores:
            state = f"estado +{'penalización' if order.is_loss else 'mejora'} {line.typed}"
            raise Refusal("effect-of-score", fixes=[f"{state} 3 turnos"])
        if _HARMS_OR_HEALS.match(key(order.name)):
            raise Refusal("adjust-what", fixes=as_health(order))
    return effect


def counted_name(text: str) -> tuple[str, int | None]:
    """The name in `2 Pociones` or `la espada`, folded, and its count."""
    name, count = split_count(Line.read(text))
    return re.sub(r"^(?:el|la|los|las) ", "", key(name.body)), count


def is_same(name: str, other: str) -> bool:
    """Whether two names are one, in the singular or in the plural: `Pociones` is `Poción`."""
    words, others = key(name).split(), key(other).split()
    return len(words) == len(others) and all(
        one in (two, f"{two}s", f"{two}es") or two in (f"{one}s", f"{one}es")
        for one, two in zip(words, others, strict=True)
    )


def gist(name: str) -> str:
    """Folded, and without its articles and prepositions."""
    return " ".join(word for word in key(name).split() if word not in BINDING) or key(name)


def any_of(names: Iterable[str]) -> re.Pattern[str]:
    """Matches the longest of these names that stands as whole words."""
    return re.compile(rf"(?<!\w)(?:{either(names)})(?!\w)")


def blanked(text: str, read: Iterable[Span], blank: str = " ") -> str:
    for start, end in read:
        text = f"{text[:start]}{blank * (end - start)}{text[end:]}"
    return text


def leftover(line: Line, read: Iterable[Span]) -> str:
    """The line as it was typed, without the parts that were read as rules."""
    unread = [found.span() for found in re.finditer(" +", line.body)]
    kept = blanked(line.typed[: len(line.body)], [*read, *unread])
    return " ".join(re.sub(r"\([ ,;]*\)", "", kept).split()).strip(_EDGES)


def leftover_name(line: Line, read: Sequence[Span]) -> str:
    """It is in one piece: a word among the terms was meant to do something."""
    pieces = [*_PIECE.finditer(blanked(line.body, read, SEPARATOR))]
    if strays := [each for each in pieces[1:] if each[0] not in BINDING]:
        word, end = line.typed[slice(*strays[0].span())], pieces[0].end()
        rest = Line.read(line.swap(*strays[0].span()))
        is_element = re.fullmatch(r"(?:(?:de|tipo|elemento) )*\w+", strays[0][0]) is not None
        fixes = [rest.plus(f"tipo: {word.split()[-1]}"), rest.swap(end, end, f" {word}")]
        raise Refusal("name-in-two", text=word, fixes=fixes[not is_element :])
    return checked_name(leftover(line, read))
