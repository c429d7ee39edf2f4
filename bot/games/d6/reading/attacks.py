"""Read a D6 attack: `escopeta corta`, `pistola 3d-medio cobertura`, `derribo`, `dinamita x3`."""

from dataclasses import replace

from bot.core.orders import AttackOrder
from bot.core.table import Character, sheet_of
from bot.games.d6.arms import D6Attack, armed, own_ways, weapons
from bot.games.d6.reading import rolls
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.holes import Known, Number, Words
from bot.grammar.terms import Reading, Term
from bot.grammar.vocabulary import Names, Vocabulary
from bot.reading import attacks
from bot.reading.asking import (
    about_term,
    offering,
    term_or_comment,
    unwanted,
)
from bot.reading.attacks import AttackDialect
from bot.reading.rolls import BONUS, NO_ADVANTAGE, bonus_of
from bot.text.line import key
from mechanics.d6.combat import Attack, Tactic, weapon_bonus
from mechanics.d6.feats import Dote
from mechanics.d6.gear import Explosive, Gear, Range, Weapon
from mechanics.d6.scores import DEFENCE
from mechanics.d6.sheet import D6Sheet
from mechanics.refusal import Refusal

_KINDS = {kind.value: kind for kind in (*Weapon, *Explosive)}
_GEAR = ("weapon", "pair", "explosive", "counted", "spray")
_TACTICS = ("tactic", "burst", "leaning")
# What only an attack that is rolled may say.
_ROLLED = (
    "hold",
    "way",
    "range",
    *_TACTICS,
    "any-burst",
    "open",
    "ordinal",
    "against",
    "mode",
    "die",
    "power",
    "defence",
    "luck",
    "element",
)


def _word(name: str, many: bool = False, subject: bool = False) -> Slot:
    """Return a slot of the book's words, which give way to the names on a sheet."""
    return Slot(f"d6-attack.{name}", many=many, subject=subject, yields=1)


ATTACK = Grammar(
    "d6.attack",
    [
        replace(attacks.ARM, many=True),
        _word("weapon", many=True, subject=True),
        *(_word(name, subject=True) for name in ("explosive", "spray", "hold", "way")),
        *(replace(_word(name, subject=True), unlisted=True) for name in ("pair", "counted")),
        *map(_word, ("charges", "range", "burst", "leaning", "open", "ordinal", "against")),
        _word("tactic", many=True),
        Slot("d6-attack.any-burst", yields=2, unlisted=True),
        replace(rolls.MODE, subject=False),
        rolls.DIE,
        BONUS,
        attacks.POWER,
        attacks.DEFENCE,
        rolls.FORTUNE,
        *attacks.CIRCUMSTANCES,
        Slot("d6-attack.not-of-an-attack", refused=True),
        rolls.NO_LUCK,
        NO_ADVANTAGE,
    ],
    holes=attacks.ATTACK_HOLES
    | {
        "way": Known("way"),
        "weapon": Words(("d6-attack.weapon",)),
        "explosive": Words(("d6-attack.explosive",)),
        # In `una granada`, the first word only joins.
        "charges": Number(may_be_spelt=True, least=2),
    },
    joints=attacks.JOINTS,
    is_action=True,
)


class D6Attacks(AttackDialect):
    grammar = ATTACK
    means = ("arm", *_GEAR, "hold", "way", *_TACTICS, "any-burst")

    def names(self, attacker: Character | None) -> Names:
        sheet = D6Sheet.of(sheet_of(attacker))
        unnamed = [gear.type for gear in sheet.gear.values() if gear.count and not gear.name]
        return {
            "arm": attacks.thing_vocabulary(_named_arms(sheet), unnamed),
            "way": Vocabulary.of(own_ways(sheet)),
        }

    def order(self, reading: Reading, attacker: Character | None, is_area: bool) -> AttackOrder:
        sheet = D6Sheet.of(sheet_of(attacker))
        named = _named_gear(reading, sheet)
        if len(named) > 1 + _is_paired(reading):
            second = named[1][0]
            both = f"{reading.text(second)} {Tactic.TWO_WEAPONS}"
            raise term_or_comment(reading, second, "second-answer", [both])
        for _, gear in named:
            if isinstance(gear.type, Explosive):
                return _explosion(reading, gear)
        if is_area and not any(gear.type is Weapon.MACHINE_GUN for _, gear in named):
            raise Refusal("not-an-area")
        unwanted(reading, ["charges"])
        attack = _attack(reading, sheet)
        gear = _weapon(reading, sheet, attack, named)
        intent = D6Attack(
            attack=_with_burst(reading, armed(attack, gear)),
            gear=gear,
            against=reading.value("against", DEFENCE),
            bonus=bonus_of(reading),
            power=attacks.power_of(reading),
            difficulty=reading.value("defence"),
            is_counted="ordinal" in reading,
            is_open="open" in reading,
        )
        stake = rolls.ROLLS.stake(reading)
        return AttackOrder(intent, stake, is_area=is_area or "spray" in reading)


