"""Read a thing of Sistema D6: `escopeta`, `Katana arma mediana`, `Amuleto voluntad+1`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from bot.core.games import AnyGame
from bot.core.registry import System
from bot.core.stored import Sheet
from bot.games.d6.equipping import D6Order, TakeOffOrder
from bot.games.d6.reading.rolls import ROLLED_SCORES
from bot.grammar.grammar import Grammar, Slot, Source
from bot.grammar.holes import Found, Nested
from bot.grammar.spelling import near_spellings
from bot.grammar.terms import Reading
from bot.grammar.tokens import WORD
from bot.grammar.vocabulary import Entry, Names, entries_of
from bot.reading import rolls
from bot.reading.thing_names import ThingName, check_slip, is_settled, quoted
from bot.reading.things import (
    DETAIL_SLOTS,
    MODIFIER,
    NAME_SLOTS,
    THING_HOLES,
    Order,
    ThingDialect,
    adding,
    as_named,
    is_new_name,
    name_term,
    named_score,
)
from bot.text.line import key
from bot.text.words import codes, spellings, word_set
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
        # After one of the book's types, as in `equipo: Tom rifle atq+4`, it is the sheet's.
        replace(MODIFIER, rivals=("type", "bonus")),
        *DETAIL_SLOTS,
    ],
    holes=THING_HOLES | {"name": ThingName("type"), "label": ThingName("type", has_lead=False)},
    joints=("thing.joints",),
    missing="name-missing",
)


class SheetThing(Nested):
    """A thing in a sheet's line. The modifier of `equipo: rifle atq+4` is left to the sheet."""

    def read(self, source: Source, at: int) -> Found:
        found = []
        for reading, end in super().read(source, at):
            modifier = reading.one("modifier")
            is_of_book = key(reading.value("name")) in codes("d6-thing.type")
            if modifier and is_of_book and "role" not in reading:
                own = reading.terms[: reading.terms.index(modifier)]
                found.append((replace(reading, terms=own), modifier.start))
            else:
                found.append((reading, end))
        return found


_TYPES: dict[str, Weapon | Explosive | Armour] = {
    each.value: each for kind in (Weapon, Explosive, Armour) for each in kind
}
_SHORT_TYPE = 6
_OWN_BONUS = dict[str, int]([*WEAPON_BONUS.items(), *ARMOUR_BONUS.items()])
_OWN_BONUS[Weapon.SHOTGUN] = SHOTGUN_BONUS[Range.SHORT]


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
        if typed := reading.value("type"):
            _check_one_type(reading, told)
            order = replace(order, type=_TYPES[typed])
        elif told and order.modifiers:
            raise Refusal("gear-is-item")
        elif told:
            order = told
        else:
            _check_score(reading)
            if "role" not in reading and is_new_name(reading, names):
                _check_item(reading, order)
        _check_own_bonus(reading, order)
        return [order]

    def check_apart(self, before: Reading, reading: Reading, names: Names) -> None:
        """Ask too about `Katana, arma mediana`, which may be one thing and its type."""
        super().check_apart(before, reading, names)
        line, first, second = reading.line, name_term(before), name_term(reading)
        is_untyped = before.terms[-1] is first and key(first.value) not in codes("d6-thing.type")
        is_kind = key(second.value) in word_set("d6-thing.kinds")
        follows = line.text(first.end, second.start) == ","
        if is_untyped and is_kind and follows and not is_settled(before, first):
            fixes = [line.replacing(first.end, second.start), as_named(before)]
            raise Refusal("one-or-two-things", text=line.text(first.start, second.end), fixes=fixes)

    def entry_name(self, reading: Reading, order: Order) -> str:
        # The order has the code of a type, as «mediana» is that of «Arma mediana».
        typed: str = reading.value("name")
        return typed


def _check_one_type(reading: Reading, told: D6Order | None) -> None:
    """Ask about `pistola armadura ligera`, whose name is that of another type."""
    line, name, kind = reading.line, name_term(reading), reading.all("type")[0]
    if told and told.type != _TYPES[kind.code] and not is_settled(reading, name):
        fixes = [reading.replacing(name, f"{name.value},"), as_named(reading)]
        raise Refusal("one-or-two-things", text=line.text(name.start, kind.end), fixes=fixes)


def _check_score(reading: Reading) -> None:
    """Refuse `Anillo volutad+1`, whose number is for a score that this game lacks."""
    line, bonus = reading.line, reading.one("bonus")
    if bonus and line.is_glued(bonus.start) and line.tokens[bonus.start - 1].kind == WORD:
        raise Refusal("loose-modifier", text=line.text(bonus.start - 1, bonus.end))


def _of_book(order: D6Order) -> D6Order | None:
    """Return the order with its type, if its name is just that of one of the book's."""
    code = codes("d6-thing.type").get(key(order.name))
    if code is None:
        return None
    is_model = key(order.name) in word_set("d6-thing.models")
    name = order.name if is_model else code
    return replace(order, name=name, type=_TYPES[code], is_of_book=True)


def _check_item(reading: Reading, order: D6Order) -> None:
    """Ask about a name that sounds like a weapon's or an armour's, and would count for nothing."""
    words, types = key(order.name).split(), codes("d6-thing.type")
    beginnings = [" ".join(words[:end]) for end in range(1, len(words))]
    meant = [types[each] for each in beginnings if each in types]
    if order.bonus is None and not order.modifiers:
        meant += _types_of("d6-thing.first-word", words[0])
        meant = _types_of("d6-thing.last-word", words[-1]) or meant
    if not meant:
        check_slip(reading, name_term(reading), near_spellings(" ".join(words), _long_types()))
    if meant:
        kinds = [spellings("d6-thing.type")[code][0] for code in meant[:2]]
        fixes = [adding(reading, each, quoted(order.name)) for each in kinds]
        raise Refusal("gear-type", fixes=[*fixes, as_named(reading)])


@cache
def _long_types() -> list[str]:
    """Return the book's types whose names are long enough for a slip of one to be plain."""
    return [spelling for spelling in codes("d6-thing.type") if len(spelling) > _SHORT_TYPE]


def _types_of(section: str, word: str) -> list[str]:
    return [code for code, texts in spellings(section).items() if word in texts]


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
