"""A game that is only a schema, built from a table's rules, has a line, card, builder and file."""

import json
import sys
from dataclasses import dataclass, replace
from enum import StrEnum
from types import SimpleNamespace
from typing import Literal

import pytest

from bot.core import registry
from bot.core.game_parts import require_fights
from bot.core.games import Game, game_of
from bot.features.characters.sheet_files.format import SheetFiles, read_character, write_character
from bot.reading import sheets
from bot.text.documents import read_document
from bot.ui.layout import formulas, lay_out
from bot.ui.style import Style, sheet_facts, style_of
from mechanics.pools import Period, PoolSpec
from mechanics.refusal import Refusal
from mechanics.schema import DerivedValue, Schema, ScoreGroup
from mechanics.sheet import BaseRules, BaseSheet, Modifier

POOLS = {
    "Vida": PoolSpec("Vida", is_health=True, is_vital=True, has_typed_size=True),
    "Aliento": PoolSpec("Aliento", restored_by=Period.REST),
}


@dataclass(frozen=True, kw_only=True)
class Rules(BaseRules):
    kind: Literal["mareas"] = "mareas"
    attributes: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Sheet(BaseSheet):
    kind: Literal["mareas"] = "mareas"

    @property
    def pool_specs(self):
        return POOLS

    def size(self, key):
        return self.fixed.get(key, 10 + self.scores.get("Brío", 0)) if key == "Vida" else 3


@dataclass
class TableSchema(Schema):
    rules: Rules

    blank = Sheet()
    derived = (DerivedValue("Guardia"),)

    def groups(self, sheet):
        return [ScoreGroup("attributes", self.rules.attributes, range(4), points=5)]

    def breakdown(self, sheet, code):
        if code == "Guardia" and code not in sheet.fixed:
            return Modifier("base", 10), Modifier("Maña", sheet.scores.get("Maña", 0))
        return super().breakdown(sheet, code)


class TableGame(Game):
    parts = plan_test = None

    @property
    def schema(self):
        return TableSchema(self.rules)


class TableStyle(Style):
    dice = scores = workings = target = None


@pytest.fixture
def game(monkeypatch):
    parts = {
        "game": SimpleNamespace(GAME=TableGame(Rules())),
        "style": SimpleNamespace(STYLE=TableStyle()),
        "files": SimpleNamespace(FILES=SheetFiles()),
        "reading.sheets": SimpleNamespace(SHEETS=sheets.SheetDialect("mareas")),
    }
    for name, module in parts.items():
        monkeypatch.setitem(sys.modules, f"bot.games.mareas.{name}", module)
    monkeypatch.setattr(registry, "System", StrEnum("System", ["MAREAS"]))
    return game_of(Rules(attributes=("Brío", "Maña", "Ojo clínico")))


def created(game, line):
    reading = sheets.read_sheet(line, sheets.dialect("mareas").grammars.new, game)
    return replace(sheets.described(reading, game).character, owner=1)


def edited(game, before, line):
    reading = sheets.read_sheet(line, sheets.dialect("mareas").grammars.edit, game, before.sheet)
    return sheets.edited(reading, game, before)


def test_its_line_takes_the_tables_names(game):
    mara = created(game, "Mara brio2 ojo clínico 1")
    assert mara.sheet.scores == {"Brío": 2, "Ojo clínico": 1}
    sheet = edited(game, mara, "maña+1 vida máximo 20 guardia=14").sheet
    assert (sheet.scores["Maña"], sheet.fixed) == (1, {"Vida": 20, "Guardia": 14})


def test_its_creation_rules_come_from_its_groups(game):
    sheet = created(game, "Mara brío4 maña3 guardia9").sheet
    reasons = [problem.reason for problem in game.schema.problems(sheet)]
    assert reasons == ["score-range", "attribute-points", "typed-derived-value"]


def test_its_card_shows_its_pools_scores_and_formulas(game):
    sheet = created(game, "Mara brío2 maña1").sheet.moved("Vida", -6).moved("Aliento", -3)
    facts = list(sheet_facts(sheet.restored(Period.REST), game.rules))
    shown = "\n".join(lay_out(facts))
    for text in "Vida 6/12", "Aliento 3/3", "Brío 2", "Ojo clínico 0", "Guardia 11", "atributos 2":
        assert text in shown
    assert formulas(facts) == ["Guardia 11 = 10 + Maña 1"]


def test_each_option_of_its_builder_is_an_edit(game):
    mara = created(game, "Mara")
    [step] = style_of("mareas").steps(game, mara.sheet, "")
    for menu in step.choices:
        mara = edited(game, mara, menu.options[1].value)
    assert mara.sheet.scores == {"Brío": 1, "Maña": 1, "Ojo clínico": 1}


def test_its_file_comes_back_equal(game):
    mara = created(game, "Mara brío2 guardia9 débil: fuego")
    mara = replace(mara, sheet=mara.sheet.moved("Vida", -3).with_condition("mojada"))
    written = write_character(mara, game)
    assert json.loads(written)["atributos"] == {"Brío": 2, "Maña": 0, "Ojo clínico": 0}
    assert read_character(read_document(written), game.rules) == (replace(mara, owner=None), False)


@pytest.mark.parametrize(
    "use",
    [
        require_fights,
        lambda game: game.plain_thing("Cuerda"),
        lambda game: sheets.improvement_of("brío", game, [game.blank]),
    ],
    ids=["combat", "gear", "advancement"],
)
def test_a_part_that_it_lacks_is_refused(game, use):
    with pytest.raises(Refusal, match="game-lacks-part"):
        use(game)
