"""Read a Fantasía attack: `espada sue:1`, `arrojadiza 1d`, `magia 2d pm3`, `curar 2d pm3`."""

from dataclasses import dataclass, replace

from bot.core.orders import AttackOrder
from bot.core.table import Character, sheet_of
from bot.games.fantasia.arms import FantasiaAttack
from bot.games.fantasia.reading import rolls
from bot.grammar.grammar import Grammar, Slot, Source
from bot.grammar.holes import Found, Number
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import DICE
from bot.grammar.vocabulary import Names
from bot.grammar.writing import spell_term
from bot.reading import attacks
from bot.reading.asking import (
    beside_comment,
    offering,
    term_or_comment,
    unwanted,
)
from bot.reading.attacks import MAX_DICE, AttackDialect
from bot.reading.rolls import BONUS, NO_ADVANTAGE, bonus_of
from bot.text.line import key
from bot.text.words import codes, phrases, word_set
from mechanics.fantasia.sheet import FantasiaSheet
from mechanics.fantasia.traits import Arm, Reach, Role, Spell, Trait
from mechanics.refusal import Fix, Refusal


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
        _check_clover(reading)
        _check_fire(reading)
        sheet, damage = FantasiaSheet.of(sheet_of(attacker)), reading.one("damage")
        dice, points = (damage["d"], damage.values.get("points", 0)) if damage else (None, 0)
        slot, saved = _arms(sheet).get(reading.value("arm"), (None, None))
        bonus, power = bonus_of(reading), attacks.power_of(reading)
        means: Trait | Spell
        if isinstance(saved, Spell) or (saved is None and reading.all("school", "cost")):
            means, power = _spell(reading, saved, dice), power + points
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
    if defence and defence.code == "short" and defence is beside_comment(reading):
        plain = spell_term(ATTACK, Term("defence", "number", {"target": defence.value}), {})
        raise term_or_comment(reading, defence, "number-or-comment", [plain])


def _check_clover(reading: Reading) -> None:
    """Ask about the 🍀 of a sentence, which may only be a wish: `le doy con la espada 🍀`."""
    luck = reading.one("luck")
    if luck and not luck.values and (reading.unread or reading.terms[0].start > 0):
        points = Term("luck", "points", {"int": luck.end - luck.start})
        raise term_or_comment(reading, luck, "luck-or-check", [spell_term(ATTACK, points, {})])


def _check_fire(reading: Reading) -> None:
    """Ask whether `espada de fuego` or `bola de fuego` is a firearm, or does fire damage."""
    reach = reading.one("reach")
    if reach is None or key(reading.text(reach)) not in word_set("fantasia-attack.fiery"):
        return
    is_named = reading.unread or reading.all("arm", "weapon", "school", "cost")
    if is_named and _kind(reading) != Reach.FIREARM:
        raise term_or_comment(reading, reach, "fiery", phrases("fantasia-attack.fiery-senses"))


def _kind(reading: Reading) -> str:
    """Return the reach of the common weapon that a line names. Most are for hand-to-hand combat."""
    return codes("fantasia-attack.kinds").get(key(reading.value("weapon", "")), Reach.MELEE)


def _in_hand(reading: Reading, sheet: FantasiaSheet) -> str | None:
    """Return the slot of the weapon in hand, unless the line describes another."""
    if reading.all("weapon", "reach"):
        return None
    if reading.unread and (sheet.weapon or "damage" in reading):
        # The words may name a spell that is not on the sheet.
        blow = Fix(reading.line.commenting(*reading.unread), "comment")
        raise Refusal("weapon-or-spell", fixes=[blow])
    return sheet.in_hand


def _spell(reading: Reading, saved: Spell | None, dice: int | None) -> Spell:
    """Return the sheet's spell as a line changes it, or else the one that the line describes."""
    unwanted(reading, ["reach", "weapon"])
    heals = reading.value("school") == "heal"
    if saved:
        if heals and not saved.heals:
            unwanted(reading, ["school"])
        if dice and not saved.dice:
            raise Refusal("spell-takes-nothing", thing=saved.name)
        return replace(saved, dice=dice or saved.dice, cost=reading.value("cost", saved.cost))
    if dice is None:
        raise Refusal("which-spell-dice")
    if "cost" not in reading:
        raise offering(reading, "which-cost", phrases("fantasia-attack.usual-costs"))
    return Spell("", dice, reading.value("cost"), heals=heals)


def _weapon(reading: Reading, saved: Trait | None, dice: int | None, points: int) -> Trait:
    """Return the sheet's weapon as a line changes it, or else the one that the line describes."""
    unwanted(reading, ["cost", "school"])
    if saved and saved.arm:
        arm = replace(saved.arm, dice=dice, damage_bonus=points) if dice else saved.arm
        return replace(saved, arm=replace(arm, reach=Reach(reading.value("reach", arm.reach))))
    if dice is None:
        raise offering(reading, "which-damage", phrases("fantasia-attack.usual-dice"))
    common = reading.one("weapon")
    arm = Arm(Reach(reading.value("reach", _kind(reading))), dice, points)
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
