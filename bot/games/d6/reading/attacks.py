"""Read a D6 attack: `escopeta corta`, `pistola 3d-medio cobertura`, `derribo`, `dinamita x3`."""

from dataclasses import replace

from bot.core.games import AnyGame
from bot.core.orders import AttackOrder
from bot.core.table import Character, sheet_of
from bot.games.d6.arms import D6Attack, armed, own_ways, weapons
from bot.games.d6.reading import rolls
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.holes import Known, Number, Words
from bot.grammar.terms import Reading
from bot.grammar.vocabulary import Names, Vocabulary
from bot.reading import attacks
from bot.reading.asking import ask_about, ask_to_add, refuse_slots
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
# Automatic fire goes last, since it is made with a machine gun that the line may have named.
_GEAR = ("weapon", "pair", "explosive", "counted", "spray")
_TACTICS = ("tactic", "pair", "burst", "leaning")
# What only an attack that is rolled may say, and an explosion may not.
_ONLY_ROLLED = (
    *("hold", "way", "range", *_TACTICS, "any-burst", "open", "ordinal", "against"),
    *("mode", "die", "power", "defence", "luck", "element"),
)


def _book_slot(name: str, many: bool = False) -> Slot:
    """Return a slot of the book's words, which give way to the names on a sheet."""
    return Slot(f"d6-attack.{name}", many=many, yields=1)


