"""A D6 attack: FIS + COM + weapon + one die against DEF, and every option that changes it."""

from dataclasses import dataclass
from enum import StrEnum

from mechanics.d6.checks import D6Test
from mechanics.d6.feats import Dote, Hold
from mechanics.d6.gear import FIREARMS, SHOTGUN_BONUS, WEAPON_BONUS, Range, Weapon
from mechanics.d6.modes import Mode
from mechanics.d6.rules import DamageRule
from mechanics.d6.scores import ATTACK
from mechanics.d6.sheet import D6Sheet
from mechanics.d6.stances import Stance
from mechanics.effects import Effect
from mechanics.harm import Harm
from mechanics.refusal import Refusal
from mechanics.sheet import Modifier, Modifiers, nonzero
from mechanics.states import End, State
from mechanics.sums import Sum


class Tactic(StrEnum):
    """An option of an attack, by the word that asks for it."""

    AIMED = "apuntado"
    COVER = "cobertura"
    MOVING = "movimiento"
    TWO_WEAPONS = "dos armas"
    EMPTYING = "vaciar el cargador"
    BURST = "rafaga dirigida"
    OFFENSIVE = "ofensivo"
    DEFENSIVE = "defensivo"
    SURPRISE = "sorpresa"
    FINISHER = "remate"
    OPPORTUNITY = "oportunidad"


TACTIC_BONUS = {
    Tactic.COVER: -1,
    Tactic.MOVING: -1,
    Tactic.EMPTYING: 2,
    Tactic.BURST: -2,
}
# For each attack already made in the turn: 0, −3, −6.
EXTRA_ATTACK_PENALTY = -3
BURST_DAMAGE = 2
# The bullets that a tactic fires, where they are counted. Any other attack fires one.
ROUNDS = {Tactic.TWO_WEAPONS: 2, Tactic.BURST: 3, Tactic.EMPTYING: 10}
NEEDS_DOTE = {
    Tactic.SURPRISE: Dote.SURPRISE,
    Tactic.FINISHER: Dote.FINISHER,
}
DISARMED = "desarmado"
# The state that each of the book's holds leaves on its target.
LEAVES: dict[str, str] = {
    Hold.GRAPPLE: "apresado",
    Hold.TRIP: "derribado",
    Hold.DISARM: DISARMED,
}


@dataclass(frozen=True, kw_only=True)
class Attack:
    """One attack with all its options, whoever makes it."""

    weapon: Weapon = Weapon.UNARMED
    range: Range | None = None
    # What the weapon adds to its type's bonus, and the key of its name or of a style's.
    quality: int = 0
    style: str = ""
    # One of the book's, or any other by its name.
    hold: str | None = None
    tactics: frozenset[Tactic] = frozenset()
    # The attacks already made this turn.
    earlier: int = 0
    mode: Mode | None = None
    bonus: int = 0

    @property
    def weapon_bonus(self) -> int:
        return weapon_bonus(self.weapon, self.range) + self.quality

    @property
    def is_free(self) -> bool:
        """Return whether it is not among the turn's attacks, and so neither has nor adds a −3."""
        return bool(self.tactics & {Tactic.FINISHER, Tactic.OPPORTUNITY})

    @property
    def rounds(self) -> int:
        """Return the ammunition that it takes, where that is counted."""
        return max([ROUNDS.get(tactic, 1) for tactic in self.tactics], default=1)


def weapon_bonus(weapon: Weapon, distance: Range | None) -> int:
    """Return what a type of weapon adds. A shotgun's +5/+3/+1 needs a range, never assumed."""
    if weapon is not Weapon.SHOTGUN:
        return WEAPON_BONUS[weapon]
    if distance is None:
        raise Refusal("shotgun-range")
    return SHOTGUN_BONUS[distance]


def best_weapon(sheet: D6Sheet) -> Modifiers:
    """Return the weapon bonus that a typed attack score includes. A shotgun is at medium range."""
    bonuses = [
        weapon_bonus(gear.type, Range.MEDIUM) + gear.bonus
        for gear in sheet.gear.values()
        if isinstance(gear.type, Weapon)
    ]
    best = max(bonuses, default=None)
    martial = sheet.bonus(Dote.MARTIAL_ARTS)
    return nonzero(martial=martial) if best is None or martial > best else nonzero(weapon=best)


