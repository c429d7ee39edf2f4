"""A release's library entries, macros and sheets mean today what they meant then."""

import json

import pytest

from mechanics.sheet import without
from tests.properties.playing import table_of
from tests.released.releases import only
from tests.released.uses import CountingDice, outcomes

# How a line or a file is read does not depend on the database, so SQLite alone will do.
pytestmark = [only("0.2.0"), pytest.mark.parametrize("upgraded_url", ["sqlite"], indirect=True)]
GAMES = {"bazar": "fantasia", "desvan": "d6", "cristales": "fantasia", "casa": "d6"}
LIBRARIES = ["bazar", "desvan"]
# The entries that 0.2.0 misread, or that are now in doubt, and the name that each is left with.
KEPT = {
    "bazar": {
        "estado ciego 1d4 turnos": "ciego",
        "estado protegido hasta el turno de Terra": "protegido",
        "objeto Tormenta": "Tormenta",
        "objeto Trébol de 4 hojas": "Trébol de 4 hojas",
        "pnj Espectro": "Espectro",
        "pnj Quimera": "Quimera",
        **{f"tabla {name}": name for name in ("Barras", "Comas", "Paréntesis")},
        **{f"tabla {name}": name for name in ("Porcentajes", "Suspensivos")},
    },
    "desvan": {
        "objeto Bomba de agua": "Bomba de agua",
        "objeto Chaleco antibalas": "Chaleco antibalas",
        "pnj Policía": "Policía",
    },
}
MACROS_IN_DOUBT = ("mojado", "restando", "doble", "mayor", "huida", "seguro", "hermana", "recordar")
# 0.2.0 gave the odds of a check of two dice for this macro, which it rolled as an attack.
MISREAD = "ana> /probabilidad ráfagas"
# Since 0.3.0, what a hold leaves ends with the fight.
HOLD = "ana> /atacar zancadilla"


@pytest.fixture
def dice():
    return CountingDice()


@pytest.fixture
def old_posts():
    """No test here presses an old card, and the console looks over every post after each line."""
    return []


@pytest.mark.parametrize("channel", LIBRARIES)
async def test_each_entry_and_macro_does_what_it_did(release, upgraded, channel):
    saved = [json.loads(line) for line in release.text("outcomes.jsonl").splitlines()]
    then = {each["use"]: each["outcome"] for each in saved if each["channel"] == channel}
    assert len(then) > 100
    now = await outcomes(upgraded, channel, then)
    if channel == "desvan":
        [attack] = then[HOLD]["actions"]
        attack["harm"]["effect"]["gains"]["derribado"]["ends"] = "fight"
    names = [each.partition(" ")[2] for each in KEPT[channel]]
    asked = [use for use in then if any(name in use for name in names)]
    asked += [use for use in then if use.rpartition(" ")[2] in MACROS_IN_DOUBT]
    assert without(now, *asked, MISREAD) == without(then, *asked, MISREAD)
    assert all(now[use] == {} for use in asked)


@pytest.mark.parametrize("channel", LIBRARIES)
async def test_an_entry_in_doubt_is_kept_until_a_button_saves_the_answer(upgraded, channel):
    before = (await table_of(upgraded, channel)).library
    assert {f"{e.shelf} {e.name}" for e in before.values() if e.is_kept} == KEPT[channel].keys()
    await upgraded.play(f"channel> {channel}")
    for called, name in KEPT[channel].items():
        assert "tengo una duda" in await upgraded.play(f"gm> /biblioteca ver {called}")
        assert f"Reemplacé **{name}**" in await upgraded.play("gm> [Guardar la 1]")
    after = (await table_of(upgraded, channel)).library
    assert len(after) == len(before)
    assert not any(each.is_kept for each in after.values())


async def test_a_table_in_doubt_is_asked_about_when_it_is_rolled(upgraded):
    shown = await upgraded.play("channel> bazar\ngm> /tirar tabla Porcentajes")
    assert "1. **Porcentajes** · 1d100 · 1–90: nada · 91–100: dragón" in shown
    assert "2. **Porcentajes** · 1d2" in shown
    await upgraded.play("gm> [Guardar la 1]")
    assert "**dragón**" in await upgraded.play("dice> 91\ngm> /tirar tabla Porcentajes")


async def test_a_player_is_told_that_the_doubt_is_the_gms_to_settle(upgraded):
    shown = await upgraded.play("channel> bazar\nana> /equipo poner Tormenta")
    assert "tiene una duda. Quien dirige" in shown
    assert "Guardar" not in shown


@pytest.mark.parametrize("channel", LIBRARIES)
async def test_what_was_saved_in_the_library_can_be_undone(upgraded, channel):
    await upgraded.play(f"channel> {channel}")
    while (await table_of(upgraded, channel)).library:
        await upgraded.play("gm> /deshacer")
        assert "↩️" in await upgraded.play("gm> [Deshacer]")


@pytest.mark.parametrize("channel", LIBRARIES)
async def test_an_exported_campaign_brings_the_same_library_and_gm_macros(upgraded, channel):
    await upgraded.play(f"channel> nueva\ngm> /mesa importar {channel}.cubilete")
    stored, imported = await table_of(upgraded, channel), await table_of(upgraded, "nueva")
    assert imported.library == stored.library
    assert imported.member(imported.gms[0]).macros == stored.member(stored.gms[0]).macros != {}


@pytest.mark.parametrize("channel", LIBRARIES)
async def test_an_exported_spreadsheet_brings_the_same_library(upgraded, channel):
    await upgraded.play(f"""
        channel> nueva
        gm> /mesa crear {GAMES[channel]} nombre:Nueva
        gm> /biblioteca importar {channel}.csv
        gm> [Importar]
    """)
    stored, imported = await table_of(upgraded, channel), await table_of(upgraded, "nueva")
    assert imported.library.keys() == stored.library.keys()
    # A file does not say which version wrote it, so a row that is plain today is read as today.
    in_doubt = [slot for slot, each in stored.library.items() if each.is_kept]
    assert without(imported.library, *in_doubt) == without(stored.library, *in_doubt)


@pytest.mark.parametrize("channel", ["casa", "cristales"])
async def test_an_exported_sheet_brings_the_same_character(release, upgraded, channel):
    await upgraded.play(f"channel> nueva\ngm> /mesa crear {GAMES[channel]} nombre:Nueva")
    files = sorted(release.folder.glob(f"{channel}-*.json"))
    for file in files:
        await upgraded.play(f"gm> /ficha importar {file.name} jugador:ana")
    stored = {each.name: each for each in (await table_of(upgraded, channel)).all_characters}
    imported = (await table_of(upgraded, "nueva")).all_characters
    assert len(imported) == len(files) > 1
    for character in imported:
        assert as_exported(character) == as_exported(stored[character.name])


def as_exported(character):
    """Return what a sheet file keeps: what is left in each pool, not how it came to that."""
    sheet = character.sheet
    rest = vars(sheet) | {"pools": [sheet.gauge(reserve) for reserve in sheet.pool_specs]}
    if "madnesses" in rest:
        rest["madnesses"] = [*sheet.madnesses.values()]
        rest["owed_madness"] = [*sheet.owed_madness.values()]
    return character.notes, rest
