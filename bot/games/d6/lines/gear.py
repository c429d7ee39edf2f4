"""Reading D6 gear: `escopeta`, `Katana arma mediana`, `tentáculo +6`, `Amuleto voluntad+1`."""

import re
from collections.abc import Mapping
from dataclasses import replace

from bot.games.d6 import inventory
from bot.games.d6.lines import words
from bot.text.fields import MAX_SCORE, Number, checked_name, read_modifiers, settle
from bot.text.gear import (
    Span,
    any_of,
    blanked,
    is_same,
    leftover,
    leftover_name,
    read_details,
)
from bot.text.line import Line, key
from bot.text.modifiers import check_unread
from bot.text.spanish import MONEY
from bot.text.spelling import nearest
from bot.text.terms import bounded
from mechanics.d6.gear import (
    ARMOUR_BONUS,
    SHOTGUN_BONUS,
    WEAPON_BONUS,
    Armour,
    Explosive,
    Gear,
    Item,
    Range,
    Weapon,
)
from mechanics.d6.sheet import D6Sheet
from mechanics.refusal import Refusal
from mechanics.sheet import without
from mechanics.things import Thing

TYPES: dict[str, Weapon | Explosive | Armour] = {
    **{name: Weapon(code) for name, code in words.WEAPONS.items()},
    **{name: Explosive(code) for name, code in words.EXPLOSIVES.items()},
    **{name: Armour(code) for name, code in words.ARMOURS.items()},
}
# Alone, these could be the weight of a weapon or of an armour.
_WEIGHTS = ("ligera", "media", "mediana", "pesada", "moderna")
# In `balas de pistola` or `mira para el rifle`, the type only says what they are for.
_NOT_FOR = "".join(
    f"(?<!{link}{article} )"
    for link in (" de", " del", "para")
    for article in ("", " el", " la", " mi", " su", " un", " una")
)
_TYPE = re.compile(_NOT_FOR + any_of(without(TYPES, *_WEIGHTS)).pattern)
_WEIGHT = re.compile(rf"{any_of(_WEIGHTS).pattern}$")
# «Cartuchos» alone are a shotgun's.
_SUGGESTED = [name for name in without(TYPES, *_WEIGHTS) if not name.startswith("cartucho")]
# Kinds of a type, which are worth keeping as its name.
_MODELS = ("revolver", "fusil")
_ITEM = re.compile(r" *(?:objeto\b|otro ?:)")
_BONUS = re.compile(r"(?<![^\s,])([+-] ?[0-9]+)(?!\w)(?:/\+?[0-9]+)*( extra\b)?")
_OWN_BONUS = dict[str, int]([*WEAPON_BONUS.items(), *ARMOUR_BONUS.items()])
_OWN_BONUS[Weapon.SHOTGUN] = SHOTGUN_BONUS[Range.SHORT]
_BETWEEN = re.compile(r"(?:, ?| y )(?=[0-9]* ?[a-z])")


def is_of_gear(text: str, number: Number) -> bool:
    """After one of the book's types, as in `equipo: rifle atq+4`, a number is the sheet's."""
    return number.is_signed and not _TYPE.search(text)


def equip(sheet: D6Sheet, line: Line, scores: Mapping[str, str]) -> D6Sheet:
    line, details = read_details(line, scores)
    signed = read_modifiers(line, scores)
    thing = _described(line, signed, scores)
    held = next(
        (each.thing for each in inventory.belongings(sheet) if _is_same(each.thing, thing)), None
    )
    if held is None and isinstance(thing, Gear):
        sheet, held = _as_gear(sheet, thing)
    return inventory.put_on(sheet, details.on(_over(held, thing) if held else thing, held))


def _as_gear(sheet: D6Sheet, gear: Gear) -> tuple[D6Sheet, Gear | None]:
    """Turn an item of that name into gear. Return the sheet without it, and what it becomes.

    One with modifiers stays as it is, since gear cannot hold them.
    """
    for slot, item in sheet.items.items():
        if key(item.name) == key(gear.label) and not item.modifiers:
            kept = replace(
                gear, count=item.count, effect=item.effect, element=item.element, ammo=item.ammo
            )
            return inventory.unequip(sheet, slot), kept
    return sheet, None


