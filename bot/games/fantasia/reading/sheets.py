"""Read a Fantasía sheet: `Locke fue1 agi1 sue1 profesion: Ladrón sue+1 dpv3 dpm1`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from bot.core.games import AnyGame
from bot.core.library import Shelf, find
from bot.core.stored import Sheet
from bot.games.fantasia.equipping import OriginOrder, receive
from bot.games.fantasia.inventory import slot_of, with_trait
from bot.games.fantasia.reading.origins import (
    DICE,
    NUMBERS,
    ORIGIN,
    SCORES,
    brought_at,
    typed_dice,
    typed_trait,
    without_levels_above,
)
from bot.games.fantasia.reading.things import THING
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.holes import Nested
from bot.grammar.terms import Reading, Term
from bot.reading.library import entry_reading
from bot.reading.near_entries import check_library_slip
from bot.reading.sheet_holes import SHEET_HOLES
from bot.reading.sheet_numbers import typed_numbers
from bot.reading.sheets import SheetDialect, name_term
from bot.reading.states import modifier_terms
from bot.reading.things import Order
from bot.text.line import key
from bot.text.names import is_same
from mechanics.fantasia.schema import LEVEL, POOL_DICE
from mechanics.fantasia.sheet import FantasiaSheet
from mechanics.fantasia.traits import ORIGINS, Role, Trait
from mechanics.refusal import Refusal
from mechanics.sheet import without

# The role of the trait that each slot names.
_ORIGINS = {"tribe": Role.TRIBE, "profession": Role.PROFESSION}
_POSSESSIONS = {"item": Role.ITEM, "ability": Role.ABILITY}
_LEVEL = Slot("fantasia-sheet.level", name=LEVEL)

# In a sheet's line, the signed numbers that follow the level are still the trait's.
TRAIT = NUMBERS.with_slots(replace(_LEVEL, unlisted=True))


class FantasiaSheets(SheetDialect):
    score_sections = SCORES
    pool_sections = ("sheet.pool", "fantasia-sheet.pool")
    slots = (
        Slot("fantasia-sheet.tribe"),
        Slot("fantasia-sheet.profession"),
        *DICE,
        _LEVEL,
        Slot("fantasia-sheet.item", many=True, unlisted=True),
        Slot("fantasia-sheet.ability", many=True, unlisted=True),
        Slot("fantasia-sheet.unnumbered", refused=True),
    )
    holes: ClassVar = {"trait": Nested(TRAIT)}
    thing = Nested(THING)
    upgrade = Grammar(
        "fantasia.upgrade",
        [Slot("fantasia-sheet.next-level", subject=True)],
        holes=SHEET_HOLES,
        joints=("common.pauses", "fantasia-sheet.level-joints"),
        missing="improve-level",
    )
    shelves: ClassVar = {Shelf.TRIBE: ORIGIN, Shelf.PROFESSION: ORIGIN}

    def apply(self, reading: Reading, game: AnyGame, sheet: FantasiaSheet, is_new: bool) -> Sheet:
        library_dice: dict[str, int] = {}
        for term in reading.all(*_ORIGINS):
            role = _ORIGINS[term.slot]
            if term.code == "none":
                sheet = replace(sheet, traits=without(sheet.traits, role.value))
            else:
                trait, dice = _origin_of(term.value, role, game)
                sheet = with_trait(sheet, trait)
                library_dice |= dice
        for term in reading.all(*_POSSESSIONS):
            sheet = _with_possession(term.value, _POSSESSIONS[term.slot], game, sheet)
        sheet = _with_all_brought(reading, game, sheet, is_new)

        # The dice and the level are the sheet's, even where they follow a trait's name.
        terms = [t for t in reading.every_term() if t.slot in (*POOL_DICE, LEVEL)]
        current = {} if is_new else game.schema.numbers(sheet) | library_dice
        numbers = library_dice | typed_numbers(reading, reading.all("score") + terms, current)
        after: Sheet = game.schema.with_numbers(sheet, numbers, is_new)
        return after

    def terms(self, sheet: FantasiaSheet, game: AnyGame) -> list[Term]:
        terms = super().terms(sheet, game)
        # After a trait, the dice are read as part of it, so that is where they are written.
        innermost = terms
        for slot, role in _ORIGINS.items():
            if trait := sheet.traits.get(role):
                name = Term("name", "new", {"name": trait.name})
                innermost = [name, *modifier_terms(trait.modifiers)]
                terms.append(Term(slot, "named", {"trait": Reading(innermost)}))
        for code, pool in POOL_DICE.items():
            if (dice := sheet.growth[pool].typed_dice) is not None:
                innermost.append(Term(code, "number", {"value": dice}))
        return terms

    def upgrade_of(
        self, reading: Reading, game: AnyGame, sheets: Sequence[FantasiaSheet]
    ) -> list[list[Order]]:
        """Return, for each sheet, the orders for what its next level brings."""
        term = reading.terms[0]
        if "n" in term.values and any(term["n"] != sheet.level + 1 for sheet in sheets):
            raise Refusal("improve-level", fixes=[reading.replacing(term, LEVEL)])
        return [
            [
                order
                for role in ORIGINS
                for order in brought_at([sheet.level + 1], role, game, sheet)
            ]
            for sheet in sheets
        ]


def _origin_of(reading: Reading, role: Role, game: AnyGame) -> tuple[Trait, dict[str, int]]:
    """Return a tribe or a profession, with the modifiers and the dice that the library gives it."""
    typed = typed_trait(reading, role)
    entry = find(game.library, Shelf(role), typed.name)
    if entry is None:
        if not typed.modifiers:
            check_library_slip(reading, name_term(reading), game.library, Shelf(role))
        return typed, {}

    with entry_reading(entry, ORIGIN) as defined:
        modifiers = {**typed_trait(defined, role).modifiers, **typed.modifiers}
        # A Ladrona takes the terms of a Ladrón, and keeps her own name.
        name = entry.name if key(entry.name) == key(typed.name) else typed.name
        return Trait(role, name, modifiers), typed_dice(defined)


def _with_possession(
    reading: Reading, role: Role, game: AnyGame, sheet: FantasiaSheet
) -> FantasiaSheet:
    """Return the sheet with an item or an ability. One that it has only changes its modifiers."""
    typed = typed_trait(reading, role)
    if not typed.modifiers and find(game.library, Shelf.THING, typed.name):
        raise Refusal("library-thing-is-gear", thing=typed.name)
    trait = sheet.traits.get(slot_of(typed), typed)
    return with_trait(sheet, replace(trait, modifiers=typed.modifiers))


def _with_all_brought(
    reading: Reading, game: AnyGame, sheet: FantasiaSheet, is_new: bool
) -> FantasiaSheet:
    """Return the sheet with what a line's new tribe, profession or level brings it.

    Someone in play who takes up an origin keeps all that they have, and gets only what they lack.
    """
    level_terms = [term for term in reading.every_term() if term.slot == LEVEL]
    current = {} if is_new else {LEVEL: sheet.level}
    level = typed_numbers(reading, level_terms, current).get(LEVEL, sheet.level)
    held = [] if is_new else [each.name for each in game.belongings(sheet)]
    for slot, role in _ORIGINS.items():
        if slot in reading:
            typed = [term["score"] for term in _typed_modifiers(reading, slot)]
            orders = [
                _without_scores(order, typed)
                for order in brought_at(
                    range(level + 1), role, game, replace(sheet, top_level=None)
                )
                if not any(is_same(order.name, name) for name in held)
            ]
        else:
            sheet = without_levels_above(level, role, game, sheet)
            orders = brought_at(range(sheet.level + 1, level + 1), role, game, sheet)
        if orders:
            sheet = receive(game, sheet, orders)
    return sheet


def _typed_modifiers(reading: Reading, slot: str) -> list[Term]:
    origins = [term.value for term in reading.all(slot) if term.code != "none"]
    return [term for origin in origins for term in origin.all("modifier")]


def _without_scores(order: Order, typed: Sequence[str]) -> Order:
    """Return an order that adds to no typed modifier of an origin, which is already its total."""
    if isinstance(order, OriginOrder):
        return replace(order, modifiers=without(order.modifiers, *typed))
    return order


SHEETS = FantasiaSheets("fantasia")
