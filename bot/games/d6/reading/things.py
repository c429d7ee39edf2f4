"""Read a thing of Sistema D6: `escopeta`, `Katana arma mediana`, `Amuleto voluntad+1`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from bot.core.games import AnyGame
from bot.core.registry import System
from bot.core.stored import Sheet
from bot.games.d6.equipping import D6Order, TakeOffOrder
from bot.games.d6.reading.rolls import ROLLED_SCORES
from bot.grammar.grammar import Grammar, Slot, Source
from bot.grammar.holes import Found, Nested, Words
from bot.grammar.spelling import near_spellings
from bot.grammar.terms import Reading, Term
from bot.grammar.vocabulary import Entry, Names, entries_of, listed_words
from bot.grammar.writing import spell_term
from bot.reading import rolls
from bot.reading.near_entries import check_slip
from bot.reading.states import modifier_terms
from bot.reading.thing_names import STACKS, Name, is_settled, quoted
from bot.reading.things import (
    DETAIL_SLOTS,
    MODIFIER,
    NAME_SLOTS,
    THING_HOLES,
    Order,
    ThingDialect,
    is_new_name,
    name_term,
)
from bot.text.line import key
from bot.text.words import codes, spellings, word_set
from mechanics.d6.gear import (
    ARMOUR_BONUS,
    BLASTS,
    WEAPON_BONUS,
    Armour,
    Explosive,
    Gear,
    Item,
    Weapon,
)
from mechanics.refusal import Fix, Refusal
from mechanics.things import Thing

_TYPE = "d6-thing.type"
_NAME = Name(STACKS, opening=Words((_TYPE,)))
THING = Grammar(
    "d6.thing",
    [
        Slot("thing.plain", name="role", opens=True, local=True),
        *NAME_SLOTS,
        Slot(_TYPE, after="name", rivals=("role",), local=True),
        Slot("d6-thing.bonus", after="name"),
        # After a type or a bonus, as in `equipo: Tom rifle atq+4`, a modifier is the sheet's.
        replace(MODIFIER, rivals=("type", "bonus")),
        *DETAIL_SLOTS,
        Slot("d6-thing.unread", after="name", refused=True),
    ],
    holes=THING_HOLES | {"name": _NAME, "label": _NAME, "defence": Words(("d6-thing.against",))},
    joints=("thing.joints",),
    missing="name-missing",
)
_TYPES: dict[str, Weapon | Explosive | Armour] = {
    each.value: each for kind in (Weapon, Explosive, Armour) for each in kind
}
_OWN_BONUS: dict[str, int] = {
    **{kind.value: bonus for kind, bonus in WEAPON_BONUS.items()},
    **{kind.value: bonus for kind, bonus in ARMOUR_BONUS.items()},
    **{kind.value: blast.bonus for kind, blast in BLASTS.items()},
}


class SheetThing(Nested):
    """A thing in a sheet's line. The modifier of `equipo: rifle atq+4` is left to the sheet."""

    def read(self, source: Source, at: int) -> Found:
        found = []
        for reading, end in super().read(source, at):
            modifier = reading.one("modifier")
            is_of_book = key(name_term(reading).values.get("name", "")) in codes(_TYPE)
            if modifier and is_of_book and "role" not in reading:
                reading = replace(reading, terms=reading.terms[: reading.terms.index(modifier)])
                end = modifier.start
            found.append((reading, end))
        return found


