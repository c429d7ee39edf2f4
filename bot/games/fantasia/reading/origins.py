"""Read a tribe or a profession: `Mago men+1 dpm4 equipo: Cetro, Piro nivel 3: Hielo`."""

from collections.abc import Container
from dataclasses import replace

from bot.core.equipping import equip
from bot.core.games import AnyGame
from bot.core.library import Shelf, find
from bot.games.fantasia.equipping import OriginOrder
from bot.games.fantasia.reading.rolls import ROLLED_SCORES
from bot.games.fantasia.reading.things import THING
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.holes import ListOf, Nested, Number, Words
from bot.grammar.terms import Reading, Term
from bot.reading.library import entry_reading
from bot.reading.sheet_holes import SHEET_HOLES, Label, WholeList
from bot.reading.sheet_numbers import typed_numbers
from bot.reading.sheets import NAME, name_of
from bot.reading.states import modifiers_of
from bot.reading.thing_details import check_affinities, without_affinities
from bot.reading.things import MODIFIER, Order, thing_orders
from bot.text.names import checked_name
from bot.text.words import spellings
from mechanics.fantasia.advancement import MAX_LEVEL
from mechanics.fantasia.schema import POOL_DICE
from mechanics.fantasia.sheet import FantasiaSheet
from mechanics.fantasia.traits import Role, Trait
from mechanics.states import Affinity
from mechanics.things import AFFINITIES

SCORES = (*ROLLED_SCORES, "fantasia-sheet.unrolled")
DICE = [Slot(f"fantasia-sheet.{code}") for code in POOL_DICE]

# The name and the numbers, which are all that a sheet's own line gives: `Ladrón sue+1 dpv3 dpm1`.
NUMBERS = Grammar(
    "fantasia.trait",
    [NAME, Slot("state.modifier", many=True), *DICE],
    holes=SHEET_HOLES | {"score": Words(SCORES)},
    joints=("common.pauses", "fantasia-sheet.origin-joints"),
    missing="name-missing",
)
_BROUGHT = (
    Slot("fantasia-origin.gear", many=True),
    Slot("fantasia-origin.abilities", many=True),
    *(Slot(f"sheet.{slot}", many=True) for slot in AFFINITIES),
)
_HOLES = {
    **NUMBERS.holes,
    "things": WholeList(Nested(without_affinities(THING))),
    "types": ListOf(Label(), "sheet.between-types"),
}
# In `nivel 3: Piro, men+1`, the modifier is the level's, and not that of the thing before it.
_LATER_THING = replace(
    THING,
    slots=[
        replace(slot, section="fantasia-origin.modifier") if slot is MODIFIER else slot
        for slot in without_affinities(THING).slots
    ],
)
# All that follows `nivel`, up to the next one: `3: men+1, Hielo inmune: veneno`.
_LATER = Grammar(
    "fantasia.later-level",
    [
        Slot("fantasia-origin.level", opens=True),
        Slot("fantasia-origin.raise", subject=True, many=True, opens=True, after="level"),
        Slot(
            "fantasia-origin.things",
            subject=True,
            opens=True,
            after="level",
            unlisted=True,
            yields=1,
        ),
        *(replace(slot, subject=True, after="level") for slot in _BROUGHT),
    ],
    holes=_HOLES
    | {"value": Number(least=1, most=MAX_LEVEL), "things": WholeList(Nested(_LATER_THING))},
    joints=("common.pauses", "thing.joiners"),
)
ORIGIN = replace(
    NUMBERS, name="fantasia.origin", holes=_HOLES | {"grant": Nested(_LATER)}
).with_slots(
    *_BROUGHT,
    Slot("fantasia-origin.later", many=True),
    Slot("fantasia-origin.unread", refused=True),
)


def typed_trait(reading: Reading, role: Role) -> Trait:
    """Return the name and the modifiers of a reading, as a trait."""
    return Trait(role, name_of(reading), modifiers_of(reading, reading.all("modifier")))


def typed_dice(reading: Reading) -> dict[str, int]:
    """Return the dice of PV and PM that a reading gives."""
    return typed_numbers(reading, reading.all(*POOL_DICE), {})


def parts_by_level(origin: Reading) -> list[tuple[int, Reading]]:
    """Return the parts of an origin's reading in order, each after the level at which it counts."""
    later = [(term.value.value("level"), term.value) for term in origin.all("later")]
    return [(1, origin), *sorted(later, key=lambda part: part[0])]


def orders_of(part: Reading, role: Role, game: AnyGame, sheet: FantasiaSheet) -> list[Order]:
    """Return the orders that give a sheet what one part of its tribe or profession brings."""
    check_affinities(part, before_thing=spellings("sheet.keys")[Shelf.THING][0])
    things = []
    for term in part.all("things", "gear", "abilities"):
        for thing in term.parts():
            is_ability = term.slot == "abilities" and not thing.all("role", "cost", "school")
            role_terms = [Term("role", "ability")] if is_ability else []
            things.append(replace(thing, terms=[*role_terms, *thing.terms]))

    affinities = [
        Affinity(checked_name(name), AFFINITIES[term.slot])
        for term in part.all(*AFFINITIES)
        for name in term.values.get("types", ())
    ]
    raised = modifiers_of(part, part.all("raise"))
    own = OriginOrder(name=role, modifiers=raised, affinities=affinities)
    return [*thing_orders(things, game, sheet), own]


def brought_at(
    levels: Container[int], role: Role, game: AnyGame, sheet: FantasiaSheet
) -> list[Order]:
    """Return the orders for what the library says that a sheet's origin brings at some levels."""
    trait = sheet.traits.get(role)
    entry = find(game.library, Shelf(role), trait.name) if trait else None
    if entry is None or entry.is_kept:
        return []

    orders: list[Order] = []
    with entry_reading(entry, ORIGIN) as origin:
        for level, part in parts_by_level(origin):
            if level in levels:
                *things, own = orders_of(part, role, game, equip(game, sheet, orders))
                is_regained = level <= (sheet.top_level or 0)
                orders += [own] if is_regained else [*things, own]
    return orders


def without_levels_above(
    level: int, role: Role, game: AnyGame, sheet: FantasiaSheet
) -> FantasiaSheet:
    """Return a sheet less what the levels above one added to its scores. It keeps their things."""
    for order in brought_at(range(level + 1, sheet.level + 1), role, game, sheet):
        if isinstance(order, OriginOrder):
            lost = {score: -points for score, points in order.modifiers.items()}
            sheet = OriginOrder(name=role, modifiers=lost).apply(sheet)
            sheet = replace(sheet, top_level=max(sheet.level, sheet.top_level or 0))
    return sheet
