"""Reading Fantasía gear: `Espada cuerpo a cuerpo 2d`, `Coraza de+3 pp`, `Piro magia 2d pm3`."""

import re
from dataclasses import replace

from bot.core.library import Library, Shelf, find
from bot.games.fantasia.inventory import (
    MAX_DAMAGE_DICE,
    is_suit,
    put,
    slot_of,
    with_spell,
    with_trait,
)
from bot.games.fantasia.lines import words
from bot.text.fields import MAX_SCORE, read_number, settle
from bot.text.gear import (
    Details,
    Span,
    any_of,
    blanked,
    is_same,
    leftover,
    leftover_name,
    read_details,
    split_count,
)
from bot.text.line import Line, key
from bot.text.modifiers import check_unread, either, ends_name, number_first
from bot.text.terms import bounded
from mechanics.fantasia.sheet import FantasiaSheet
from mechanics.fantasia.traits import Arm, Reach, Role, Spell, Trait
from mechanics.refusal import Refusal

_HEALS = {"magia": False, "hechizo": False, "curar": True, "curacion": True, "curativa": True}
_EMPTY_HANDS = ("desarmado", "desarmada", "sin arma", "sin armas")
# These may only describe: `Anillo mágico`, `Espada de fuego`.
_ADJECTIVES = ("magica", "magico", words.FIERY)

_ROLE = re.compile(r"(?<![a-z])(?:objeto|otro|puesto|habilidad)(?= ?:)|^habilidad(?= )")
_TAKEN_OFF = re.compile(r"me quito (?:el |la |mi )?(.+)|(.+) sin poner")
_SUIT_KIND = re.compile(rf"armadura (?=(?:{words.SUITS.pattern})\b)")
_LEAD = re.compile("(?:magia|hechizo) (?!de )")
_HEALER = re.compile(r"\b(?:cura|curacion|sanar|sanacion)(?!\w| ?:)")
_DICE = re.compile(r"(?<!\w)([0-9]+) ?d(?:ados?|([0-9]+))?(?!\w)(?: ?([+-]) ?([0-9]+)(?!\w))?")
_COST = re.compile(r"(?<!\w)pm ?[:=]? ?([0-9]+)(?!\w)|(?<![\w+-])([0-9]+) ?pm(?!\w| ?[-+:=0-9])")
_SCORE = any_of(words.MODIFIED).pattern
_MODIFIER = re.compile(
    rf"(?P<score>{_SCORE})\.?:? ?(?P<number>[+-] ?[0-9]+)(?!\w)|{number_first(words.MODIFIED)}"
    # In `Anillo +1 de plata`, «de» is no score.
    r"(?!(?<= de) (?!pp\b|y\b|\w+[+-])[a-z])"
)
_UNSIGNED = re.compile(
    rf"(?<!\w)({either(words.MODIFIED)})(?:[=:]?| (?=[0-9]+ *(?:·|$)))([0-9]+)(?!\w)"
)
_STRANDED = re.compile(rf"(?<=·) (?!de )({_SCORE})")
_DETAIL = re.compile(r"\b(?:tipo|elemento|municion) ?: ?\w*")
_AND = re.compile(r"(?<=·) y (?=·)")
_HEAVY, _KIND = any_of(["pp"]), any_of([*words.REACHES, *_HEALS])


def parting(line: Line, library: Library) -> Span | None:
    """Where another thing begins. `Espada, 2d` is one thing, and so is `Capa y capucha`."""
    listed = line.body.partition("efecto")[0]
    terms = (_DICE, _COST, _MODIFIER, _HEAVY, _KIND, _ROLE, _DETAIL)
    names = blanked(listed, [each.span() for term in terms for each in term.finditer(listed)], "·")
    for found in re.finditer(r", | y ", listed):
        before, after = names[: found.start()], re.split(", | y ", names[found.end() :])[0]
        first = split_count(Line.read(line.typed[: found.start()]))[0]
        is_counted = split_count(Line.read(after))[1] is not None
        is_listed = found[0] == ", " or is_counted or "·" in before
        if not (is_listed or find(library, Shelf.THING, first.body)):
            continue
        # After some terms, a bare word may be one more of them, as in `Piro 2d, fuego`.
        is_new = is_counted or "·" in after or not line.typed[found.end()].islower()
        is_thing = is_new or "·" not in before
        if is_thing and re.search("[a-z]", before) and re.match("[0-9 ]*[a-z]", after):
            return found.span()
    return None