class D6Things(ThingDialect):
    grammar = THING
    take_off = TakeOffOrder

    def modifiable(self, game: AnyGame, sheet: Sheet | None) -> Iterator[Entry]:
        yield from entries_of(*ROLLED_SCORES, "d6-thing.defence")
        for name in rolls.dialect(System.D6).own_scores(game.rules, sheet):
            yield name, name

    def order(self, reading: Reading, names: Names, **shared: Any) -> Order:
        order = D6Order(**shared, bonus=reading.value("bonus"))
        name = key(order.name)
        type_of_name = None if "role" in reading else codes(_TYPE).get(name)

        typed = reading.value("type")
        _check_own_bonus(reading, typed or type_of_name)
        if typed:
            term = name_term(reading)
            if type_of_name not in (None, typed) and not is_settled(reading, term):
                fix = Fix(reading.replacing(term, f"{reading.text(term)},"), "two-things")
                raise Refusal("one-or-two-things", text=order.name, fixes=[fix])
            return replace(order, type=_TYPES[typed])

        if type_of_name:
            if order.modifiers:
                raise Refusal("gear-is-item")
            # A «revólver» keeps its name, but «pistolas» are just of that type.
            kept = order.name if name in word_set("d6-thing.models") else type_of_name
            return replace(order, name=kept, type=_TYPES[type_of_name], is_of_book=True)

        if is_new_name(reading, names) and not order.modifiers:
            _check_type_after_comma(reading)
            _ask_about_new_name(reading, order, names)
        return order

    def terms_of(self, thing: Thing) -> list[Term]:
        if isinstance(thing, Item):
            return modifier_terms(thing.modifiers)
        assert isinstance(thing, Gear)
        terms = [Term("type", thing.type.value)] if thing.name else []
        if thing.bonus:
            code = "extra" if thing.bonus == _OWN_BONUS.get(thing.type) else "signed"
            terms.append(Term("bonus", code, {"signed": thing.bonus}))
        return terms


def _check_own_bonus(reading: Reading, kind: str | None) -> None:
    """Ask about `pistola +2`, which is also how a sheet shows a plain one."""
    term = reading.one("bonus")
    if not (kind and term and term.end and term.code == "signed"):
        return
    if term.value and term.value == _OWN_BONUS.get(kind):
        text, extra = reading.text(term), spell_term(THING, replace(term, code="extra"), {})
        fixes = [
            Fix(reading.replacing(term), "without", text),
            Fix(reading.replacing(term, extra), "with", extra),
        ]
        raise Refusal("gear-own-bonus", text=text, fixes=fixes)


def _check_type_after_comma(reading: Reading) -> None:
    """Ask whether `Katana, arma mediana` is one thing or two."""
    line, term = reading.line, name_term(reading)
    if len(reading.terms) > 1 or term.end == len(line.tokens):
        return
    if listed_words("d6-thing.after-a-name").find(line.tokens, term.end):
        name = reading.text(term)
        fixes = [
            Fix(line.replacing(term.end, term.end + 1), "one-thing"),
            Fix(reading.replacing(term, quoted(name)), "two-things"),
        ]
        raise Refusal("type-or-thing", text=name, fixes=fixes)


def _ask_about_new_name(reading: Reading, order: D6Order, names: Names) -> None:
    """Ask about a name that would not count in a fight as its player expects.

    `Chaleco antibalas` would be a plain item, and `Amuleto de Voluntad +1` a weapon.
    """
    term, words = name_term(reading), key(order.name).split()
    if order.bonus is not None:
        is_score = names["modifiable"].find(reading.line.tokens, term.end - 1)
        if is_score or reading.line.is_glued(term.end):
            text, name = reading.line.text(term.end - 1, term.end + 2), quoted(order.name)
            fixes = [Fix(reading.replacing(term, name), "name", order.name)]
            if is_score:
                score = reading.line.text(term.end - 1, term.end)
                fixes.insert(0, Fix(reading.replacing(term, f"{name} {score}"), "with", text))
            raise Refusal("loose-modifier", text=text, fixes=fixes if is_score else ())

    check_slip(reading, term, order.name, near_spellings(key(order.name), codes(_TYPE))[:1])
    if order.bonus is not None and words[0] not in codes(_TYPE):
        return

    likely = [code for code, texts in spellings("d6-thing.first-word").items() if words[0] in texts]
    # `Coraza pesada` is most likely a heavy one.
    likely.sort(key=lambda code: words[-1] not in code)
    if types := [spellings(_TYPE)[code][0] for code in likely[:2]]:
        name = quoted(order.name)
        fixes = [Fix(reading.replacing(term, f"{name} {each}"), "with", each) for each in types]
        fixes.append(Fix(reading.replacing(term, name), "name", order.name))
        raise Refusal("gear-type", fixes=fixes)


THINGS = D6Things()
