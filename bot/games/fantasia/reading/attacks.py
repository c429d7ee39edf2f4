"""Read a Fantasía attack: `espada sue:1`, `arrojadiza 1d`, `magia 2d pm3`, `curar 2d pm3`."""

from dataclasses import dataclass, replace

from bot.core.orders import AttackOrder
from bot.core.table import Character, sheet_of
from bot.games.fantasia.arms import FantasiaAttack
from bot.games.fantasia.reading import rolls
from bot.grammar.grammar import Grammar, Slot, Source
from bot.grammar.holes import Found, Number
from bot.grammar.terms import Reading
from bot.grammar.tokens import DICE
from bot.grammar.vocabulary import Names
from bot.grammar.words import codes, spellings, word_set
from bot.reading import attacks
from bot.reading.attacks import MAX_DICE, AttackDialect, as_comment, offering, unwanted
from bot.reading.rolls import BONUS, NO_ADVANTAGE, bonus_of
from bot.text.line import key
from mechanics.fantasia.sheet import FantasiaSheet
from mechanics.fantasia.traits import Arm, Reach, Role, Spell, Trait
from mechanics.refusal import Fix, Refusal

_SOME_DICE = ("1d", "2d", "3d")


@dataclass(frozen=True)
class Points(Number):
    """A signed number. One that touches the dice is of the damage, and any other is not."""

    must_be_signed: bool = True
    touches_dice: bool = False

    def read(self, source: Source, at: int) -> Found:
        line = source.line
        touches_dice = line.is_glued(at) and line.tokens[at - 1].kind == DICE
        return super().read(source, at) if touches_dice == self.touches_dice else ()


ATTACK = Grammar(
    "fantasia.attack",
    [
        attacks.ARM,
        # The book's words give way to the names on a sheet.
        Slot("fantasia-attack.weapons", name="weapon", rivals=("arm",), subject=True, yields=1),
        Slot("fantasia-attack.school", subject=True, yields=1),
        Slot("fantasia-attack.reach", subject=True, yields=1),
        BONUS,
        Slot("fantasia-attack.damage"),
        Slot("attack.more-dice", many=True),
        attacks.POWER,
        Slot("fantasia-attack.cost"),
        replace(attacks.DEFENCE, also=(*attacks.DEFENCE.also, "fantasia-attack.defence")),
        *rolls.LUCK_SLOTS,
        *attacks.CIRCUMSTANCES,
        NO_ADVANTAGE,
    ],
    holes=attacks.ATTACK_HOLES
    | rolls.CHECK_HOLES
    | {"signed": Points(), "points": Points(touches_dice=True)},
    joints=(*attacks.JOINTS, "fantasia-attack.joints"),
    is_action=True,
)


class FantasiaAttacks(AttackDialect):
    grammar = ATTACK
    means = ("arm", "weapon", "school", "reach")

    def names(self, attacker: Character | None) -> Names:
        return {"arm": attacks.thing_vocabulary(_arms(FantasiaSheet.of(sheet_of(attacker))))}

    def order(self, reading: Reading, attacker: Character | None, is_area: bool) -> AttackOrder:
        _check_numbers(reading)
        sheet, damage = FantasiaSheet.of(sheet_of(attacker)), reading.one("damage")
        dice, points = (damage["d"], damage.values.get("points", 0)) if damage else (None, 0)
        slot, saved = _arms(sheet).get(reading.value("arm"), (None, None))
        bonus, power = bonus_of(reading), attacks.power_of(reading)
        means: Trait | Spell
        if isinstance(saved, Spell) or (saved is None and reading.all("school", "cost")):
            means, power = _spell(reading, sheet, saved, dice), power + points
            if not means.dice and (power or (means.is_sure and bonus)):
                raise Refusal("spell-takes-nothing", thing=means.name)
        else:
            # An NPC's `tentáculo 2d` is whatever the GM calls its blow.
            if saved is None and not (dice and attacker and attacker.owner is None):
                slot = _in_hand(reading, sheet)
            means = _weapon(reading, sheet.traits.get(slot or ""), dice, points)
        intent = FantasiaAttack(
            means=_heavier(reading, means),
            slot=slot,
            power=power,
            bonus=bonus,
            difficulty=reading.value("defence"),
        )
        return AttackOrder(intent, rolls.ROLLS.stake(reading))


def _arms(sheet: FantasiaSheet) -> dict[str, tuple[str | None, Trait | Spell]]:
    """Return each weapon with its slot, and each spell, by their names."""
    arms: dict[str, tuple[str | None, Trait | Spell]] = {
        trait.name: (slot, trait)
        for slot, trait in sheet.traits.items()
        if trait.arm and trait.count
    }
    return arms | {spell.name: (None, spell) for spell in sheet.spells.values()}