def require_dote(sheet: D6Sheet, tactic: Tactic) -> None:
    """Refuse a tactic whose dote the sheet lacks."""
    if tactic in NEEDS_DOTE and not sheet.rank(NEEDS_DOTE[tactic]):
        raise Refusal("needs-dote", dote=NEEDS_DOTE[tactic])


def plan_attack(sheet: D6Sheet, attack: Attack) -> D6Test:
    """Return an attack's roll, with all its modifiers. The sheet holds its stances and its aim."""
    _check(sheet, attack)
    tactics = attack.tactics
    if Tactic.OPPORTUNITY in tactics:
        # The aim is kept for the character's own next attack.
        sheet = sheet.without_condition(Stance.AIMING)
    extras = nonzero(
        weapon=attack.weapon_bonus,
        martial=sheet.bonus(Dote.MARTIAL_ARTS) if attack.weapon is Weapon.UNARMED else 0,
        surprise=sheet.bonus(Dote.SURPRISE) if Tactic.SURPRISE in tactics else 0,
        **{t.name.lower(): bonus for t, bonus in TACTIC_BONUS.items() if t in tactics},
        extra=0 if attack.is_free else EXTRA_ATTACK_PENALTY * attack.earlier,
        bonus=attack.bonus,
    )
    return D6Test(
        mode=Mode.BETTER_OF_TWO if Tactic.TWO_WEAPONS in tactics else attack.mode or sheet.mode,
        modifiers=_skill(sheet, attack) + extras,
    )


def _check(sheet: D6Sheet, attack: Attack) -> None:
    tactics = attack.tactics
    for tactic in sorted(tactics):
        require_dote(sheet, tactic)
    if attack.hold and (attack.weapon is not Weapon.UNARMED or Tactic.TWO_WEAPONS in tactics):
        raise Refusal("hold-is-unarmed")
    if Tactic.TWO_WEAPONS in tactics and attack.mode:
        raise Refusal("two-weapons-mode")
    if Tactic.EMPTYING in tactics and attack.weapon not in FIREARMS:
        raise Refusal("needs-firearm")
    if Tactic.BURST in tactics and attack.weapon is not Weapon.MACHINE_GUN:
        raise Refusal("needs-automatic")
    if attack.range and attack.weapon is not Weapon.SHOTGUN and Tactic.TWO_WEAPONS not in tactics:
        raise Refusal("range-is-for-shotguns")


def _skill(sheet: D6Sheet, attack: Attack) -> Modifiers:
    """Return FIS + COM, or another attribute for a Luchador no convencional who fights this way."""
    chosen = [
        feat.attribute
        for feat in sheet.feats
        if feat.attribute and feat.choice in (attack.weapon, attack.hold, attack.style)
    ]
    if not chosen or ATTACK in sheet.fixed:
        return sheet.parts(ATTACK)
    attribute = max(chosen, key=sheet.value)
    own = [Modifier(code, sheet.score(code)) for code in (attribute, "com")]
    return *own, *sheet.named_bonuses(ATTACK, attribute, "com")


def plan_harm(attack: Attack, rule: DamageRule, bonus: int = 0) -> Harm:
    """Return what a hit does: a hold leaves a state, and any other attack does damage."""
    if attack.hold:
        left = LEAVES.get(attack.hold, attack.hold)
        return Harm(effect=Effect(gains={left: State(left, ends=End.FIGHT)}), moves_health=False)
    weapon = nonzero(weapon=attack.weapon_bonus, bonus=bonus)
    return Harm(
        dice=Sum(notation="1d", modifiers=weapon) if rule is DamageRule.DIE else None,
        bonus=bonus,
        times=BURST_DAMAGE if Tactic.BURST in attack.tactics else 1,
    )


def provokes(sheet: D6Sheet, attack: Attack) -> bool:
    """Return whether the defender attacks first, as against any hold that is no speciality."""
    return attack.hold is not None and not sheet.rank(Dote.HOLD, attack.hold)
