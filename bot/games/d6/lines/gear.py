"""Reading D6 gear: `escopeta`, `Katana arma mediana`, `armadura media`, `otro: linterna`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.games.d6.lines import words
from bot.text.fields import checked_name
from bot.text.gear import Belonging, any_of, leftover, leftover_name
from bot.text.line import Line, key
from bot.text.spelling import nearest
from mechanics.d6.gear import ARMOUR_BONUS, WEAPON_BONUS, Armour, Explosive, Gear, Weapon
from mechanics.d6.sheet import D6Sheet
from mechanics.refusal import Refusal
from mechanics.sheet import without

TYPES: dict[str, Weapon | Explosive | Armour] = {
    **{name: Weapon(code) for name, code in words.WEAPONS.items()},
    **{name: Explosive(code) for name, code in words.EXPLOSIVES.items()},
    **{name: Armour(code) for name, code in words.ARMOURS.items()},
}
# Alone, these could be the weight of a weapon or of an armour.
_WEIGHTS = ("ligera", "media", "mediana", "pesada", "moderna")
_TYPE = any_of(without(TYPES, *_WEIGHTS))
_WEIGHT = any_of(_WEIGHTS)
# Kinds of a type, which are worth keeping as its name.
_MODELS = ("revolver", "fusil")
_ITEM = re.compile(r"objeto\b|otro ?:")
_AMOUNT = re.compile(r"(?:\+ ?|(?<!\w)[-x×])[0-9]+\b")


def equip(sheet: D6Sheet, line: Line) -> D6Sheet:
    if marked := _ITEM.match(line.body):
        return with_item(sheet, leftover_name(line, [marked.span()]))
    found = list(_TYPE.finditer(line.body))
    if amount := _AMOUNT.search(line.body):
        types = [] if found else _types_giving(amount[0].replace(" ", ""))
        fixes = [line.swap(*amount.span(), f" {each}") for each in types or [""]]
        raise Refusal("gear-amount", text=amount[0], fixes=fixes)
    if not found:
        raise _type_refusal(line)
    is_list = re.fullmatch(r"(?:\W|\by\b)*", _TYPE.sub("", line.body))
    if is_list and len({TYPES[each[0]] for each in found}) > 1:
        for each in found:
            sheet = equip(sheet, Line.read(line.typed[slice(*each.span())]))
        return sheet
    kind, name = found[-1], leftover(line, [found[-1].span()])
    if name and re.search(r"(?:,| y) $", line.body[: kind.start()]) and len(found) > 1:
        pieces = [line.typed[: kind.start()].removesuffix(" y ").strip(" ,"), kind[0]]
        raise Refusal("gear-one-at-a-time", fixes=pieces)
    # In `escopeta recortada` the type is the start of the name.
    if re.match(r" \w", line.body[kind.end() :]) or (kind[0] in _MODELS and not name):
        name = leftover(line, [])
    return with_gear(sheet, Gear(TYPES[kind[0]], checked_name(name) if name else None))


def _types_giving(bonus: str) -> list[str]:
    melee = (Weapon.LIGHT, Weapon.MEDIUM, Weapon.HEAVY)
    points = [*[(f"arma {each}", WEAPON_BONUS[each]) for each in melee], *ARMOUR_BONUS.items()]
    return [name for name, given in points if bonus == f"+{given}"]


def _type_refusal(line: Line) -> Refusal:
    if weight := _WEIGHT.search(line.body):
        kinds = [f"{noun} {weight[0]}" for noun in ("arma", "armadura")]
        fixes = [line.swap(*weight.span(), kind) for kind in kinds if kind in TYPES]
    else:
        fixes = [
            line.swap(*word.span(), name)
            for word in [*re.finditer(r".+", line.body), *re.finditer(r"\w{5,}", line.body)]
            for name in nearest(word[0], without(TYPES, *_WEIGHTS))[:1]
        ]
    fixes += [line.swap(0, 0, "otro: "), line.plus("arma ligera"), line.plus("arma mediana")]
    return Refusal("gear-type", fixes=fixes)


def with_gear(sheet: D6Sheet, gear: Gear) -> D6Sheet:
    """One armour, one shield, and one weapon or explosive of each name."""
    if isinstance(gear.type, Armour):
        slot = "escudo" if gear.type is Armour.SHIELD else "armadura"
    else:
        slot = f"arma {key(gear.name or gear.type)}"
    return replace(sheet, gear={**sheet.gear, slot: gear})


def with_item(sheet: D6Sheet, name: str) -> D6Sheet:
    return replace(sheet, items={**sheet.items, f"objeto {key(name)}": name})


def belongings(sheet: D6Sheet) -> Iterator[Belonging]:
    for slot, gear in sheet.gear.items():
        aliases = tuple(name for name, kind in TYPES.items() if kind is gear.type)
        yield Belonging(slot, gear.name or aliases[0], aliases)
    yield from (Belonging(slot, name) for slot, name in sheet.items.items())


def unequip(sheet: D6Sheet, slot: str) -> D6Sheet:
    return replace(sheet, gear=without(sheet.gear, slot), items=without(sheet.items, slot))