def _check_numbers(reading: Reading) -> None:
    """Ask about a number that may be of the damage, or of the comment, as well as of the attack."""
    line, damage, defence = reading.line, reading.one("damage"), reading.one("defence")
    for bonus in reading.all("bonus"):
        if damage and bonus.code == "signed" and bonus.start == damage.start + 1:
            dice, points = reading.text(damage), f"{bonus.value:+}"
            meant = (dice + points, f"{points} {dice}")
            fixes = [Fix(line.replacing(damage.start, bonus.end, e), "with", e) for e in meant]
            raise Refusal("attack-or-damage", text=points, fixes=fixes)
    if defence and defence.code == "short" and set(defence.span) & set(reading.unread or ()):
        plain = f"def {defence.value}"
        fixes = [
            Fix(reading.replacing(defence, plain), "with", plain),
            as_comment(reading, defence),
        ]
        raise Refusal("number-or-comment", text=reading.text(defence), fixes=fixes)


def _in_hand(reading: Reading, sheet: FantasiaSheet) -> str | None:
    """Return the slot of the weapon in hand, unless the line describes another."""
    reach, is_described = reading.value("reach"), bool(reading.all("reach", "damage"))
    # In `bola de fuego`, «de fuego» names no weapon.
    is_named = "weapon" in reading or reach not in (None, Reach.FIREARM)
    if reading.unread and not is_named and (sheet.weapon or is_described):
        line, span = reading.line, reading.unread
        meant = [sheet.weapon.name] if sheet.weapon and not is_described else []
        meant += [texts[0] for texts in spellings("fantasia-attack.school").values()]
        fixes = [Fix(line.commenting(*span, each), "with", each) for each in meant]
        fixes.append(Fix(line.commenting(*span), "comment"))
        raise Refusal("weapon-or-spell", fixes=fixes)
    return None if reach or is_named else sheet.in_hand


def _spell(reading: Reading, sheet: FantasiaSheet, saved: Spell | None, dice: int | None) -> Spell:
    if (reach := reading.one("reach")) and reach.code == Reach.FIREARM:
        element = reading.line.text(reach.end - 1, reach.end)
        fixes = [as_comment(reading, reach, f"tipo: {element}"), as_comment(reading, reach)]
        raise Refusal("element-or-comment", text=element, fixes=fixes)
    unwanted(reading, ["reach", "weapon"], "leftover")
    school, heals = reading.one("school"), reading.value("school") == "heal"
    if saved:
        if heals and not saved.heals:
            unwanted(reading, ["school"], "leftover")
        if dice and not saved.dice:
            raise Refusal("spell-takes-nothing", thing=saved.name)
        return replace(saved, dice=dice or saved.dice, cost=reading.value("cost", saved.cost))
    if dice is None:
        known = [each.name for each in sheet.spells.values() if each.dice and each.heals == heals]
        if known and school:
            fixes = [Fix(reading.replacing(school, name), "with", name) for name in known]
            raise Refusal("gear-which", fixes=fixes)
        raise offering(reading, "which-spell-dice", _SOME_DICE, _after_terms(reading))
    if "cost" not in reading:
        raise offering(reading, "which-cost", ("pm1", "pm3", "pm0"), _after_terms(reading))
    return Spell("", dice, reading.value("cost"), heals=heals)


def _after_terms(reading: Reading) -> int | None:
    return reading.terms[-1].end if reading.terms else None


def _weapon(reading: Reading, saved: Trait | None, dice: int | None, points: int) -> Trait:
    unwanted(reading, ["cost", "school"], "leftover")
    common, reach = reading.one("weapon"), reading.one("reach")
    if saved and saved.arm:
        if reach and reach.code == Reach.FIREARM != saved.arm.reach:
            # In `hacha de fuego`, the axe is no firearm.
            unwanted(reading, ["reach"], "leftover")
        arm = replace(saved.arm, dice=dice, damage_bonus=points) if dice else saved.arm
        return replace(saved, arm=replace(arm, reach=Reach(reach.code)) if reach else arm)
    if dice is None:
        raise offering(reading, "which-damage", _SOME_DICE, _after_terms(reading))
    kind = codes("fantasia-attack.kinds").get(key(common.code)) if common else None
    is_other = kind != Reach.FIREARM if common else reading.unread
    if reach and is_other and key(reading.text(reach)) in word_set("fantasia-attack.fiery"):
        firearm = spellings("fantasia-attack.reach")[Reach.FIREARM][0]
        fixes = [as_comment(reading, reach)]
        fixes.append(Fix(reading.replacing(reach, firearm), "with", firearm))
        raise Refusal("fiery", fixes=fixes)
    arm = Arm(Reach(reading.value("reach", kind or Reach.MELEE)), dice, points)
    return Trait(Role.ITEM, reading.text(common) if common else "", arm=arm)


def _heavier(reading: Reading, means: Trait | Spell) -> Trait | Spell:
    """Return a weapon or a spell with the dice that a line adds, as in `espada +1d`."""
    more = sum(t.value if t.code == "added" else -t.value for t in reading.all("more-dice"))
    if not more:
        return means
    arm = means if isinstance(means, Spell) else means.arm
    if not (arm and arm.dice and 1 <= arm.dice + more <= MAX_DICE):
        raise Refusal("damage-dice", text=f"{more:+}d", limit=MAX_DICE)
    if isinstance(means, Spell):
        return replace(means, dice=means.dice + more)
    return replace(means, arm=means.arm and replace(means.arm, dice=arm.dice + more))


ATTACKS = FantasiaAttacks()