def _named_arms(sheet: D6Sheet) -> dict[str, Gear]:
    """Return the weapons and the explosives that have a name, by that name."""
    explosives = [gear for gear in sheet.gear.values() if isinstance(gear.type, Explosive)]
    return {gear.name: gear for gear in (*weapons(sheet), *explosives) if gear.name}


def _is_paired(reading: Reading) -> bool:
    return "pair" in reading or any(t.code == Tactic.TWO_WEAPONS for t in reading.all("tactic"))


def _named_gear(reading: Reading, sheet: D6Sheet) -> list[tuple[Term, Gear]]:
    """Return what a line names to attack with, each with its term.

    A kind of weapon stands for the sheet's own: the one with no name, or else its only one.
    """
    named = [(term, _named_arms(sheet)[term.value]) for term in reading.all("arm")]
    for term in reading.all(*_GEAR):
        is_spray = term.slot == "spray"
        kind = Weapon.MACHINE_GUN if is_spray else _KINDS[term.values.get("explosive", term.value)]
        if any(gear.type is kind and other.slot != term.slot for other, gear in named):
            continue
        owned = [gear for gear in sheet.gear.values() if gear.type is kind]
        owned = [gear for gear in owned if gear.count or isinstance(kind, Explosive)]
        if is_spray and not owned and any(gear.ammo for gear in weapons(sheet)):
            # A gun out of nowhere would spare the bullets that the sheet counts.
            raise Refusal("needs-machine-gun")
        meant = [gear for gear in owned if not gear.name] or owned or [Gear(kind)]
        if meant[1:] and not _is_paired(reading):
            raise offering(reading, "gear-which", [gear.label for gear in meant], term.start)
        named.append((term, max(meant, key=lambda gear: gear.bonus)))
    return named


def _explosion(reading: Reading, gear: Gear) -> AttackOrder:
    counted = reading.one("counted")
    unwanted(reading, [*_ROLLED, "charges"] if counted else _ROLLED)
    intent = D6Attack(attack=Attack(), gear=gear, bonus=bonus_of(reading))
    charges = counted["charges"] if counted else reading.value("charges", 1)
    return AttackOrder(intent, is_area=True, charges=charges)


def _attack(reading: Reading, sheet: D6Sheet) -> Attack:
    """Return how a line says to attack, as yet with no weapon."""
    tactics = {Tactic(term.code) for term in reading.all(*_TACTICS)}
    if _is_paired(reading):
        tactics.add(Tactic.TWO_WEAPONS)
    way = reading.value("way", "")
    is_hold = own_ways(sheet).get(way) is Dote.HOLD
    return Attack(
        range=Range(reading.value("range")) if "range" in reading else None,
        hold=key(reading.value("hold", way if is_hold else "")) or None,
        style="" if is_hold else way,
        tactics=frozenset(tactics),
        earlier=int(reading.value("ordinal", 0)),
        mode=rolls.mode_of(reading),
    )


def _weapon(
    reading: Reading, sheet: D6Sheet, attack: Attack, named: list[tuple[Term, Gear]]
) -> Gear:
    """Return the weapon that a line names, or the sheet's only one. Of two, it is the better."""
    held = [gear for _, gear in named]
    if not (held or attack.hold or attack.style):
        held = weapons(sheet)
        if len(held) > 1 + _is_paired(reading) or reading.unread:
            # A word that is no weapon of the sheet may be a kick, a knife or a club.
            others = [Weapon.LIGHT, Weapon.MEDIUM] if reading.unread else []
            offered = [*(gear.label for gear in held[:2]), Weapon.UNARMED, *others]
            raise offering(reading, "which-weapon", offered)
    if all(gear.type is not Weapon.SHOTGUN for gear in held):
        unwanted(reading, ["range"], "range-is-for-shotguns")
    elif attack.range is None:
        raise offering(reading, "shotgun-range", Range, named[-1][0].end if named else None)
    return max(
        held,
        key=lambda gear: weapon_bonus(Weapon(gear.type), attack.range) + gear.bonus,
        default=Gear(Weapon.UNARMED),
    )


def _with_burst(reading: Reading, attack: Attack) -> Attack:
    """Return an attack with the burst that a bare «ráfaga» means. A machine gun has two."""
    burst = reading.one("any-burst")
    if burst is None or "burst" in reading:
        return attack
    if attack.weapon is Weapon.MACHINE_GUN:
        raise about_term(reading, burst, "which-burst", [Tactic.BURST, Tactic.EMPTYING])
    return replace(attack, tactics=attack.tactics | {Tactic.EMPTYING})


ATTACKS = D6Attacks()
