"""Reading a D6 attack: `escopeta corta`, `pistola 3d-medio cobertura`, `derribo`, `dinamita x3`."""

import re
from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal

from bot.core.combat import AttackOrder, BaseAttack
from bot.games.d6.lines import words
from bot.games.d6.lines.gear import TYPES
from bot.games.d6.lines.rolls import read_difficulty, read_fortune, read_mode, refuse_luck
from bot.text.attacks import NUMBERED, SAVED, attack_phrase
from bot.text.phrase import Phrase
from bot.text.terms import Kind, Lexicon, Meaning, Term, bounded, fillers, meanings, spellings
from mechanics.d6.combat import Attack, Tactic, weapon_bonus
from mechanics.d6.feats import Hold
from mechanics.d6.gear import Armour, Explosive, Gear, Range, Weapon
from mechanics.d6.sheet import D6Sheet
from mechanics.refusal import Refusal

_BURST = "rafaga"
_SPRAY = "disparo automatico"
_TACTICS = spellings(
    {
        Tactic.AIMED: "apuntado, apuntando, apuntada, apuntar",
        Tactic.COVER: "cobertura, a cubierto, cubierto",
        Tactic.MOVING: "en movimiento, movimiento, disparar en movimiento, corriendo",
        Tactic.TWO_WEAPONS: "dos armas, dos armas a la vez",
        Tactic.EMPTYING: "vaciar el cargador, vaciar cargador, vacio el cargador, vaciar",
        Tactic.BURST: "rafaga dirigida, dirigida",
        Tactic.OFFENSIVE: "ofensivo, ataque ofensivo",
        Tactic.DEFENSIVE: "defensivo, ataque defensivo",
        Tactic.SURPRISE: "sorpresa, sorpresivo, ataque sorpresivo, por sorpresa",
        Tactic.FINISHER: "remate",
        Tactic.OPPORTUNITY: "oportunidad, de oportunidad, ataque de oportunidad",
        _BURST: _BURST,
    }
)
_RANGES = spellings(
    {
        Range.SHORT: "corta, distancia corta, corta distancia, a quemarropa",
        Range.MEDIUM: "media, distancia media, media distancia",
        Range.LONG: "larga, distancia larga, larga distancia",
    }
)
_ORDINALS = ("primero", "segundo", "tercero", "cuarto", "quinto")
_LEXICON = Lexicon(
    fillers("con, y, a, el, la, mi, ataco, ataque, atacar")
    | meanings(Kind.OPTION, "weapon", words.WEAPONS)
    | meanings(Kind.OPTION, "spray", spellings({_SPRAY: f"{_SPRAY}, automatico, fuego automatico"}))
    | meanings(Kind.OPTION, "explosive", words.EXPLOSIVES)
    | meanings(Kind.OPTION, "hold", words.HOLDS)
    | meanings(Kind.OPTION, "range", _RANGES)
    | meanings(Kind.OPTION, "tactic", _TACTICS)
    | meanings(Kind.OPTION, "luck", spellings({"afortunado": "afortunado, afortunada"}))
    | meanings(Kind.SCORE, "score", {code: code for code in ("fis", "soc", "men", "com")})
    | {name: Meaning(Kind.OPTION, name, "ordinal", at) for at, name in enumerate(_ORDINALS)}
    | dict.fromkeys(("def", "defensa"), NUMBERED["defence"])
)
_CHARGES = re.compile(r"(?<!\S)(?:[x×] ?([0-9]+)|([0-9]+) ?(?:[x×]|cargas?))(?!\S)", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class D6Attack(BaseAttack):
    kind: Literal["d6"] = "d6"
    attack: Attack
    gear: Gear
    # Whether the line says which of the turn's attacks this is.
    is_counted: bool = False


def weapons(sheet: D6Sheet) -> list[Gear]:
    return [gear for gear in sheet.gear.values() if isinstance(gear.type, Weapon)]


def _phrase(text: str, sheet: D6Sheet) -> Phrase:
    arms = {slot: g for slot, g in sheet.gear.items() if not isinstance(g.type, Armour)}
    return attack_phrase(text, _LEXICON, {slot: g.name for slot, g in arms.items() if g.name})


def read_attack(text: str, sheet: D6Sheet) -> AttackOrder:
    phrase = _phrase(text, sheet)
    refuse_luck(phrase)
    phrase = _with_range(phrase, sheet)
    phrase.ask_about_doubts()
    if scores := phrase.of(Kind.SCORE):
        raise phrase.unwanted(scores[0], "attack-scores")
    named = {term.code for term in phrase.answering("tactic")}
    for term in phrase.answering("weapon"):
        if (before := phrase.before(term)) and before.code == "dos":
            named, phrase = named | {Tactic.TWO_WEAPONS}, phrase.with_term(before, None)
    hold, distance, ordinal = (phrase.one(each) for each in ("hold", "range", "ordinal"))
    attack = Attack(
        range=Range(distance.code) if distance else None,
        hold=Hold(hold.code) if hold else None,
        tactics=frozenset(map(Tactic, named - {_BURST})),
        earlier=ordinal.number if ordinal else 0,
        mode=read_mode(phrase),
    )
    bonus = phrase.bonus()
    gear = _weapon(phrase, sheet, attack)
    attack = replace(attack, weapon=Weapon(gear.type))
    if _BURST in named and not attack.tactics & {Tactic.EMPTYING, Tactic.BURST}:
        attack = replace(attack, tactics=attack.tactics | {_bare_burst(phrase, attack.weapon)})
    for pair in ((Tactic.OFFENSIVE, Tactic.DEFENSIVE), (Tactic.EMPTYING, Tactic.BURST)):
        if attack.tactics.issuperset(pair):
            raise phrase.clash(*(_term(phrase, tactic) for tactic in pair))
    intent = D6Attack(
        attack=attack,
        gear=gear,
        bonus=bonus,
        difficulty=read_difficulty(phrase),
        is_counted=ordinal is not None,
    )
    return AttackOrder(phrase, intent, read_fortune(phrase))


def _with_range(phrase: Phrase, sheet: D6Sheet) -> Phrase:
    """A distance at a sentence's edge is one right after a shotgun, and no other weapon has any."""
    ends = [
        term.end + 1 for term, gear in _named_gear(phrase, sheet) if gear.type is Weapon.SHOTGUN
    ]
    kept = [term for term in phrase.doubtful if term.role == "range" and term.start in ends]
    return phrase.settling("range", *kept)


def _term(phrase: Phrase, code: str) -> Term:
    return next(term for term in phrase.answering("tactic") if term.code == code)


def _bare_burst(phrase: Phrase, weapon: Weapon) -> Tactic:
    if weapon is Weapon.MACHINE_GUN:
        fixes = [
            phrase.swap(_term(phrase, _BURST), each) for each in (Tactic.BURST, Tactic.EMPTYING)
        ]
        raise Refusal("which-burst", fixes=fixes)
    return Tactic.EMPTYING


def _named_gear(phrase: Phrase, sheet: D6Sheet) -> list[tuple[Term, Gear]]:
    """A kind of weapon stands for the sheet's own, if it has just one of that kind."""
    named = [(term, sheet.gear[term.code]) for term in phrase.answering(SAVED)]
    for term in chain(*map(phrase.answering, ("weapon", "explosive", "spray"))):
        kind = Weapon.MACHINE_GUN if term.code == _SPRAY else TYPES[term.code]
        owned = [gear for gear in sheet.gear.values() if gear.type is kind]
        if all(gear.type is not kind for _, gear in named):
            named.append((term, owned[0] if len(owned) == 1 else Gear(kind)))
    return named


def _weapon(phrase: Phrase, sheet: D6Sheet, attack: Attack) -> Gear:
    named, is_paired = _named_gear(phrase, sheet), Tactic.TWO_WEAPONS in attack.tactics
    if any(isinstance(gear.type, Explosive) for _, gear in named):
        raise Refusal("explosive-is-area")
    if len(named) > 1 + is_paired:
        refusal = phrase.clash(named[0][0], named[1][0])
        refusal.fixes += () if is_paired else (phrase.line.plus(Tactic.TWO_WEAPONS),)
        raise refusal
    held = [gear for _, gear in named] or ([] if attack.hold else weapons(sheet))
    if not named and (len(held) > 1 + is_paired or (phrase.line.body and phrase.of(Kind.WORD))):
        own = [gear.name or gear.type for gear in weapons(sheet)]
        # A word that is no weapon of the sheet may be a kick, a knife or a club.
        by_hand = [Weapon.UNARMED, Weapon.LIGHT, Weapon.MEDIUM]
        offered = [*own[:1], *by_hand] if phrase.runs() else [*own[:2], Weapon.UNARMED]
        fixes = [phrase.line.swap(0, 0, f"{name} ") for name in offered]
        if not attack.hold:
            raise Refusal("which-weapon", fixes=fixes)
    if attack.range is None and any(gear.type is Weapon.SHOTGUN for gear in held):
        raise Refusal("shotgun-range", fixes=[phrase.line.plus(each) for each in Range])
    unarmed = Gear(Weapon.UNARMED)
    return max(held, key=lambda g: weapon_bonus(Weapon(g.type), attack.range), default=unarmed)


@dataclass(frozen=True, slots=True)
class BlastLine:
    gear: Gear
    charges: int
    bonus: int
    comment: str


def read_blast(text: str, sheet: D6Sheet) -> BlastLine | None:
    """An explosive with its charges, or None if the line names none."""
    found = _CHARGES.search(text.partition("#")[0])
    rest = f"{text[: found.start()]} {text[found.end() :]}" if found else text
    phrase = _phrase(re.sub(r"(?i)\bc-?4\b", "explosivo plastico", rest, count=1), sheet)
    named = _named_gear(phrase, sheet)
    if not any(isinstance(gear.type, Explosive) for _, gear in named):
        return None
    known = (named[0][0], *phrase.of(Kind.WORD, Kind.PUNCTUATION, Kind.FILLER, Kind.SIGN))
    for term in phrase.terms:
        if term not in known and not phrase.follows(term, "+", "-"):
            raise Refusal("leftover", text=phrase.text(term))
    charges = bounded(int(found[1] or found[2])) if found else 1
    return BlastLine(named[0][1], charges, phrase.bonus(), phrase.comment)
