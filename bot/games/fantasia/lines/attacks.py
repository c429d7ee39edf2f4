"""Reading a Fantasía attack: `espada sue:1`, `arrojadiza 1d`, `magia 2d pm3`, `curar 2d pm3`."""

import re
from dataclasses import replace

from bot.core.combat import AttackOrder
from bot.games.fantasia.arms import FantasiaAttack
from bot.games.fantasia.lines import words
from bot.games.fantasia.lines.gear import needs_dice
from bot.games.fantasia.lines.rolls import read_difficulty, read_luck, settle_words
from bot.text.attacks import MORE_DAMAGE, MORE_DICE, NUMBERED, SAVED, added, attack_phrase
from bot.text.phrase import Phrase
from bot.text.terms import Kind, Lexicon, Term, bounded, fillers, meanings, spellings
from mechanics.fantasia.sheet import FantasiaSheet
from mechanics.fantasia.traits import Arm, Reach, Role, Spell, Trait
from mechanics.refusal import Refusal
from mechanics.sheet import without

MAX_DICE = 100
_SIX_SIDED = re.compile("([0-9]+)d6?")
_HARM, _HEAL, _SPELL = "magia", "curar", "spell "
_LEXICON = Lexicon(
    fillers("con, y, el, la, mi, at, ataco, ataque, atacar, lanzo, uso, golpe")
    | meanings(Kind.OPTION, "weapon", without(words.COMMON_WEAPONS, "golpe"))
    | meanings(Kind.OPTION, "kind", words.REACHES)
    | meanings(
        Kind.OPTION, "kind", spellings({_HARM: "magia, ma, hechizo", _HEAL: "curar, cura, curo"})
    )
    | meanings(Kind.SCORE, "score", {"sue": "sue", "suerte": "sue"}, ("suerte",))
    | dict.fromkeys(("de", "dm", "def", "defensa"), NUMBERED["defence"])
    | {"pm": NUMBERED["cost"]}
)


def read_attack(text: str, sheet: FantasiaSheet, is_npc: bool = False) -> AttackOrder:
    saved = {slot: trait.name for slot, trait in sheet.traits.items() if trait.arm and trait.count}
    saved |= {_SPELL + slot: spell.name for slot, spell in sheet.spells.items()}
    phrase = settle_words(attack_phrase(text, _LEXICON, saved), has_score=True)
    phrase.ask_about_doubts()
    if stray := phrase.of(Kind.MODE):
        raise phrase.unwanted(stray[0], "other-game")
    phrase, more_dice = _more_dice(phrase)
    phrase, dice, power = _damage(phrase)
    named, kinds = phrase.one(SAVED), {term.code for term in phrase.answering("kind")}
    is_typed_spell = phrase.answering("cost") or kinds & {_HARM, _HEAL}
    for term in phrase.answering("kind") if is_typed_spell else []:
        phrase = phrase if term.code in (_HARM, _HEAL) else phrase.as_comment(term)
    slot = named.code if named else None
    means: Trait | Spell
    if (slot or "").startswith(_SPELL) or (not slot and is_typed_spell):
        saved_spell = sheet.spells.get((slot or "").removeprefix(_SPELL))
        means, slot = _spell(phrase, sheet, saved_spell, dice), None
    else:
        # An NPC's `mordisco 2d` is whatever the GM calls its blow.
        slot = slot or (None if is_npc and dice else _unnamed_weapon(phrase, sheet, dice))
        means, power = _weapon(phrase, sheet.traits.get(slot or ""), dice, power), 0
    bonus, defence = phrase.bonus(), read_difficulty(phrase)
    means, power = _heavier(means, more_dice), power + added(phrase, MORE_DAMAGE)
    if isinstance(means, Spell) and not means.dice and (power or (means.is_sure and bonus)):
        raise Refusal("spell-takes-nothing", thing=means.name)
    intent = FantasiaAttack(means=means, slot=slot, power=power, bonus=bonus, difficulty=defence)
    return AttackOrder(phrase, intent, read_luck(phrase))


def _unnamed_weapon(phrase: Phrase, sheet: FantasiaSheet, dice: int | None) -> str | None:
    """The weapon in hand, unless the line has words that may name a spell or something else."""
    kind, line = phrase.one("kind"), phrase.line
    # In `bola de fuego`, «de fuego» is no firearm.
    is_named = phrase.answering("weapon") or (kind and kind.code != Reach.FIREARM)
    if phrase.runs() and not is_named and (sheet.weapon or kind or dice):
        start, end = phrase.runs()[0][0].start, phrase.runs()[-1][-1].end
        blow = line.commenting(start, end)
        fixes = [line.plus(_HARM), line.plus(_HEAL), blow]
        if sheet.weapon and not (kind or dice):
            fixes.insert(0, line.commenting(start, end, sheet.weapon.name))
        raise Refusal("weapon-or-spell", fixes=fixes)
    return None if kind or is_named else sheet.in_hand


