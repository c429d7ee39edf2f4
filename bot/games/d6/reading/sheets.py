"""Read a D6 sheet: `Bruno fis2 men1 com3 dotes: recio, remate modo: 3d-medio`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from bot.core.games import AnyGame
from bot.core.library import Shelf
from bot.core.stored import Sheet
from bot.games.d6.reading import feats
from bot.games.d6.reading.things import THING, SheetThing
from bot.grammar.grammar import Slot
from bot.grammar.holes import ListOf, Nested
from bot.grammar.terms import Reading, Term
from bot.grammar.vocabulary import Names, Vocabulary
from bot.reading.asking import ask_about
from bot.reading.sheets import SheetDialect
from mechanics.d6.advancement import Upgrade
from mechanics.d6.creation import techniques
from mechanics.d6.modes import Mode
from mechanics.d6.scores import ATTRIBUTES, OPTIONAL_TECHNIQUES
from mechanics.d6.sheet import D6Sheet
from mechanics.refusal import Refusal
from mechanics.sheet import Score


class D6Sheets(SheetDialect):
    score_sections = feats.SCORES
    pool_sections = ("sheet.pool", "d6-sheet.pool")
    slots = (
        Slot("d6-sheet.personal"),
        Slot("d6-sheet.feats", many=True),
        Slot("d6-sheet.lost-feats", many=True, unlisted=True),
        Slot("d6-sheet.mode"),
        Slot("d6-sheet.health-die", unlisted=True),
        Slot("d6-sheet.unnumbered", refused=True),
    )
    holes = feats.FEAT_HOLES | {"feats": ListOf(Nested(feats.LISTED_FEAT), needs_separator=False)}
    thing = SheetThing(THING)
    upgrade = feats.UPGRADE
    shelves: ClassVar = {Shelf.FEAT: feats.HOUSE_FEAT}

    def names(self, game: AnyGame, sheet: D6Sheet) -> Names:
        house = Vocabulary(lambda: [(name, name) for name in feats.house_names(game, sheet)])
        return {**super().names(game, sheet), feats.HOUSE_FEATS: house}

    def apply(self, reading: Reading, game: AnyGame, sheet: D6Sheet, is_new: bool) -> Sheet:
        if personal := reading.one("personal"):
            sheet = _with_personal_technique(personal, game, sheet)
        for term in reading.all("feats", "lost-feats"):
            sheet = feats.with_feats(sheet, term.parts(), game, is_lost=term.slot == "lost-feats")
        # A bare mode is how a new sheet's PV die is rolled. In an edit it can only be the sheet's.
        if mode := reading.value("mode", None if is_new else reading.value("health-die")):
            sheet = replace(sheet, mode=Mode(mode))
        return super().apply(reading, game, sheet, is_new)

    def terms(self, sheet: D6Sheet, game: AnyGame) -> list[Term]:
        terms = super().terms(sheet.with_personal_technique(None), game)
        # A name that the line itself introduces is not in the vocabulary that it is read with.
        new_name = None
        if personal := sheet.personal_technique:
            new_name = None if personal in OPTIONAL_TECHNIQUES else personal
            hole = "label" if new_name else "technique"
            values = {hole: personal, "value": sheet.scores.get(personal, 0)}
            terms.append(Term("personal", "named", values))
        if sheet.held_feats:
            listed = [feats.feat_reading(feat, new_name) for feat in sheet.held_feats]
            terms.append(Term("feats", "listed", {"feats": listed}))
        if sheet.mode is not Mode.ONE:
            terms.append(Term("mode", sheet.mode.value))
        return terms

    def defined(self, shelf: Shelf, reading: Reading, game: AnyGame) -> tuple[str, D6Sheet]:
        feat = feats.house_feat_of(reading)
        return feat.name, D6Sheet(house_feats=(feat,))

    def upgrade_of(self, reading: Reading, game: AnyGame, sheets: Sequence[D6Sheet]) -> Upgrade:
        term, sheet = reading.terms[0], sheets[0]
        if term.slot == "bought":
            return feats.feat_of(term.value, game, sheet)

        code: str = term["score"]
        if code not in (*ATTRIBUTES, *techniques(sheet, game.rules)):
            raise Refusal("technique-not-offered", score=Score(code))
        # With COM at 3, `com`, `com +1` and `com 4` all say the same.
        reached = sheet.scores.get(code, 0) + 1
        if term.values.get("n", reached) != reached or term.values.get("signed", 1) != 1:
            meant = [f"{code} {reached}"]
            raise ask_about(
                reading, term, "one-step", meant, False, score=Score(code), reached=reached
            )
        return code


def _with_personal_technique(term: Term, game: AnyGame, sheet: D6Sheet) -> D6Sheet:
    if term.code == "none":
        return sheet.with_personal_technique(None)
    typed = term.values.get("label") or term["technique"]
    name = feats.technique_code(typed)
    if name in game.rules.techniques:
        raise Refusal("technique-taken", text=typed)
    sheet = sheet.with_personal_technique(name)
    return sheet.with_scores({name: term["value"]}) if "value" in term.values else sheet


SHEETS = D6Sheets("d6")
