"""Writing a line's fields onto a Fantasía sheet."""

import re
from collections.abc import Container
from dataclasses import replace
from functools import partial

from bot.core.library import Definition, Library, Shelf, check_slip, find
from bot.games.fantasia.lines import words
from bot.text.fields import (
    Clause,
    Fields,
    Number,
    Vocabulary,
    checked_name,
    read_fields,
    settle,
    with_final_number,
)
from bot.text.line import Line, key
from bot.text.modifiers import ends_name
from bot.text.terms import spellings
from mechanics.fantasia.advancement import MAX_LEVEL
from mechanics.fantasia.rules import FantasiaRules
from mechanics.fantasia.scores import INITIATIVE, PRIMARIES, SECONDARIES
from mechanics.fantasia.sheet import FantasiaSheet
from mechanics.fantasia.traits import Role, Trait
from mechanics.pools import Reserve
from mechanics.refusal import Refusal, mending
from mechanics.sheet import Score, without

MAX_POOL_DICE = 20
_ORIGINS = (Role.TRIBE, Role.PROFESSION)

POOL_DICE = {"dpv": Reserve.HEALTH, "dpm": Reserve.MAGIC}
_DERIVED = (*SECONDARIES, INITIATIVE)
VOCABULARY = Vocabulary(
    words.MODIFIED
    | spellings({"pv": "vida, hp", "pm": "mana, mp"})
    | spellings({"dpv": "dpv", "dpm": "dpm", "nivel": "nivel, nv"}),
    spellings(
        {
            Role.TRIBE: "tribu, raza",
            Role.PROFESSION: "profesion, clase",
            Role.ITEM: "objeto",
            Role.ABILITY: "habilidad",
        }
    ),
    {},
    lambda _, number: number.is_signed or number.code == "pm",
)


def write(
    sheet: FantasiaSheet, fields: Fields, rules: FantasiaRules, library: Library, is_new: bool
) -> FantasiaSheet:
    # Signed numbers belong to the trait that was last named; any other field ends it.
    traits: dict[Clause, list[Number]] = {}
    own: list[Number] = []
    owner = own
    before = sheet
    for item in fields.items:
        if isinstance(item, Clause):
            owner = traits.setdefault(item, []) if item.key in [*Role] else own
        elif item.code in (*POOL_DICE, "nivel"):
            own.append(item)
        else:
            owner = owner if item.is_signed else own
            owner.append(item)
    for clause, numbers in traits.items():
        role, name = Role(clause.key), _trait_name(fields, clause, numbers)
        modifiers = settle(fields.line, numbers)
        if role in _ORIGINS and (entry := find(library, Shelf(role), name)):
            sheet, modifiers = _with_copy(sheet, entry, modifiers)
            name = entry.name if key(entry.name) == key(name) else name
        elif role in _ORIGINS and not modifiers:
            check_slip(library, Shelf(role), fields.line, (clause.start, clause.end))
        elif name and not modifiers and (entry := find(library, Shelf.THING, name)):
            fixes = [
                fields.line.swap(
                    fields.line.body.rfind(role, 0, clause.start), clause.start, "equipo: "
                )
            ]
            raise Refusal("gear-needs-key", fixes=fixes)
        sheet = _with_named(sheet, role, name, modifiers)

    current = {**sheet.scores, **{code: sheet.value(code, rules) for code in _DERIVED}}
    current |= {code: sheet.growth[reserve].dice for code, reserve in POOL_DICE.items()}
    values = settle(fields.line, own, None if is_new else current | {"nivel": sheet.level})
    scores = {code: values.get(code, sheet.scores.get(code, 0)) for code in PRIMARIES}
    sheet = replace(sheet, scores={code: value for code, value in scores.items() if value})
    sheet = _with_growth(sheet, values)
    derived = partial(FantasiaSheet.value, rules=rules)
    for code in [code for code in values if code in _DERIVED]:
        sheet = with_final_number(sheet, code, values[code], derived, is_new)
    _check_rolled(before, sheet, values)
    return sheet


def _check_rolled(before: FantasiaSheet, sheet: FantasiaSheet, typed: Container[str]) -> None:
    """A first level that was rolled cannot follow its dice, as one at their maximum does."""
    for reserve, was in before.growth.items():
        is_stale = was.first_roll is not None and was.dice != sheet.growth[reserve].dice
        if is_stale and not (was.gains or reserve in typed or reserve in sheet.fixed):
            raise Refusal("rolled-with-other-dice", reserve=reserve, count=was.dice)


