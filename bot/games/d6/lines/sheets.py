"""Writing a line's fields onto a D6 sheet."""

import re
from dataclasses import replace

from bot.core.library import Library
from bot.games.d6.lines import words
from bot.games.d6.lines.feats import feat_line, read_feats
from bot.games.d6.lines.gear import is_of_gear
from bot.games.d6.lines.house_feats import HouseFeats
from bot.text.fields import Fields, Number, Vocabulary, checked_name, settle, with_final_number
from bot.text.line import key
from bot.text.terms import bounded, spellings
from mechanics.d6.combat import best_weapon
from mechanics.d6.creation import techniques
from mechanics.d6.modes import CHOICES, Mode
from mechanics.d6.rules import D6Rules
from mechanics.d6.scores import ATTACK, ATTRIBUTES, FORMULAS, FUNDS
from mechanics.d6.sheet import D6Sheet
from mechanics.pools import Reserve
from mechanics.refusal import Refusal
from mechanics.sheet import add_up, without

_KEYS = spellings(
    {
        "feats": "dotes, dote",
        "lost feats": "quitar dote, quitar dotes, sin dote",
        "mode": "modo",
        "personal": "personal, tecnica personal",
    }
)
# Alone in a new sheet's line, a mode is how its PV die is rolled.
_HEALTH_MODES = without(words.MODES, "d6", "3d", "medio", "toma", "un dado", "1 dado")
_DERIVED = (*FORMULAS, Reserve.HEALTH, Reserve.SANITY)
_PERSONAL = re.compile(r"(.*?)[ =:]*([0-9]*)")


def vocabulary(sheet: D6Sheet, rules: D6Rules) -> Vocabulary:
    scores = words.technique_names(techniques(sheet, rules)) | words.RESERVED
    return Vocabulary(scores | {"ataque": "atq", "hp": "pv"}, _KEYS, _HEALTH_MODES, is_of_gear)


def write(
    sheet: D6Sheet, fields: Fields, rules: D6Rules, library: Library, is_new: bool
) -> D6Sheet:
    if (personal := fields.last("personal")) is not None:
        sheet = _with_personal_technique(sheet, personal, rules)
    names = words.technique_names(techniques(sheet, rules))
    for clause in fields.clauses("feats", "lost feats"):
        house, is_lost = HouseFeats(sheet, rules, library), clause.key == "lost feats"
        feats = read_feats(fields.cursor(clause), names, house, sheet.held_feats, is_lost)
        sheet = sheet.with_feats(feats)
    if (mode := fields.last("mode")) is not None:
        sheet = replace(sheet, mode=_mode(mode))
    elif not is_new and (chosen := health_mode(fields)):
        sheet = replace(sheet, mode=chosen)

    numbers = [item for item in fields.items if isinstance(item, Number)]
    current = {**sheet.scores, **{code: _derived(sheet, code) for code in _DERIVED}}
    values = settle(fields.line, numbers, None if is_new else current)
    scores = {**sheet.scores, **without(values, *_DERIVED)}
    sheet = replace(sheet, scores={code: value for code, value in scores.items() if value})
    for code in [code for code in values if code in _DERIVED]:
        # Only a fixed attack is shown with its weapon, as it was typed.
        is_kept = is_new and code == ATTACK and bool(best_weapon(sheet))
        sheet = with_final_number(sheet, code, values[code], _derived, is_new, is_kept)
    return sheet


def creation_line(sheet: D6Sheet, rules: D6Rules) -> str:
    """The scores, dotes and mode of a new sheet, as they would be typed after its name."""
    personal = sheet.personal_technique
    codes = [code for code in (*ATTRIBUTES, *techniques(sheet, rules), FUNDS) if code != personal]
    parts = [f"{code}{sheet.scores[code]}" for code in codes if code in sheet.scores]
    if personal:
        parts.append(f"personal: {personal} {sheet.scores.get(personal, 0)}")
    if sheet.held_feats:
        parts.append(f"dotes: {', '.join(map(feat_line, sheet.held_feats))}")
    if sheet.mode is not Mode.ONE:
        parts.append(f"modo: {sheet.mode}")
    return " ".join(parts)


def health_mode(fields: Fields) -> Mode | None:
    named = fields.clauses(*CHOICES)
    return Mode(named[-1].key) if named else None


def _mode(text: str) -> Mode:
    if key(text) not in words.MODES:
        raise Refusal("unknown-mode", text=text, fixes=[f"modo: {mode}" for mode in CHOICES])
    return Mode(words.MODES[key(text)])


def _derived(sheet: D6Sheet, code: str) -> int:
    if code == ATTACK:
        return sheet.value(code) + add_up(best_weapon(sheet))
    return sheet.value(code) if code in FORMULAS else sheet.size(Reserve(code)) or 0


def _with_personal_technique(sheet: D6Sheet, text: str, rules: D6Rules) -> D6Sheet:
    """Names or renames it, keeping its points unless new ones are given."""
    found = _PERSONAL.fullmatch(text)
    assert found is not None
    old = sheet.personal_technique or ""
    scores, bought = without(sheet.scores, old), without(sheet.bought, old)
    if not text:
        return replace(sheet, personal_technique=None, scores=scores, bought=bought)
    name = technique_code(found[1])
    if name in rules.techniques:
        raise Refusal("technique-taken", text=found[1])
    scores[name] = bounded(int(found[2])) if found[2] else sheet.scores.get(old, 0)
    bought |= {name: sheet.bought[old]} if old in sheet.bought else {}
    scores = {code: value for code, value in scores.items() if value}
    feats = tuple([replace(f, choice=name) if f.choice == old else f for f in sheet.feats])
    return replace(sheet, personal_technique=name, scores=scores, bought=bought, feats=feats)


def technique_code(name: str) -> str:
    """The book's code for a technique or, with a capital so that it is no code, its name."""
    folded = key(checked_name(name))
    if folded in words.OPTIONAL_TECHNIQUES:
        return words.OPTIONAL_TECHNIQUES[folded]
    if folded in words.lexicon(()).meanings or folded in ("dif", "gd", "vs", "toma", "suerte"):
        raise Refusal("technique-taken", text=name)
    if not re.fullmatch(r"[a-z]{3,}(?: [a-z]+){0,2}", folded):
        raise Refusal("technique-name", text=name)
    return name[0].upper() + name[1:]