def equip(sheet: FantasiaSheet, whole: Line) -> FantasiaSheet:
    if key(whole.body) in _EMPTY_HANDS:
        return replace(sheet, in_hand=None)
    if off := _TAKEN_OFF.fullmatch(whole.body):
        return _taken_off(sheet, off[1] or off[2])
    line, details = read_details(whole, words.PASSING)
    signed = list(_MODIFIER.finditer(line.body))
    rest = blanked(line.body, [each.span() for each in signed], "·")
    dice, cost = _DICE.search(rest), _COST.search(rest)
    if dice and _DICE.search(rest, dice.end()):
        raise Refusal("gear-dice", limit=MAX_DAMAGE_DICE)
    # An earlier one is part of the name: `Bola de fuego magia 2d pm3`.
    kind = next(reversed([*_KIND.finditer(rest)]), None)
    # A «Poción de curación» is no spell.
    is_school = kind and kind[0] in _HEALS and (cost or dice or not ends_name(line, kind.start()))
    school = kind if is_school else None
    is_spell = school or (not kind and _HEALER.match(rest))
    is_known = key(leftover(line, [each.span() for each in (dice,) if each])) in sheet.spells
    if cost or (is_spell and (dice or (school and details.given))) or (is_known and not signed):
        if details.count is not None and line.body.startswith(" "):
            # No spell is counted: `Mil agujas` is its name.
            line = replace(line, body=whole.body[: len(line.body)])
        return with_spell(sheet, _spell(sheet, line, details, dice, cost, school))
    reach = kind if kind and kind[0] in words.REACHES else None
    if reach and not dice and reach[0] not in _ADJECTIVES:
        raise needs_dice(line, "weapon-needs-dice")
    trait = _trait(line, signed, [dice.span(), *([reach.span()] if reach else [])] if dice else [])
    held = next((each for each in sheet.traits.values() if _is_same(each, trait)), None)
    arm = Arm(_reach(line, trait.name, held, reach, dice), *_damage(dice)) if dice else None
    if held:
        modifiers = {code: n for code, n in {**held.modifiers, **trait.modifiers}.items() if n}
        heavy = held.is_heavy or trait.is_heavy
        trait = replace(held, modifiers=modifiers, is_heavy=heavy, is_spare=False)
    else:
        _check_worn(line, trait, signed, is_weapon=bool(arm))
    trait = details.on(replace(trait, arm=arm or trait.arm), held)
    sheet = put(sheet, trait)
    return replace(sheet, in_hand=slot_of(trait)) if trait.arm and trait.count else sheet


def _taken_off(sheet: FantasiaSheet, name: str) -> FantasiaSheet:
    for suit in filter(is_suit, sheet.traits.values()):
        if f"{key(suit.name)} ".startswith(f"{key(name)} "):
            return with_trait(sheet, replace(suit, is_spare=True))
    raise Refusal("no-such-suit")


def _is_same(one: Trait, other: Trait) -> bool:
    return one.role is other.role and is_same(one.name, other.name)


def _check_worn(line: Line, trait: Trait, signed: list[re.Match[str]], is_weapon: bool) -> None:
    """`Poción pv+10` may heal ten once, or add ten to the maximum for as long as it is carried."""
    is_named = words.WORN.fullmatch(key(trait.name).split()[0])
    is_plain = not (is_weapon or is_named or trait.is_heavy or _ROLE.search(line.body))
    if is_plain and trait.modifiers and {*trait.modifiers} <= {"pv", "pm"}:
        at = signed[0].start()
        fixes = [line.swap(at, at, " efecto: "), line.swap(0, 0, "puesto: ")]
        raise Refusal("use-or-wear", name=trait.name, fixes=fixes)


def needs_dice(line: Line, reason: str) -> Refusal:
    return Refusal(reason, fixes=[line.plus(f"{count}d") for count in (1, 2, 3)])


def _trait(line: Line, signed: list[re.Match[str]], arm: list[Span]) -> Trait:
    role, heavy = _ROLE.search(line.body), _HEAVY.search(line.body)
    read = [*arm, *[each.span() for each in (role, heavy, _SUIT_KIND.match(line.body)) if each]]
    _check_notation(line, [*read, *[each.span() for each in signed]], is_weapon=bool(arm))
    for each in signed:
        is_named = each["score"] and ends_name(line, each.start())
        read.append((each.end("score"), each.end()) if is_named else each.span())
    read += [each.span() for each in _AND.finditer(blanked(line.body, read, "·"))]
    return Trait(
        Role.ABILITY if role and role[0] == Role.ABILITY else Role.ITEM,
        leftover_name(line, read),
        settle(line, [read_number(each, words.MODIFIED) for each in signed]),
        is_heavy=heavy is not None,
    )


