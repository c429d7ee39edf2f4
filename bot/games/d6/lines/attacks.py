"""Reading a D6 attack: `escopeta corta`, `pistola 3d-medio cobertura`, `derribo`, `dinamita x3`."""

import re
from dataclasses import replace
from itertools import chain

from bot.core.combat import AttackOrder
from bot.games.d6.arms import D6Attack, armed, own_ways, weapons
from bot.games.d6.lines import words
from bot.games.d6.lines.gear import TYPES
from bot.games.d6.lines.rolls import read_difficulty, read_fortune, read_mode, refuse_luck
from bot.text.attacks import MORE_DAMAGE, MORE_DICE, NUMBERED, SAVED, added, attack_phrase
from bot.text.line import Line
from bot.text.phrase import Phrase
from bot.text.terms import Kind, Lexicon, Meaning, Term, fillers, meanings, spellings
from mechanics.d6.combat import Attack, Tactic, weapon_bonus
from mechanics.d6.feats import Dote
from mechanics.d6.gear import Explosive, Gear, Range, Weapon
from mechanics.d6.scores import DEFENCE
from mechanics.d6.sheet import D6Sheet
from mechanics.refusal import Refusal

_BURST = "rafaga"
_SPRAY = "disparo automatico"
_TACTICS = spellings(
    {
        Tactic.AIMED: "apuntado, apuntando, apuntada, apuntar, tras apuntar",
        Tactic.COVER: "cobertura, con cobertura, tras cobertura, a cubierto, cubierto, "
        "en cobertura, desde cobertura, desde la cobertura",
        Tactic.MOVING: "en movimiento, movimiento, disparar en movimiento, corriendo, "
        "moviendome, mientras corro",
        Tactic.TWO_WEAPONS: "dos armas, dos armas a la vez",
        Tactic.EMPTYING: "vaciar el cargador, vaciar cargador, vacio el cargador, vaciar, "
        "vaciando el cargador, todo el cargador",
        Tactic.BURST: "rafaga dirigida, rafagas dirigidas, dirigida",
        Tactic.OFFENSIVE: "ofensivo, ataque ofensivo, a la ofensiva",
        Tactic.DEFENSIVE: "defensivo, ataque defensivo, a la defensiva",
        Tactic.SURPRISE: "sorpresa, sorpresivo, ataque sorpresivo, por sorpresa",
        Tactic.FINISHER: "remate",
        Tactic.OPPORTUNITY: "oportunidad, de oportunidad, ataque de oportunidad",
        _BURST: f"{_BURST}, en rafaga",
    }
)
_RANGES = spellings(
    {
        Range.SHORT: "corta, distancia corta, corta distancia, a quemarropa, a bocajarro",
        Range.MEDIUM: "media, distancia media, media distancia",
        Range.LONG: "larga, distancia larga, larga distancia",
    }
)
_LINKS = ("contra", "vs", "contra la", "contra su", "contra sus", "a su", "a sus")
_AGAINST = {f"{link} {name}": code for name, code in words.SAVES.items() for link in _LINKS} | {
    name: words.SAVES[name] for name in ("fortaleza", "reflejos", "voluntad")
}
_COVERED = re.compile(r"(?<!sin )(?:\w+ ){0,2}?(?:cobertura|cubierto(?! (?:de|por|con|en)\b))")
_UNCOVERED = re.compile(r"\bsin cobertura\b")
_OWN_HOLD = re.compile(r"\btoma: ?([a-z]+)")
_ORDINALS = ("primero", "segundo", "tercero", "cuarto", "quinto")
_LEXICON = Lexicon(
    fillers("con, y, a, el, la, mi, ataco, ataque, atacar")
    | meanings(Kind.OPTION, "weapon", words.WEAPONS)
    | meanings(Kind.OPTION, "spray", spellings({_SPRAY: f"{_SPRAY}, automatico, fuego automatico"}))
    | meanings(Kind.OPTION, "explosive", words.EXPLOSIVES)
    | meanings(Kind.OPTION, "hold", words.HOLDS)
    | meanings(Kind.OPTION, "against", _AGAINST)
    | meanings(Kind.OPTION, "range", _RANGES)
    | meanings(Kind.OPTION, "tactic", _TACTICS)
    | meanings(Kind.OPTION, "luck", spellings({"afortunado": "afortunado, afortunada"}))
    | meanings(Kind.SCORE, "score", {code: code for code in ("fis", "soc", "men", "com")})
    | {name: Meaning(Kind.OPTION, name, "ordinal", at) for at, name in enumerate(_ORDINALS)}
    | {
        f"{at + 1}{end} {noun}": Meaning(Kind.OPTION, name, "ordinal", at)
        for at, name in enumerate(_ORDINALS)
        for end in ("o", "º", name[-2:], "er")
        for noun in ("ataque", "disparo")
    }
    | dict.fromkeys(("def", "defensa"), NUMBERED["defence"])
)


