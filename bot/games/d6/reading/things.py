"""Read a thing of Sistema D6: `escopeta`, `Katana arma mediana`, `Amuleto voluntad+1`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from bot.core.games import AnyGame
from bot.core.registry import System
from bot.core.stored import Sheet
from bot.games.d6.equipping import D6Order, TakeOffOrder
from bot.games.d6.reading.rolls import ROLLED_SCORES
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.spelling import near_spellings
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import WORD, Line
from bot.grammar.vocabulary import Entry, Names
from bot.grammar.words import codes, spellings, word_set
from bot.reading import rolls
from bot.reading.thing_names import is_settled, known_start, quoted
from bot.reading.things import (
    DETAIL_SLOTS,
    MODIFIER,
    NAME_SLOTS,
    THING_HOLES,
    Order,
    ThingDialect,
    adding,
    as_named,
    entries_of,
    is_new_name,
    name_holes,
    name_term,
    named_score,
    score_fixes,
)
from bot.text.line import key
from mechanics.d6.gear import (
    ARMOUR_BONUS,
    SHOTGUN_BONUS,
    WEAPON_BONUS,
    Armour,
    Explosive,
    Range,
    Weapon,
)
from mechanics.refusal import Fix, Refusal

THING = Grammar(
    "d6.thing",
    [
        Slot("thing.plain", name="role", opens=True, local=True),
        *NAME_SLOTS,
        Slot("d6-thing.type", after="name", rivals=("role",), local=True),
        Slot("d6-thing.bonus", after="name"),
        # After one of the book's types, as in a sheet's `equipo: rifle atq+4`, it is the sheet's.
        replace(MODIFIER, rivals=("type", "bonus")),
        *DETAIL_SLOTS,
    ],
    holes=THING_HOLES | name_holes(begins=("type",)),
    joints=("thing.joints",),
    missing="name-missing",
)

_TYPES: dict[str, Weapon | Explosive | Armour] = {
    each.value: each for kind in (Weapon, Explosive, Armour) for each in kind
}
_OWN_BONUS = dict[str, int]([*WEAPON_BONUS.items(), *ARMOUR_BONUS.items()])
_OWN_BONUS[Weapon.SHOTGUN] = SHOTGUN_BONUS[Range.SHORT]
# A shorter word is one slip away from too many others.
_SHORTEST_SLIP = 6


class D6Things(ThingDialect):
    grammar = THING
    take_off = TakeOffOrder

    def modifiable(self, game: AnyGame, sheet: Sheet | None) -> Iterator[Entry]:
        yield from entries_of(*ROLLED_SCORES, "d6-thing.defence")
        for name in rolls.dialect(System.D6).own_scores(game.rules, sheet):
            yield name, name

    def orders(self, reading: Reading, names: Names, **shared: Any) -> list[Order]:
        order, bonus = D6Order(**shared), reading.one("bonus")
        if "type" not in reading and (modifier := named_score(reading, names["modifiable"])):
            return [replace(order, modifiers=modifier)]
        if bonus:
            order = replace(order, bonus=bonus["signed"])
        told = None if "role" in reading else _of_book(order)
        if bonus and not told and "type" not in reading:
            _check_score(reading, bonus, names)
        if typed := reading.value("type"):
            order = replace(order, type=_TYPES[typed])
            if "," in reading.text(reading.all("type")[0]):
                _check_own_type(reading, names)
        elif told and order.modifiers:
            start = reading.terms[0].start
            plain = reading.line.replacing(start, start, _plain())
            raise Refusal("gear-is-item", fixes=[Fix(plain, "with", _plain())])
        elif told:
            order = told
        elif "role" not in reading and is_new_name(reading, names):
            _check_item(reading, order)
        _check_own_bonus(reading, order)
        return [order]

    def parts(self, reading: Reading) -> list[Reading]:
        name, kind = name_term(reading), reading.one("type")
        if kind is None or not kind.end:
            return [reading]
        # A second thing begins in `pistola armadura ligera` and in `Poción x2, arma ligera`.
        start = kind.start + (reading.line.tokens[kind.start].text == ",")
        told = None if is_settled(reading, name) else codes("d6-thing.type").get(key(name.value))
        is_listed = start > kind.start and (told is not None or kind.start > name.end)
        if not is_listed and told in (None, kind.code):
            return [reading]
        at = list(reading.terms).index(kind)
        second = Term("name", "new", {"name": reading.line.text(start, kind.end)}, start, kind.end)
        return [
            replace(reading, terms=reading.terms[:at]),
            replace(reading, terms=[second, *reading.terms[at + 1 :]]),
        ]

    def entry_name(self, reading: Reading, order: Order) -> str:
        # The order has the code of a type, as «mediana» is that of «Arma mediana».
        typed: str = reading.value("name")
        return typed


def _check_own_type(reading: Reading, names: Names) -> None:
    """Ask about `linterna, arma ligera`, which may be two things, unlike `Katana, arma ligera`."""
    name, kind = name_term(reading), reading.all("type")[0]
    if not is_settled(reading, name) and (name.value.islower() or known_start(name.value, names)):
        line, text = reading.line, reading.line.text(kind.start + 1, kind.end)
        fixes = [reading.replacing(kind, f"; {text}"), reading.replacing(kind, text)]
        raise Refusal("one-or-two-things", text=line.text(name.start, kind.end), fixes=fixes)


def _check_score(reading: Reading, bonus: Term, names: Names) -> None:
    """Ask about `Anillo volutad+1`, whose number is for a score that this game lacks."""
    line, typed = reading.line, reading.text(bonus)
    if line.is_glued(bonus.start) and line.tokens[bonus.start - 1].kind == WORD:
        fixes = score_fixes(reading, bonus, names["modifiable"])
        fixes.append(Fix(reading.replacing(bonus, typed), "with", typed))
        raise Refusal("loose-modifier", text=line.text(bonus.start - 1, bonus.end), fixes=fixes)


def _plain() -> str:
    return spellings("thing.plain")["yes"][0]


def _of_book(order: D6Order) -> D6Order | None:
    """Return the order with its type, if its name is just that of one of the book's."""
    code = codes("d6-thing.type").get(key(order.name))
    if code is None:
        return None
    is_model = key(order.name) in word_set("d6-thing.models")
    name = order.name if is_model else code
    return replace(order, name=name, type=_TYPES[code], is_of_book=True)


