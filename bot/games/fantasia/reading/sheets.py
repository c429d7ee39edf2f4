"""Read a Fantasía sheet: `Locke fue1 agi1 sue1 profesion: Ladrón sue+1 dpv3 dpm1`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from bot.core.games import AnyGame
from bot.core.library import Shelf, find
from bot.games.fantasia.inventory import slot_of, with_trait
from bot.games.fantasia.reading.rolls import ROLLED_SCORES
from bot.games.fantasia.reading.things import THING
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.holes import Nested, Words
from bot.grammar.terms import Reading, Term
from bot.reading.library import entry_reading
from bot.reading.sheet_holes import SHEET_HOLES, WholeList
from bot.reading.sheet_numbers import Pool, check_base_or_total, number_term, typed_numbers
from bot.reading.sheets import NAME, SheetDialect, SheetGrammars, check_slip, name_of
from bot.reading.states import modifier_terms, modifiers_of
from bot.text.line import key
from mechanics.fantasia import editing
from mechanics.fantasia.editing import LEVEL, POOL_DICE
from mechanics.fantasia.scores import PRIMARIES
from mechanics.fantasia.sheet import FantasiaSheet
from mechanics.fantasia.traits import Role, Trait
from mechanics.refusal import Refusal
from mechanics.sheet import add_up, without

SCORES = (*ROLLED_SCORES, "fantasia-sheet.unrolled")
_SCORE = Words(SCORES)
_ORIGINS = {"tribe": Role.TRIBE, "profession": Role.PROFESSION}
_ROLES = _ORIGINS | {"item": Role.ITEM, "ability": Role.ABILITY}
_DICE = [Slot(f"fantasia-sheet.{code}") for code in POOL_DICE]
_LEVEL = Slot("fantasia-sheet.level", name=LEVEL)


# A tribe or a profession, as the library defines it: `Ladrón sue+1 dpv3 dpm1`.
ORIGIN = Grammar(
    "fantasia.origin",
    [
        NAME,
        Slot("state.modifier", many=True),
        *_DICE,
    ],
    holes=SHEET_HOLES | {"score": _SCORE},
    joints=("common.pauses", "fantasia-sheet.origin-joints"),
    missing="name-missing",
)
# In a sheet's line, the signed numbers that follow the level are still the trait's.
TRAIT = replace(ORIGIN, name="fantasia.trait").with_slots(replace(_LEVEL, unlisted=True))


class FantasiaSheets(SheetDialect):
    grammars = SheetGrammars.of(
        "fantasia",
        [
            *(Slot(f"fantasia-sheet.{slot}") for slot in _ORIGINS),
            *_DICE,
            _LEVEL,
            Slot("fantasia-sheet.item", many=True, unlisted=True),
            Slot("fantasia-sheet.ability", many=True, unlisted=True),
            Slot("fantasia-sheet.unnumbered", refused=True),
        ],
        SHEET_HOLES
        | {
            "score": _SCORE,
            "pool": Pool(("sheet.pool", "fantasia-sheet.pool")),
            "trait": Nested(TRAIT),
            "things": WholeList(Nested(THING)),
        },
    )
    shelves: ClassVar = {Shelf.TRIBE: ORIGIN, Shelf.PROFESSION: ORIGIN}
    upgrade = Grammar(
        "fantasia.upgrade",
        [Slot("fantasia-sheet.next-level", subject=True)],
        holes=SHEET_HOLES,
        joints=("common.pauses", "fantasia-sheet.level-joints"),
        missing="improve-level",
    )

    def written(
        self, reading: Reading, game: AnyGame, sheet: FantasiaSheet, is_new: bool
    ) -> FantasiaSheet:
        if not is_new:
            check_base_or_total(
                reading, lambda c: add_up(sheet.bonuses(c)) if c in PRIMARIES else 0
            )
        terms = reading.all("score", *POOL_DICE, LEVEL)
        copied: dict[str, int] = {}
        for term in reading.all(*_ROLES):
            if term.code == "none":
                sheet = replace(sheet, traits=without(sheet.traits, _ROLES[term.slot].value))
                continue
            trait, dice = _trait_of(term, game)
            if trait.role not in _ORIGINS.values() and (held := sheet.traits.get(slot_of(trait))):
                trait = replace(held, modifiers=trait.modifiers)
            sheet = with_trait(sheet, trait)
            copied |= dice
            terms += term.value.all(*POOL_DICE, LEVEL)
        current = None if is_new else editing.numbers_of(sheet, game.rules) | copied
        numbers = copied | typed_numbers(reading, terms, current)
        return editing.with_numbers(sheet, numbers, game.rules, is_new)

    def terms(self, sheet: FantasiaSheet, game: AnyGame) -> list[Term]:
        terms = [number_term(code, value) for code, value in sheet.scores.items()]
        last = terms
        for slot, role in _ORIGINS.items():
            if trait := sheet.traits.get(role):
                last = [Term("name", "new", {"name": trait.name}), *modifier_terms(trait.modifiers)]
                terms.append(Term(slot, "named", {"trait": Reading(last)}))
        for code, reserve in POOL_DICE.items():
            if (dice := sheet.growth[reserve].typed_dice) is not None:
                last.append(Term(code, "number", {"value": dice}))
        return terms

    def defined(self, shelf: Shelf, reading: Reading, game: AnyGame) -> tuple[str, FantasiaSheet]:
        trait, dice = _own_trait(reading, Role(shelf)), _dice_of(reading)
        sheet = with_trait(FantasiaSheet(), trait)
        return trait.name, editing.with_numbers(sheet, dice, game.rules, is_new=True)

    def upgrade_of(self, reading: Reading, game: AnyGame, sheets: Sequence[FantasiaSheet]) -> None:
        term = reading.terms[0]
        if any(term.values.get("n", sheet.level + 1) != sheet.level + 1 for sheet in sheets):
            raise Refusal("improve-level", fixes=[reading.replacing(term, LEVEL)])


def _trait_of(term: Term, game: AnyGame) -> tuple[Trait, dict[str, int]]:
    """Return a trait over the library's of its name, with the pool dice that this one gives."""
    trait = _own_trait(term.value, _ROLES[term.slot])
    if term.slot not in _ORIGINS:
        if not trait.modifiers and find(game.library, Shelf.THING, trait.name):
            raise Refusal("library-thing-is-gear", thing=trait.name)
        return trait, {}
    entry = find(game.library, Shelf(trait.role), trait.name)
    if entry is None:
        if not trait.modifiers:
            check_slip(term.value, Shelf(trait.role), game)
        return trait, {}
    with entry_reading(entry, ORIGIN, {}) as defined:
        modifiers = {**_own_trait(defined, trait.role).modifiers, **trait.modifiers}
        # A Ladrona takes the terms of a Ladrón, and keeps her own name.
        name = entry.name if key(entry.name) == key(trait.name) else trait.name
        return Trait(trait.role, name, modifiers), _dice_of(defined)


def _own_trait(reading: Reading, role: Role) -> Trait:
    return Trait(role, name_of(reading), modifiers_of(reading, reading.all("modifier")))


def _dice_of(reading: Reading) -> dict[str, int]:
    return typed_numbers(reading, reading.all(*POOL_DICE), None)


SHEETS = FantasiaSheets()