def d6_phrase(text: str, sheet: D6Sheet) -> Phrase:
    arms = {
        slot: g.name
        for slot, g in sheet.gear.items()
        if g.name and (g in weapons(sheet) or isinstance(g.type, Explosive))
    }
    ways = {f"{dote}:{way}": way for way, dote in own_ways(sheet).items()}
    ways |= {
        f"{Dote.HOLD}:{found[1]}": found[0] for found in _OWN_HOLD.finditer(Line.read(text).body)
    }
    unnamed = [gear.type for gear in sheet.gear.values() if gear.count and not gear.name]
    return attack_phrase(text, _LEXICON, arms | ways, unnamed)


def _own_way(phrase: Phrase, dote: Dote) -> str:
    named = [term.code.partition(":") for term in phrase.answering(SAVED)]
    return next((way for kind, _, way in named if kind == dote), "")


def read_attack(text: str, sheet: D6Sheet, may_spray: bool = False) -> AttackOrder:
    phrase = d6_phrase(text, sheet)
    refuse_luck(phrase)
    phrase = _with_cover(_with_range(phrase, sheet))
    phrase.ask_about_doubts()
    _check_finisher(phrase, sheet)
    if phrase.answering("spray") and not may_spray:
        raise Refusal("explosive-is-area")
    if dice := phrase.answering(MORE_DICE):
        raise phrase.unwanted(dice[0], "no-damage-dice")
    if scores := phrase.of(Kind.SCORE):
        raise phrase.unwanted(scores[0], "attack-scores")
    named = {term.code for term in phrase.answering("tactic")}
    for term in phrase.answering("weapon"):
        if (before := phrase.before(term)) and before.code == "dos":
            named, phrase = named | {Tactic.TWO_WEAPONS}, phrase.with_term(before, None)
    hold, distance, ordinal = (phrase.one(each) for each in ("hold", "range", "ordinal"))
    attack = Attack(
        range=Range(distance.code) if distance else None,
        hold=hold.code
        if hold
        else words.HOLDS.get(way := _own_way(phrase, Dote.HOLD), way) or None,
        style=_own_way(phrase, Dote.UNCONVENTIONAL),
        tactics=frozenset(map(Tactic, named - {_BURST})),
        earlier=ordinal.number if ordinal else 0,
        mode=read_mode(phrase),
    )
    bonus = phrase.bonus()
    gear = _weapon(phrase, sheet, attack)
    attack = armed(attack, gear)
    if _BURST in named and not attack.tactics & {Tactic.EMPTYING, Tactic.BURST}:
        attack = replace(attack, tactics=attack.tactics | {_bare_burst(phrase, attack.weapon)})
    for pair in ((Tactic.OFFENSIVE, Tactic.DEFENSIVE), (Tactic.EMPTYING, Tactic.BURST)):
        if attack.tactics.issuperset(pair):
            raise phrase.clash(*(_term(phrase, tactic) for tactic in pair))
    intent = D6Attack(
        attack=attack,
        gear=gear,
        against=against.code if (against := phrase.one("against")) else DEFENCE,
        bonus=bonus,
        power=added(phrase, MORE_DAMAGE),
        difficulty=read_difficulty(phrase),
        is_counted=ordinal is not None,
        is_open=_UNCOVERED.search(phrase.line.body) is not None,
    )
    return AttackOrder(phrase, intent, read_fortune(phrase))


def _with_cover(phrase: Phrase) -> Phrase:
    """Cover may be meant in any sentence, but for `sin cobertura` and `cubierto de sangre`."""
    if any(term.code == Tactic.COVER for term in phrase.answering("tactic")):
        return phrase
    said = [term for term in phrase.of(Kind.WORD) if term.code == Tactic.COVER]
    unsure = [term for term in said if _COVERED.match(phrase.line.body, term.start)]
    return replace(phrase, doubtful=(*phrase.doubtful, *unsure))


