"""Read an attack in a table's own game: `estoque +1 ventaja`, `fue daño: 1d4`."""

from dataclasses import replace

from bot.core.games import AnyGame
from bot.core.orders import AttackOrder
from bot.core.table import Character, sheet_of
from bot.games.own.arms import OwnAttack
from bot.games.own.inventory import weapons
from bot.games.own.reading import rolls
from bot.games.own.reading.names import roll_names
from bot.games.own.reading.things import THINGS, WEAPON_HOLES, checked_damage
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.terms import Reading
from bot.grammar.vocabulary import Names
from bot.reading import attacks
from bot.reading.asking import ask_to_add
from bot.reading.attacks import AttackDialect
from bot.reading.rolls import BONUS, bonus_of
from mechanics.own.sheet import Gear, OwnSheet
from mechanics.refusal import Fix, Refusal

ATTACK = Grammar(
    "propio.attack",
    [
        attacks.ARM,
        # A table's words give way to the names on a sheet.
        *(replace(slot, subject=False, yields=1) for slot in (rolls.SCORE, rolls.WAY)),
        replace(rolls.GRADE, subject=False, rivals=("defence",), yields=1),
        BONUS,
        attacks.POWER,
        Slot("own-attack.more-damage"),
        attacks.DEFENCE,
        # It is written after every bonus, which its formula would take in.
        Slot("own-thing.damage"),
        *attacks.CIRCUMSTANCES,
        Slot("own.unknown-way", refused=True),
        Slot("own-attack.unread", refused=True),
    ],
    holes=attacks.ATTACK_HOLES | rolls.HOLES | WEAPON_HOLES,
    joints=(*attacks.JOINTS, "own-attack.joints", "roll.plus"),
    is_action=True,
)


class OwnAttacks(AttackDialect):
    grammar = ATTACK
    means = ("arm", "damage")

    def names(self, game: AnyGame, attacker: Character | None) -> Names:
        held = weapons(OwnSheet.of(sheet_of(attacker)))
        arms = attacks.thing_vocabulary(held, generic=game.rules.spellings)
        return {**roll_names(game.rules), **THINGS.names(game), "arm": arms}

    def order(self, reading: Reading, attacker: Character | None, is_area: bool) -> AttackOrder:
        intent = OwnAttack(
            weapon=_weapon_of(reading, weapons(OwnSheet.of(sheet_of(attacker)))),
            scores=rolls.scores_of(reading),
            mode=reading.value("way", ""),
            grade=reading.value("grade", ""),
            bonus=bonus_of(reading),
            power=attacks.power_of(reading),
            difficulty=reading.value("defence"),
        )
        return AttackOrder(intent)


def _weapon_of(reading: Reading, held: dict[str, Gear]) -> Gear:
    """Return the sheet's weapon as a line changes it, or else the one that the line describes."""
    if "arm" in reading:
        weapon = held[reading.value("arm")]
    elif "damage" in reading:
        weapon = Gear(name="")
    elif len(held) != 1:
        raise ask_to_add(reading, "which-own-weapon", held, at=0)
    elif reading.unread:
        # Its comment may well be the name of a weapon that the sheet lacks.
        fixes = [Fix(reading.line.commenting(*reading.unread), "comment")]
        raise Refusal("weapon-not-held", text=reading.line.text(*reading.unread), fixes=fixes)
    else:
        [weapon] = held.values()

    parts = [reading.value("damage", weapon.damage), reading.value("more-damage")]
    damage = " + ".join(filter(None, parts))
    return replace(weapon, damage=damage and checked_damage(damage))


ATTACKS = OwnAttacks()
