"""Read a Fantasía attack: `espada sue:1`, `arrojadiza 1d`, `magia 2d pm3`, `curar 2d pm3`."""

from dataclasses import dataclass, replace

from bot.core.games import AnyGame
from bot.core.orders import AttackOrder
from bot.core.table import Character, sheet_of
from bot.games.fantasia.arms import FantasiaAttack
from bot.games.fantasia.reading import rolls
from bot.grammar.grammar import Grammar, Slot, Source
from bot.grammar.holes import Found, Number
from bot.grammar.terms import Reading
from bot.grammar.tokens import DICE
from bot.grammar.vocabulary import Names
from bot.reading import attacks
from bot.reading.asking import ask_about, ask_to_add, refuse_slots
from bot.reading.attacks import MAX_DICE, AttackDialect
from bot.reading.rolls import BONUS, NO_ADVANTAGE, bonus_of
from bot.text.line import key
from bot.text.words import codes, phrases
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
        Slot("fantasia-attack.weapons", name="weapon", rivals=("arm",), yields=1),
        Slot("fantasia-attack.school", yields=1),
        Slot("fantasia-attack.reach", yields=1),
        Slot("fantasia-attack.fiery", refused=True),
        Slot("fantasia-attack.shot", many=True, yields=2, unlisted=True),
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

    def names(self, game: AnyGame, attacker: Character | None) -> Names:
        sheet = FantasiaSheet.of(sheet_of(attacker))
        spells = [spell.name for spell in sheet.spells.values()]
        return {"arm": attacks.thing_vocabulary([*_weapon_slots(sheet), *spells])}

    def order(self, reading: Reading, attacker: Character | None, is_area: bool) -> AttackOrder:
        _check_bonus_after_dice(reading)

        sheet = FantasiaSheet.of(sheet_of(attacker))
        name = reading.value("arm", "")
        spell = sheet.spells.get(key(name))
        damage = reading.one("damage")
        dice = damage["d"] if damage else 0
        points = damage.values.get("points", 0) if damage else 0
        bonus, power = bonus_of(reading), attacks.power_of(reading)

        means: Trait | Spell
        slot = None
        if spell or (not name and reading.all("school", "cost")):
            means = _spell_of(reading, spell, dice)
            power += points
            if not means.dice and (power or (means.is_sure and bonus)):
                raise Refusal("spell-takes-nothing", thing=means.name)
        else:
            # An NPC's `tentáculo 2d` is whatever the GM calls its blow.
            is_improvised = dice and attacker and attacker.owner is None
            if name:
                slot = _weapon_slots(sheet)[name]
            elif not (is_improvised or reading.all("weapon", "reach")):
                slot = _slot_in_hand(reading, sheet)
            means = _weapon_of(reading, sheet.traits.get(slot or ""), dice, points)

        difficulty = reading.value("defence")
        intent = FantasiaAttack(
            means=means, slot=slot, power=power, bonus=bonus, difficulty=difficulty
        )
        return AttackOrder(intent, rolls.ROLLS.stake(reading))


def _check_bonus_after_dice(reading: Reading) -> None:
    """Ask about `2d +1`, where only a space would take the bonus from the damage to the attack."""
    line, damage = reading.line, reading.one("damage")
    if damage is None or line.tokens[damage.end - 1].kind != DICE:
        return
    for bonus in reading.all("bonus"):
        if bonus.start == damage.end and line.tokens[bonus.start].text in ("+", "-"):
            dice, signed = reading.text(damage), f"{bonus.value:+}"
            meant = [f"{dice}{signed}", f"{signed} {dice}"]
            fixes = [
                Fix(line.replacing(damage.start, bonus.end, each), "with", each) for each in meant
            ]
            raise Refusal("damage-or-attack", text=signed, fixes=fixes)


def _weapon_slots(sheet: FantasiaSheet) -> dict[str, str]:
    """Return where a sheet keeps each of its weapons, by that weapon's name."""
    return {trait.name: slot for slot, trait in sheet.traits.items() if trait.arm and trait.count}


def _slot_in_hand(reading: Reading, sheet: FantasiaSheet) -> str | None:
    """Return the slot of the weapon in hand, unless the line may be about another, or a spell."""
    shot, held = reading.one("shot"), sheet.weapon
    if shot and held and held.arm and held.arm.reach is Reach.MELEE:
        traits = sheet.traits.values()
        ranged = [each.name for each in traits if each.arm and each.arm.reach is not Reach.MELEE]
        raise ask_about(reading, shot, "shot-with-melee", ranged, weapon=held.name)
    if reading.unread and (sheet.weapon or "damage" in reading):
        blow = Fix(reading.line.commenting(*reading.unread), "comment")
        raise Refusal("weapon-or-spell", fixes=[blow])
    return sheet.in_hand


def _spell_of(reading: Reading, saved: Spell | None, dice: int) -> Spell:
    """Return the sheet's spell as a line changes it, or else the one that the line describes."""
    refuse_slots(reading, ["reach", "weapon"])
    heals = reading.value("school") == "heal"
    if saved is None:
        if not dice:
            raise Refusal("which-spell-dice")
        if "cost" not in reading:
            raise ask_to_add(reading, "which-cost", phrases("fantasia-attack.usual-costs"))
        saved = Spell("", dice, 0, heals=heals)

    if heals and not saved.heals:
        refuse_slots(reading, ["school"])
    if not saved.dice and reading.all("damage", "more-dice"):
        raise Refusal("spell-takes-nothing", thing=saved.name)
    dice = _with_added_dice(reading, dice or saved.dice)
    return replace(saved, dice=dice, cost=reading.value("cost", saved.cost))


def _weapon_of(reading: Reading, saved: Trait | None, dice: int, points: int) -> Trait:
    """Return the sheet's weapon as a line changes it, or else the one that the line describes."""
    refuse_slots(reading, ["cost", "school"])
    if saved and saved.arm:
        reach = saved.arm.reach
        if not dice:
            dice, points = saved.arm.dice, saved.arm.damage_bonus
    elif dice:
        common = reading.one("weapon")
        saved = Trait(Role.ITEM, reading.text(common) if common else "")
        reach = Reach(codes("fantasia-thing.first-word").get(key(saved.name), Reach.MELEE))
    else:
        raise ask_to_add(reading, "which-damage", phrases("fantasia-attack.usual-dice"))
    arm = Arm(Reach(reading.value("reach", reach)), _with_added_dice(reading, dice), points)
    return replace(saved, arm=arm)


def _with_added_dice(reading: Reading, dice: int) -> int:
    """Return a number of dice with those that a line adds or takes, as in `espada +1d`."""
    terms = reading.all("more-dice")
    added = sum(term.value if term.code == "added" else -term.value for term in terms)
    if added and not 1 <= dice + added <= MAX_DICE:
        raise Refusal("damage-dice", text=f"{added:+}d", limit=MAX_DICE)
    return dice + added


ATTACKS = FantasiaAttacks()