def _check_finisher(phrase: Phrase, sheet: D6Sheet) -> None:
    """From one who has the dote, `lo remato` may ask for it."""
    for word in phrase.of(Kind.WORD) if sheet.rank(Dote.FINISHER) else ():
        if re.fullmatch(r"remat(?:o|ar(?:l[oa])?)", word.code):
            span, line = phrase.run_around(word), phrase.line
            fixes = [line.commenting(*span, Tactic.FINISHER), line.commenting(*span)]
            raise Refusal("term-or-comment", text=phrase.text(word), fixes=fixes)


def _with_range(phrase: Phrase, sheet: D6Sheet) -> Phrase:
    """A distance at a sentence's edge is one right after a shotgun, and no other weapon has any."""
    ends = [term.end + 1 for term, gear in named_gear(phrase, sheet) if gear.type is Weapon.SHOTGUN]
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


def named_gear(phrase: Phrase, sheet: D6Sheet) -> list[tuple[Term, Gear]]:
    """A kind of weapon stands for the sheet's own: the one with no name, or else its only one."""
    named = [(t, sheet.gear[t.code]) for t in phrase.answering(SAVED) if t.code in sheet.gear]
    for term in chain(*map(phrase.answering, ("weapon", "explosive", "spray"))):
        kind = Weapon.MACHINE_GUN if term.code == _SPRAY else TYPES[term.code]
        owned = [gear for gear in sheet.gear.values() if gear.type is kind]
        owned = [gear for gear in owned if gear.count or isinstance(kind, Explosive)]
        if term.code == _SPRAY and not owned and any(gear.ammo for gear in weapons(sheet)):
            # A gun out of nowhere would spare the bullets that the sheet counts.
            raise Refusal("needs-machine-gun")
        if all(gear.type is not kind for _, gear in named):
            meant = [gear for gear in owned if not gear.name] or owned or [Gear(kind)]
            if meant[1:] and "dos" not in phrase.line.body.split():
                start = term.end if term.code == _SPRAY else term.start
                fixes = [phrase.line.swap(start, term.end, f" {each.label}") for each in meant]
                raise Refusal("gear-which", fixes=fixes)
            named.append((term, max(meant, key=lambda gear: gear.bonus)))
    return named


def _weapon(phrase: Phrase, sheet: D6Sheet, attack: Attack) -> Gear:
    named, is_paired = named_gear(phrase, sheet), Tactic.TWO_WEAPONS in attack.tactics
    if any(isinstance(gear.type, Explosive) for _, gear in named):
        raise Refusal("explosive-is-area")
    if len(named) > 1 + is_paired:
        refusal = phrase.clash(named[0][0], named[1][0])
        refusal.fixes += () if is_paired else (phrase.line.plus(Tactic.TWO_WEAPONS),)
        raise refusal
    is_by_hand = attack.hold or attack.style
    held = [gear for _, gear in named] or ([] if is_by_hand else weapons(sheet))
    if not named and (len(held) > 1 + is_paired or (phrase.line.body and phrase.of(Kind.WORD))):
        own = [gear.name or gear.type for gear in weapons(sheet)]
        # A word that is no weapon of the sheet may be a kick, a knife or a club.
        by_hand = [Weapon.UNARMED, Weapon.LIGHT, Weapon.MEDIUM]
        offered = [*own[:2], *by_hand] if phrase.runs() else [*own[:2], Weapon.UNARMED]
        fixes = [phrase.line.swap(0, 0, f"{name} ") for name in offered]
        if not is_by_hand:
            raise Refusal("which-weapon", fixes=fixes)
    if attack.range is None and any(gear.type is Weapon.SHOTGUN for gear in held):
        at = next((term.end for term, gear in named if gear.type is Weapon.SHOTGUN), 0)
        raise Refusal("shotgun-range", fixes=[phrase.line.swap(at, at, f" {r} ") for r in Range])
    unarmed = Gear(Weapon.UNARMED)
    return max(
        held, key=lambda g: weapon_bonus(Weapon(g.type), attack.range) + g.bonus, default=unarmed
    )