ATTACK = Grammar(
    "d6.attack",
    [
        replace(attacks.ARM, many=True),
        _book_slot("weapon", many=True),
        *map(_book_slot, ("explosive", "spray", "hold", "way", "charges", "range")),
        *map(_book_slot, ("burst", "leaning", "open", "ordinal", "against")),
        _book_slot("tactic", many=True),
        Slot("d6-attack.pair", yields=1, unlisted=True),
        Slot("d6-attack.counted", rivals=("charges",), yields=1, unlisted=True),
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
    joints=(*attacks.JOINTS, "d6-attack.joints"),
    is_action=True,
)


class D6Attacks(AttackDialect):
    grammar = ATTACK
    means = ("arm", *_GEAR, "hold", "way", *_TACTICS, "any-burst")

    def names(self, game: AnyGame, attacker: Character | None) -> Names:
        sheet = D6Sheet.of(sheet_of(attacker))
        unnamed = [gear.type for gear in sheet.gear.values() if gear.count and not gear.name]
        return {
            "arm": attacks.thing_vocabulary(_named_arms(sheet), unnamed),
            "way": Vocabulary.of(own_ways(sheet)),
        }

    def order(self, reading: Reading, attacker: Character | None, is_area: bool) -> AttackOrder:
        sheet = D6Sheet.of(sheet_of(attacker))
        attack = _attack_of(reading, sheet)
        most = 2 if Tactic.TWO_WEAPONS in attack.tactics else 1
        named = _named_gear(reading, sheet, most)
        for gear in named:
            if isinstance(gear.type, Explosive):
                return _explosion_of(reading, gear)
        if is_area and all(gear.type is not Weapon.MACHINE_GUN for gear in named):
            raise Refusal("not-an-area")
        refuse_slots(reading, ["charges"])

        if not (named or attack.hold or attack.style):
            named = _usual_weapons(reading, sheet, most)
        gear = _best_weapon(reading, named, attack.range)
        intent = D6Attack(
            attack=_with_burst(reading, armed(attack, gear)),
            gear=gear,
            against=reading.value("against", gear.against or DEFENCE),
            bonus=bonus_of(reading),
            power=attacks.power_of(reading),
            difficulty=reading.value("defence"),
            is_counted="ordinal" in reading,
            is_open="open" in reading,
        )
        stake = rolls.ROLLS.stake(reading)
        return AttackOrder(intent, stake, is_area=is_area or "spray" in reading)


def _attack_of(reading: Reading, sheet: D6Sheet) -> Attack:
    """Return how a line says to attack, as yet with no weapon."""
    way = reading.value("way", "")
    is_hold = own_ways(sheet).get(way) is Dote.HOLD
    return Attack(
        range=Range(reading.value("range")) if "range" in reading else None,
        hold=key(reading.value("hold", way if is_hold else "")) or None,
        style="" if is_hold else way,
        tactics=frozenset(Tactic(term.code) for term in reading.all(*_TACTICS)),
        earlier=int(reading.value("ordinal", 0)),
        mode=rolls.mode_of(reading),
    )


def _named_arms(sheet: D6Sheet) -> dict[str, Gear]:
    """Return the weapons and the explosives that have a name, by that name."""
    explosives = [gear for gear in sheet.gear.values() if isinstance(gear.type, Explosive)]
    return {gear.name: gear for gear in (*weapons(sheet), *explosives) if gear.name}


def _named_gear(reading: Reading, sheet: D6Sheet, most: int) -> list[Gear]:
    """Return what a line names to attack with, and ask if it is more than `most` things.

    A kind of weapon stands for the sheet's own: the one with no name, or else its only one.
    """
    arms = [_named_arms(sheet)[term.value] for term in reading.all("arm")]
    named = list(arms)
    for term in sorted(reading.all(*_GEAR), key=lambda term: _GEAR.index(term.slot)):
        is_spray = term.slot == "spray"
        kind = Weapon.MACHINE_GUN if is_spray else _KINDS[term.values.get("explosive", term.value)]
        # `Betsy pistola` is one weapon, and so is `ametralladora disparo automático`.
        already_given = named if is_spray else arms
        if any(gear.type is kind for gear in already_given):
            continue
        owned = [gear for gear in sheet.gear.values() if gear.type is kind]
        owned = [gear for gear in owned if gear.count or isinstance(kind, Explosive)]
        if is_spray and not owned and any(gear.ammo for gear in weapons(sheet)):
            # A gun out of nowhere would spare the bullets that the sheet counts.
            raise Refusal("needs-machine-gun")
        meant = [gear for gear in owned if not gear.name] or owned or [Gear(kind)]
        if len(meant) > most:
            raise ask_to_add(reading, "gear-which", [gear.label for gear in meant], term.start)
        named.append(max(meant, key=lambda gear: gear.bonus))

    if len(named) > most:
        last = reading.all("arm", *_GEAR)[-1]
        both = f"{reading.text(last)} {Tactic.TWO_WEAPONS}"
        raise ask_about(reading, last, "second-answer", [both])
    return named


def _explosion_of(reading: Reading, gear: Gear) -> AttackOrder:
    refuse_slots(reading, _ONLY_ROLLED)
    intent = D6Attack(attack=Attack(), gear=gear, bonus=bonus_of(reading))
    counted = reading.one("counted")
    charges = counted["charges"] if counted else reading.value("charges", 1)
    return AttackOrder(intent, is_area=True, charges=charges)


def _usual_weapons(reading: Reading, sheet: D6Sheet, most: int) -> list[Gear]:
    """Return the sheet's weapons for a line that names none, or ask which one it is for."""
    held = weapons(sheet)
    if len(held) <= most and not reading.unread:
        return held
    # A word that is no weapon of the sheet may be a kick, a knife or a club.
    others = [Weapon.LIGHT, Weapon.MEDIUM] if reading.unread else []
    offered = [*(gear.label for gear in held[:2]), Weapon.UNARMED, *others]
    raise ask_to_add(reading, "which-weapon", offered)


def _best_weapon(reading: Reading, held: list[Gear], distance: Range | None) -> Gear:
    """Return the weapon that adds the most. A shotgun, and no other, needs its range."""
    if all(gear.type is not Weapon.SHOTGUN for gear in held):
        refuse_slots(reading, ["range"], "range-is-for-shotguns")
    elif distance is None:
        raise ask_to_add(reading, "shotgun-range", Range)
    return max(
        held,
        key=lambda gear: weapon_bonus(Weapon(gear.type), distance) + gear.bonus,
        default=Gear(Weapon.UNARMED),
    )


def _with_burst(reading: Reading, attack: Attack) -> Attack:
    """Return an attack with the burst that a bare «ráfaga» means. A machine gun has two."""
    burst = reading.one("any-burst")
    if burst is None or "burst" in reading:
        return attack
    if attack.weapon is Weapon.MACHINE_GUN:
        meant = [Tactic.BURST, Tactic.EMPTYING]
        raise ask_about(reading, burst, "which-burst", meant, or_comment=False)
    return replace(attack, tactics=attack.tactics | {Tactic.EMPTYING})


ATTACKS = D6Attacks()
