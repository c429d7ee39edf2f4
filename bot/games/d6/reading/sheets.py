"""Read a D6 sheet: `Bruno fis2 men1 com3 dotes: recio, remate modo: 3d-medio`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from bot.core.games import AnyGame
from bot.core.library import Shelf
from bot.games.d6.reading import feats
from bot.games.d6.reading.things import THING, SheetThing
from bot.grammar.grammar import Slot
from bot.grammar.holes import ListOf, Nested
from bot.grammar.terms import Reading, Term
from bot.grammar.vocabulary import Names
from bot.reading.asking import (
    about_term,
)
from bot.reading.sheet_holes import WholeList
from bot.reading.sheet_numbers import Pool, check_base_or_total, number_term, typed_numbers
from bot.reading.sheets import SheetDialect, SheetGrammars
from mechanics.d6 import editing
from mechanics.d6.advancement import Upgrade
from mechanics.d6.creation import techniques
from mechanics.d6.feats import Dote
from mechanics.d6.modes import Mode
from mechanics.d6.scores import ATTRIBUTES, FUNDS, OPTIONAL_TECHNIQUES
from mechanics.d6.sheet import D6Sheet
from mechanics.refusal import Refusal
from mechanics.sheet import Score


class D6Sheets(SheetDialect):
    grammars = SheetGrammars.of(
        "d6",
        [
            Slot("d6-sheet.personal"),
            Slot("d6-sheet.feats", many=True),
            Slot("d6-sheet.lost-feats", many=True, unlisted=True),
            Slot("d6-sheet.mode"),
            Slot("d6-sheet.health-die", unlisted=True),
            Slot("d6-sheet.unnumbered", refused=True),
        ],
        feats.FEAT_HOLES
        | {
            "pool": Pool(("sheet.pool", "d6-sheet.pool")),
            "feats": ListOf(Nested(feats.LISTED_FEAT), needs_separator=False),
            "things": WholeList(SheetThing(THING)),
        },
    )
    shelves: ClassVar = {Shelf.FEAT: feats.HOUSE_FEAT}
    upgrade = feats.UPGRADE

    def names(self, game: AnyGame, sheet: D6Sheet) -> Names:
        return feats.feat_names(game, sheet)

    def written(self, reading: Reading, game: AnyGame, sheet: D6Sheet, is_new: bool) -> D6Sheet:
        if not is_new:
            check_base_or_total(reading, lambda code: sheet.bonus(Dote.TECHNIQUE, code))
        if personal := reading.one("personal"):
            name = _personal_name(personal, game)
            sheet = editing.with_personal_technique(sheet, name, personal.values.get("value"))
        for term in reading.all("feats", "lost-feats"):
            sheet = feats.with_feats(sheet, term.parts(), game, is_lost=term.slot == "lost-feats")
        if mode := reading.value("mode", None if is_new else reading.value("health-die")):
            sheet = replace(sheet, mode=Mode(mode))
        current = None if is_new else editing.numbers_of(sheet)
        numbers = typed_numbers(reading, reading.all("score"), current)
        return editing.with_numbers(sheet, numbers, is_new)

    def terms(self, sheet: D6Sheet, game: AnyGame) -> list[Term]:
        personal = sheet.personal_technique
        terms = [
            number_term(code, sheet.scores[code])
            for code in (*ATTRIBUTES, *techniques(sheet, game.rules), FUNDS)
            if code in sheet.scores and code != personal
        ]
        if personal:
            hole = "technique" if personal in OPTIONAL_TECHNIQUES else "label"
            values = {hole: personal, "value": sheet.scores.get(personal, 0)}
            terms.append(Term("personal", "named", values))
        if sheet.held_feats:
            own = None if personal in OPTIONAL_TECHNIQUES else personal
            listed = [feats.feat_reading(feat, own) for feat in sheet.held_feats]
            terms.append(Term("feats", "listed", {"feats": listed}))
        if sheet.mode is not Mode.ONE:
            terms.append(Term("mode", sheet.mode.value))
        return terms

    def defined(self, shelf: Shelf, reading: Reading, game: AnyGame) -> tuple[str, D6Sheet]:
        feat = feats.house_feat_of(reading)
        return feat.name, D6Sheet(house_feats=(feat,))

    def upgrade_of(self, reading: Reading, game: AnyGame, sheets: Sequence[D6Sheet]) -> Upgrade:
        term = reading.terms[0]
        if term.slot == "bought":
            return feats.feat_of(term.value, game, sheets[0])
        code: str = term["score"]
        if code not in (*ATTRIBUTES, *techniques(sheets[0], game.rules)):
            raise Refusal("technique-not-offered", score=Score(code))
        # `com`, `com +1` and `com 4` from 3 all say the same.
        reached = sheets[0].scores.get(code, 0) + 1
        if term.values.get("n", reached) != reached or term.values.get("signed", 1) != 1:
            raise about_term(
                reading, term, "one-step", [f"{code} {reached}"], score=Score(code), reached=reached
            )
        return code


def _personal_name(term: Term, game: AnyGame) -> str | None:
    if term.code == "none":
        return None
    typed = term.values.get("label") or term["technique"]
    name = feats.technique_code(typed)
    if name in game.rules.techniques:
        raise Refusal("technique-taken", text=typed)
    return name


SHEETS = D6Sheets()