def origin(role: Role, line: Line) -> FantasiaSheet:
    """A blank sheet with the tribe or the profession that a line defines."""
    keyed = Line.read(f"{role}: {line.typed}")
    with mending(lambda fix: fix.removeprefix(f"{role}: ")):
        fields = read_fields(keyed, VOCABULARY)
        for item in fields.items[1:]:
            if isinstance(item, Clause) or not (item.is_signed or item.code in POOL_DICE):
                raise Refusal("origin-terms", text=keyed.typed[item.start : item.end])
        sheet = write(FantasiaSheet(), fields, FantasiaRules(), {}, is_new=True)
    if not sheet.traits:
        raise Refusal("name-missing")
    return sheet


def _with_copy(
    sheet: FantasiaSheet, entry: Definition, typed: dict[str, int]
) -> tuple[FantasiaSheet, dict[str, int]]:
    """The sheet with the entry's dice, and its modifiers but for those that are typed."""
    with entry.read() as line:
        own = origin(Role(entry.shelf), line)
    dice = {code: own.growth[reserve].typed_dice for code, reserve in POOL_DICE.items()}
    sheet = _with_growth(sheet, {code: count for code, count in dice.items() if count is not None})
    return sheet, {**own.traits[entry.shelf].modifiers, **typed}


def _trait_name(fields: Fields, clause: Clause, numbers: list[Number]) -> str:
    fields.check_name(clause, words.MODIFIED)
    if numbers and ends_name(fields.line, numbers[0].start):
        score = re.split("[+-]", fields.line.body[numbers[0].start :])[0]
        return fields.line.typed[clause.start : numbers[0].start + len(score)].strip()
    return fields.text(clause)


def _with_named(
    sheet: FantasiaSheet, role: Role, name: str, modifiers: dict[str, int]
) -> FantasiaSheet:
    if role in _ORIGINS and not name and not modifiers:
        return replace(sheet, traits=without(sheet.traits, role))
    trait = Trait(role, checked_name(name), modifiers)
    held = sheet.traits.get(slot_of(trait)) if role in (Role.ITEM, Role.ABILITY) else None
    return with_trait(sheet, replace(held, modifiers=modifiers) if held else trait)


def with_trait(sheet: FantasiaSheet, trait: Trait) -> FantasiaSheet:
    """One tribe, one profession, and one item or ability of each name."""
    slot = slot_of(trait)
    traits = {**sheet.traits, slot: trait}
    is_disarmed = slot == sheet.in_hand and not (trait.arm and trait.count)
    return replace(sheet, traits=traits, in_hand=None if is_disarmed else sheet.in_hand)


def slot_of(trait: Trait) -> str:
    is_single = trait.role in _ORIGINS
    return trait.role.value if is_single else f"{trait.role} {key(trait.name)}"


def creation_line(sheet: FantasiaSheet) -> str:
    """The scores, origins and dice of a new sheet, as they would be typed after its name."""
    parts = [f"{code}{value}" for code, value in sheet.scores.items()]
    for trait in [sheet.traits[role] for role in _ORIGINS if role in sheet.traits]:
        parts.append(f"{trait.role}: {trait.name}")
        parts += [f"{code}{value:+}" for code, value in trait.modifiers.items()]
    typed = {code: sheet.growth[reserve].typed_dice for code, reserve in POOL_DICE.items()}
    return " ".join(parts + [f"{code}{dice}" for code, dice in typed.items() if dice is not None])


def check_level_line(line: Line, sheet: FantasiaSheet) -> None:
    """All that `/mejorar` takes in this game is the next level."""
    opening = r"(?:(?:subir|sube|suben|subo|de|al?|un|\+ ?1) )*"
    level = rf"(?:nivel|nv)[ :=]*(?:a )?(?:\+ ?1|{sheet.level + 1})?"
    if not re.fullmatch(rf"(?:{opening}{level}|subir)\.?", line.body):
        raise Refusal("improve-level", fixes=["nivel"])


def _with_growth(sheet: FantasiaSheet, values: dict[str, int]) -> FantasiaSheet:
    growth = dict(sheet.growth)
    for code, reserve in POOL_DICE.items():
        if code in values:
            if not 0 <= values[code] <= MAX_POOL_DICE:
                raise Refusal("score-range", score=Score(code), low=0, high=MAX_POOL_DICE)
            growth[reserve] = replace(growth[reserve], typed_dice=values[code])
    level = values.get("nivel", sheet.level)
    if not 1 <= level <= MAX_LEVEL:
        raise Refusal("score-range", score=Score("nivel"), low=1, high=MAX_LEVEL)
    return replace(sheet, growth=growth, level=level)