def _check_item(reading: Reading, order: D6Order) -> None:
    """Ask about a name that is nearly a weapon's or an armour's, and would count for nothing."""
    name, types = Line.of(order.name), codes("d6-thing.type")
    words = [token.text for token in name.tokens]
    beginnings = [key(name.text(0, end)) for end in range(1, len(words))]
    meant = [types[each] for each in beginnings if each in types]
    called = order.name
    if order.bonus is None and not order.modifiers:
        meant += _types_of("d6-thing.first-word", words[0])
        if words[1:] and (weights := _types_of("d6-thing.last-word", words[-1])):
            meant, called = weights, name.text(0, len(words) - 1)
    fixes = [adding(reading, _spelling(code), quoted(called)) for code in meant]
    if len(words[0]) >= _SHORTEST_SLIP and order.is_bare and not fixes:
        term = name_term(reading)
        for typed in dict.fromkeys([key(order.name), words[0]]):
            for near in near_spellings(typed, types)[:1]:
                respelt = near + order.name[len(typed) :]
                fixes.append(Fix(reading.replacing(term, respelt), "spelling", near))
    if fixes and key(order.name) not in word_set("thing.money"):
        raise Refusal("gear-type", fixes=[*fixes[:2], as_named(reading)])


def _types_of(section: str, word: str) -> list[str]:
    return [code for code, texts in spellings(section).items() if word in texts]


def _spelling(code: str) -> str:
    return spellings("d6-thing.type")[code][0]


def _check_own_bonus(reading: Reading, order: D6Order) -> None:
    """Ask about `pistola +2`, which is also how a sheet shows a plain one."""
    term = reading.one("bonus")
    if term is None or term.code == "extra" or not (term.end and order.type and order.bonus):
        return
    if order.bonus == _OWN_BONUS.get(order.type):
        text = f"{order.bonus:+}"
        extra = spellings("d6-thing.bonus")["extra"][0].replace("<signed>", text)
        fixes = [
            Fix(reading.line.commenting(*term.span), "without", text),
            Fix(reading.replacing(term, extra), "with", extra),
        ]
        raise Refusal("gear-own-bonus", text=text, fixes=fixes)


THINGS = D6Things()
