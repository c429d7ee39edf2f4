"""Change a D6 sheet by hand, with no XP spent."""

from collections.abc import Mapping
from dataclasses import replace

from mechanics.d6.combat import best_weapon
from mechanics.d6.feats import AnyFeat
from mechanics.d6.scores import ATTACK, FORMULAS
from mechanics.d6.sheet import D6Sheet
from mechanics.editing import with_final_number
from mechanics.pools import HEALTH, SANITY
from mechanics.refusal import Refusal
from mechanics.sheet import add_up, without

MAX_FEATS = 40
_DERIVED = (*FORMULAS, HEALTH, SANITY)


def numbers_of(sheet: D6Sheet) -> dict[str, int]:
    """Return every number that can be set, by its code."""
    return {**sheet.scores, **{code: _derived(sheet, code) for code in _DERIVED}}


def with_numbers(sheet: D6Sheet, numbers: Mapping[str, int], is_new: bool) -> D6Sheet:
    """Return the sheet with these scores, and then with these derived values."""
    scores = {**sheet.scores, **without(numbers, *_DERIVED)}
    sheet = replace(sheet, scores={code: value for code, value in scores.items() if value})
    for code, value in numbers.items():
        if code in _DERIVED:
            # Only a fixed attack is shown with its weapon, as it was typed.
            is_kept = is_new and code == ATTACK and bool(best_weapon(sheet))
            sheet = with_final_number(sheet, code, value, _derived, is_new, is_kept)
    return sheet


def _derived(sheet: D6Sheet, code: str) -> int:
    if code == ATTACK:
        return sheet.value(code) + add_up(best_weapon(sheet))
    return sheet.value(code) if code in FORMULAS else sheet.size(code) or 0


def with_personal_technique(sheet: D6Sheet, name: str | None, points: int | None) -> D6Sheet:
    """Name, rename or remove it. It keeps its points unless new ones are given."""
    old = sheet.personal_technique or ""
    scores, bought = without(sheet.scores, old), without(sheet.bought, old)
    if name is None:
        return replace(sheet, personal_technique=None, scores=scores, bought=bought)
    scores[name] = sheet.scores.get(old, 0) if points is None else points
    if old in sheet.bought:
        bought[name] = sheet.bought[old]
    scores = {code: value for code, value in scores.items() if value}
    feats = tuple([replace(f, choice=name) if f.choice == old else f for f in sheet.feats])
    return replace(sheet, personal_technique=name, scores=scores, bought=bought, feats=feats)


def without_feat(sheet: D6Sheet, lost: AnyFeat) -> D6Sheet:
    """Remove the last rank of a dote: the one with that choice or, with none, any."""
    feats, choice = list(sheet.held_feats), getattr(lost, "choice", None)
    for feat in reversed(feats):
        if feat.dote == lost.dote and choice in (None, getattr(feat, "choice", None)):
            feats.remove(feat)
            return sheet.with_feats(feats)
    raise Refusal("feat-not-held", dote=lost.dote)