def _reach(
    line: Line, name: str, held: Trait | None, typed: re.Match[str] | None, dice: re.Match[str]
) -> Reach:
    """The kind that was typed; failing that, the weapon's own, or the one that its name tells."""
    common = words.COMMON_WEAPONS.get(key(name).partition(" ")[0])
    known = held.arm.reach if held and held.arm else common
    if typed is None:
        if known is None:
            offered = (Reach.MELEE, Reach.PROJECTILE, Reach.THROWN)
            fixes = [line.plus(each) for each in offered]
            if key(name).endswith(" cura"):
                fixes = [line.swap(line.body.rindex(" cura"), dice.start(), " efecto: pv +")]
            raise Refusal("weapon-needs-kind", fixes=fixes)
        return Reach(known)
    reach, word = Reach(words.REACHES[typed[0]]), line.typed[slice(*typed.span())]
    is_beside_name = typed.end() < dice.start() and re.search(r"\w $", line.body[: typed.start()])
    describes = typed[0] in _ADJECTIVES
    would_replace = held and held.arm and (describes or (reach is Reach.THROWN and reach != known))
    if is_beside_name and (would_replace or (describes and reach != known)):
        kinds = [word if each == reach else each for each in (known or Reach.MELEE, reach)]
        bare = Line.read(line.swap(*typed.span()))
        own, other = map(line.plus, kinds)
        fixes = [own, other, bare.plus(word)]
        if typed[0] == words.FIERY:
            burning = [] if "tipo" in line.typed else [Line.read(own).plus("tipo: fuego")]
            fixes = [own, *burning, bare.plus(f"arma {word}")]
        reason = "kind-or-name-held" if held else "kind-or-name"
        raise Refusal(reason, text=word, name=name, fixes=fixes)
    if typed[0] == words.FIERY and known != Reach.FIREARM and not is_beside_name:
        meant = ("tipo: fuego", "arma de fuego")
        raise Refusal("fiery", fixes=[Line.read(line.swap(*typed.span())).plus(m) for m in meant])
    return reach


def _spell(
    sheet: FantasiaSheet,
    line: Line,
    details: Details,
    dice: re.Match[str] | None,
    cost: re.Match[str] | None,
    school: re.Match[str] | None,
) -> Spell:
    count, bonus = _damage(dice) if dice else (0, 0)
    if bonus or _MODIFIER.search(line.body):
        raise Refusal("spell-modifiers")
    lead = _LEAD.match(line.body) if school and school.start() else None
    read = [each.span() for each in (dice, cost, lead, _ROLE.search(line.body)) if each]
    _check_notation(line, [*read, *([school.span()] if school else [])])
    if school and not _names_spell(line, school, read):
        read.append(school.span())
    name = leftover_name(line, read)
    if _HEALER.match(key(name)) and key(name).endswith(" cura"):
        # As a sheet says it: `Sanar cura 3d`.
        name = name.rpartition(" ")[0]
    held = sheet.spells.get(key(name))
    heals = bool(_HEALER.match(key(name))) or (school is not None and _HEALS[school[0]])
    spell = held or Spell(name, 0, 0, is_sure=True)
    # In `magia Aura cura 2d`, «magia» may only say what kind of thing it is.
    is_unsure = school and not (school.start() or heals) and _HEALER.search(key(name))
    if (school or heals) and not is_unsure:
        has_dice = bool(count or spell.dice)
        spell = replace(spell, heals=heals and has_dice, is_sure=heals and not has_dice)
    elif dice and spell.is_sure:
        raise Refusal("spell-needs-kind", fixes=[line.plus("magia"), line.plus("curar")])
    if not (cost or held):
        raise Refusal("spell-needs-cost", fixes=[line.plus(f"pm{each}") for each in (1, 2, 3)])
    if heals and not (spell.heals or details.given or held):
        raise needs_dice(line, "spell-needs-dice")
    paid = bounded(int(cost[1] or cost[2]), MAX_SCORE) if cost else spell.cost
    return details.on(replace(spell, dice=count or spell.dice, cost=paid), spell)


def _names_spell(line: Line, school: re.Match[str], read: list[Span]) -> bool:
    """As in `Curar`, `Curación mayor`, `Luz curativa` and `Bola de magia`."""
    return (
        not leftover(line, [*read, school.span()])
        or ends_name(line, school.start())
        or (school.start() == 0 and _HEALER.match(line.body) is not None)
        or (school[0] == "curativa" and school.span() < min(read, default=(0, 0)))
    )


def _damage(dice: re.Match[str]) -> tuple[int, int]:
    if not 1 <= int(dice[1]) <= MAX_DAMAGE_DICE or dice[2] not in (None, "6"):
        raise Refusal("gear-dice", limit=MAX_DAMAGE_DICE)
    return int(dice[1]), bounded(int(dice[3] + dice[4]), MAX_SCORE) if dice[3] else 0


def _check_notation(line: Line, read: list[Span], is_weapon: bool = False) -> None:
    """A modifier that is misspelt, or has no sign or no score, must not slip into the name."""
    rest = blanked(line.body, read, "·")
    if found := _UNSIGNED.search(rest):
        fixes = [line.swap(*found.span(), f"{found[1]}+{found[2]}")]
        raise Refusal("gear-modifier", text=line.typed[slice(*found.span())], fixes=fixes)
    check_unread(line, rest, words.MODIFIED, ("at", "de") if is_weapon else ("de", "dm", "at"))
    for found in _STRANDED.finditer(rest):
        # In `Anillo de +1 fuerza` and `2d+1 at`, the number went to what came before it.
        if number := re.search(r"(?: de )?([+-] ?[0-9]+)$", line.body[: found.start()]):
            fixes = [line.swap(number.start(), found.end(), f" {found[1]}{number[1]}")]
            text = line.typed[number.start(1) : found.end()]
            raise Refusal("gear-modifier", text=text, fixes=fixes)