def parting(line: Line, scores: Mapping[str, str]) -> Span | None:
    """In `Katana, arma mediana` there is only one thing."""
    if ":" in line.body or read_modifiers(line, scores):
        return None
    kinds = [*_TYPE.finditer(line.body)]
    if len({TYPES[each[0]] for each in kinds}) > 1 and not _TYPE.sub("", line.body).strip():
        return kinds[0].end(), kinds[1].start()
    found = _BETWEEN.search(line.body)
    is_its_type = found and kinds and kinds[0].start() == found.end() and "arma" in kinds[0][0]
    return found.span() if found and not is_its_type else None


def _described(line: Line, signed: list[Number], scores: Mapping[str, str]) -> Gear | Item:
    marked, read = _ITEM.match(line.body), [(each.start, each.end) for each in signed]
    kinds = [] if marked else list(_TYPE.finditer(line.body))
    bonus = None if signed or marked else _BONUS.search(line.body)
    if signed and kinds:
        raise Refusal("gear-is-item", fixes=[line.swap(0, 0, "otro: ")])
    if not (kinds or bonus):
        _check_item(line, read, scores, is_marked=bool(marked))
        name = leftover_name(line, [*read, *([marked.span()] if marked else [])])
        return Item(name, settle(line, signed))
    read = [bonus.span()] if bonus else []
    points = bounded(int(bonus[1].replace(" ", "")), MAX_SCORE) if bonus else 0
    if not kinds:
        return Gear(Weapon.OTHER, leftover_name(line, read), points)
    kind = kinds[-1]
    # `pistola +2` is how a sheet shows a plain one.
    if bonus and points and not bonus[2] and points == _OWN_BONUS.get(TYPES[kind[0]]):
        fixes = [line.swap(*bonus.span()), line.swap(*bonus.span(), f"{points:+} extra")]
        raise Refusal("gear-own-bonus", text=f"{points:+}", fixes=fixes)
    name = leftover(line, [*read, kind.span()])
    # In `escopeta recortada` the type is the start of the name.
    if re.match(r" [a-z0-9(.]", line.body[kind.end() :]) or (kind[0] in _MODELS and not name):
        name = leftover(line, read)
    return Gear(TYPES[kind[0]], checked_name(name) if name else None, points)


def _check_item(line: Line, read: list[Span], scores: Mapping[str, str], is_marked: bool) -> None:
    """Anything can be carried, but what is nearly a weapon or an armour is asked about."""
    check_unread(line, blanked(line.body, read), scores, ("def", "atq"))
    fixes = [
        line.swap(*word.span(), name)
        for word in [*re.finditer(r"\S.*", line.body), *re.finditer(r"^ *\w{6,}", line.body)]
        for name in nearest(word[0].strip(), _SUGGESTED)[:1]
    ]
    if weight := _WEIGHT.search(line.body):
        kinds = [f"{noun} {weight[0]}" for noun in ("arma", "armadura")]
        fixes = [line.swap(*weight.span(), kind) for kind in kinds if kind in TYPES]
    if fixes and not (is_marked or line.body.strip() in MONEY):
        raise Refusal("gear-type", fixes=[*fixes, line.swap(0, 0, "otro: ")])


def _is_same(held: Thing, thing: Gear | Item) -> bool:
    """A bare name is whatever the sheet has by that name."""
    is_bare = thing == Item(thing.label)
    return (is_bare or type(held) is type(thing)) and is_same(held.label, thing.label)


def _over(held: Thing, thing: Gear | Item) -> Thing:
    if isinstance(held, Item) and isinstance(thing, Item):
        modifiers = {code: n for code, n in {**held.modifiers, **thing.modifiers}.items() if n}
        return replace(held, modifiers=modifiers)
    if isinstance(held, Gear) and isinstance(thing, Gear):
        kind = held.type if thing.type is Weapon.OTHER else thing.type
        # With no type, its number was all that it added, and a type now says that.
        kept = held.bonus if held.type is kind or held.type is not Weapon.OTHER else 0
        return replace(held, type=kind, bonus=thing.bonus or kept)
    return held