def _more_dice(phrase: Phrase) -> tuple[Phrase, int]:
    """Dice that are added, as in `espada +1d`, can only be damage."""
    more = added(phrase, MORE_DICE)
    for dice in phrase.of(Kind.DICE):
        found, sign = _SIX_SIDED.fullmatch(dice.code), phrase.before(dice)
        if found and sign and phrase.follows(dice, "+", "-"):
            phrase, more = phrase.with_term(dice, None, sign), more + int(sign.code + found[1])
    return phrase, more


def _heavier(means: Trait | Spell, more: int) -> Trait | Spell:
    if not more:
        return means
    arm = means if isinstance(means, Spell) else means.arm
    if not (arm and arm.dice and 1 <= arm.dice + more <= MAX_DICE):
        raise Refusal("damage-dice", text=f"{more:+}d", limit=MAX_DICE)
    if isinstance(means, Spell):
        return replace(means, dice=means.dice + more)
    return replace(means, arm=means.arm and replace(means.arm, dice=arm.dice + more))


def _damage(phrase: Phrase) -> tuple[Phrase, int | None, int]:
    """The typed dice and the number glued to them, which leaves the phrase."""
    dice = phrase.one("dice")
    if dice is None:
        return phrase, None, 0
    found = _SIX_SIDED.fullmatch(dice.code)
    if not found or not 1 <= int(found[1]) <= MAX_DICE:
        raise Refusal("damage-dice", text=phrase.text(dice), limit=MAX_DICE)
    sign = phrase.after(dice)
    number = phrase.after(sign) if sign and sign.code in ("+", "-") else None
    if not (sign and number and number.kind is Kind.NUMBER):
        return phrase, int(found[1]), 0
    points = sign.code + number.code
    if sign.start > dice.end:
        fixes = [
            phrase.line.swap(dice.start, number.end, each)
            for each in (dice.code + points, f"{points} {dice.code}")
        ]
        raise Refusal("attack-or-damage", text=points, fixes=fixes)
    return phrase.with_term(dice, dice, sign, number), int(found[1]), bounded(int(points))


def _spell(phrase: Phrase, sheet: FantasiaSheet, saved: Spell | None, dice: int | None) -> Spell:
    costs, kinds = phrase.answering("cost"), {term.code for term in phrase.answering("kind")}
    if len({term.number for term in costs}) > 1:
        raise phrase.clash(*costs[:2])
    if saved:
        if dice and not saved.dice:
            raise Refusal("spell-takes-nothing", thing=saved.name)
        cost = costs[0].number if costs else saved.cost
        return replace(saved, dice=dice or saved.dice, cost=cost)
    if dice is None:
        known = [s.name for s in sheet.spells.values() if s.dice and s.heals == (_HEAL in kinds)]
        if known and kinds:
            word = phrase.answering("kind")[0]
            raise Refusal("gear-which", fixes=[phrase.swap(word, name) for name in known])
        raise needs_dice(phrase.line, "which-spell-dice")
    if not costs:
        raise Refusal("which-cost", fixes=[phrase.line.plus(f"pm{cost}") for cost in (1, 3, 0)])
    return Spell("", dice, costs[0].number, heals=_HEAL in kinds)


def _weapon(phrase: Phrase, saved: Trait | None, dice: int | None, bonus: int) -> Trait:
    common, kind = phrase.one("weapon"), phrase.one("kind")
    school = [kind] if kind and kind.code in (_HARM, _HEAL) else []
    if magic := phrase.answering("cost") + school:
        raise phrase.unwanted(magic[0], "leftover")
    if saved and saved.arm:
        # In `hacha de fuego`, the axe is no firearm.
        if kind and kind.code == Reach.FIREARM != saved.arm.reach:
            raise phrase.unwanted(kind, "leftover")
        arm = replace(saved.arm, dice=dice, damage_bonus=bonus) if dice else saved.arm
        return replace(saved, arm=replace(arm, reach=Reach(kind.code)) if kind else arm)
    if dice is None:
        raise needs_dice(phrase.line, "which-damage")
    is_other = common.code != Reach.FIREARM if common else phrase.runs()
    if kind and is_other and phrase.text(kind).lower() == words.FIERY:
        fixes = [phrase.line.commenting(kind.start, kind.end), phrase.swap(kind, "arma de fuego")]
        raise Refusal("fiery", fixes=fixes)
    named: Term | None = kind or common
    reach = Reach(named.code) if named else Reach.MELEE
    return Trait(Role.ITEM, phrase.text(common) if common else "", arm=Arm(reach, dice, bonus))
