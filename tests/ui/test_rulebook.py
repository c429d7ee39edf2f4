"""The entries of `/regla`, finding them, and the page that is made of them."""

import pytest

from bot.core.games import default_game
from bot.core.registry import System
from bot.features.reference.rulebook.cards import entry, rule_card
from bot.features.reference.rulebook.search import every_topic, search
from bot.reading.settings import Choice, settings_of
from bot.ui.markup import width
from bot.ui.words import term
from mechanics.d6.feats import BONUS_PER_RANK, Dote
from mechanics.d6.gear import Armour, Explosive, Weapon
from mechanics.d6.madness import Affliction
from mechanics.d6.rules import D6Rules
from mechanics.fantasia.rules import FantasiaRules
from scripts.rules_page import PAGE, page
from tests.ui.test_catalogue import MESSAGES

GAMES, TOPICS = {system: default_game(system) for system in System}, every_topic()
D6, FANTASIA = D6Rules(), FantasiaRules()


def test_the_rules_page_is_up_to_date():
    assert PAGE.read_text(encoding="utf-8") == page(), "run: uv run scripts/rules_page.py"


def test_every_entry_of_the_catalogue_is_listed():
    written = {name for name in MESSAGES if name.startswith(tuple(f"rule-{g}-" for g in GAMES))}
    assert written == {f"rule-{topic}" for topic in TOPICS}


@pytest.mark.parametrize("table", [None, D6, FANTASIA])
def test_every_entry_is_short_ends_with_the_bot_and_is_found_by_its_suggestion(table):
    for topic in TOPICS.values():
        text = rule_card(topic, table).text
        assert width(text) < 1000, topic.id
        assert text.split("\n")[-1].startswith("🎲 **En el bot:** "), topic.id
        assert search(topic.full_name, table)[0] is topic


def test_the_longest_lists_of_a_table_still_fit_one_message():
    rules = D6Rules(techniques=tuple(f"{n}{'_' * 39}" for n in range(10)), vetoes=(*Affliction,))
    for topic in TOPICS.values():
        card = rule_card(topic, rules)
        assert card.page() == card


@pytest.mark.parametrize("thing", [*Dote, *Weapon, *Explosive, *Armour, *Affliction])
def test_anything_on_a_sheet_leads_to_an_entry_that_names_it(thing):
    name = term(thing)
    assert name.lower() in rule_card(search(name, D6)[0], D6).text.lower()


@pytest.mark.parametrize("system", GAMES)
def test_every_setting_is_explained_with_each_of_its_readings(system):
    for setting in settings_of(system):
        topic = search(setting.name, GAMES[system].rules)[0]
        assert setting.field in topic.subject.settings
        lines = entry(topic, None)
        readings = [line for line in lines[lines.index("🏠 **Regla de la casa**") :] if "⚙️" in line]
        assert len(readings) >= (len(setting.values) if isinstance(setting, Choice) else 1)


@pytest.mark.parametrize(
    ("typed", "table", "found"),
    [
        ("afortunao", None, "d6-afortunado"),
        ("ESCOPTA", None, "d6-firearms"),
        ("paranoya", FANTASIA, "d6-persistente"),
        ("¿Cómo funciona la suerte?", None, "fantasia-luck"),
        ("cuanto cuesta subir una tecnica", None, "d6-experience"),
        ("que pasa si llego a 0 pv", D6, "d6-health"),
        ("que pasa si llego a 0 pv", FANTASIA, "fantasia-pools"),
        ("evasion", D6, "d6-evasion"),
        ("evasion", FANTASIA, "fantasia-evasion"),
        ("iniciativa fantasía", D6, "fantasia-initiative"),
        ("iniciativa en d6", FANTASIA, "d6-initiative"),
        ("DE", FANTASIA, "fantasia-defence"),
        ("con", D6, "d6-techniques"),
        ("toma", D6, "d6-holds"),
        ("toma 3", D6, "d6-modes"),
        ("muy dificil", None, "fantasia-grades"),
        ("cobert", None, "d6-cover"),
    ],
)
def test_a_search_forgives_spelling_and_prefers_the_game_at_hand(typed, table, found):
    assert search(typed, table)[0].id == found


def test_an_entry_takes_its_numbers_from_the_mechanics(monkeypatch):
    monkeypatch.setitem(BONUS_PER_RANK, Dote.TOUGH, 9)
    assert entry(TOPICS["d6-recio"], None)[0] == "+9 PV por rango."
