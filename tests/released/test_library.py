"""A release's library entries, macros and sheets mean today what they meant then."""

import json

import pytest

from mechanics.sheet import without
from tests.properties.playing import table_of
from tests.released.releases import only
from tests.released.uses import CountingDice, outcomes

# How a line or a file is read does not depend on the database, so SQLite alone will do.
pytestmark = [only("0.2.0"), pytest.mark.parametrize("any_url", ["sqlite"], indirect=True)]
GAMES = {"bazar": "fantasia", "desvan": "d6", "cristales": "fantasia", "casa": "d6"}
LIBRARIES = ["bazar", "desvan"]


@pytest.fixture
def dice():
    return CountingDice()


@pytest.mark.parametrize("channel", LIBRARIES)
async def test_each_entry_and_macro_does_what_it_did(release, upgraded, channel):
    saved = [json.loads(line) for line in release.text("outcomes.jsonl").splitlines()]
    then = {each["use"]: each["outcome"] for each in saved if each["channel"] == channel}
    assert len(then) > 100
    assert await outcomes(upgraded, channel, then) == then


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
    # 0.2.0 kept this table's description in its last row, and an import sets the two apart.
    assert imported.library.keys() == stored.library.keys()
    assert without(imported.library, "tabla rumores") == without(stored.library, "tabla rumores")


@pytest.mark.parametrize("channel", ["casa", "cristales"])
async def test_an_exported_sheet_brings_the_same_character(release, upgraded, channel):
    await upgraded.play(f"channel> nueva\ngm> /mesa crear {GAMES[channel]} nombre:Nueva")
    files = sorted(release.folder.glob(f"{channel}-*.json"))
    for file in files:
        await upgraded.play(f"gm> /ficha importar {file.name} jugador:ana")
    stored = {each.name: each for each in (await table_of(upgraded, channel)).cast}
    imported = (await table_of(upgraded, "nueva")).cast
    assert len(imported) == len(files) > 1
    for character in imported:
        assert as_exported(character) == as_exported(stored[character.name])


def as_exported(character):
    """Return what a sheet file keeps: what is left in each pool, not how it came to that."""
    sheet = character.sheet
    rest = vars(sheet) | {"pools": [sheet.gauge(reserve) for reserve in sheet.RESERVES]}
    if "madnesses" in rest:
        rest["madnesses"] = [*sheet.madnesses.values()]
        rest["owed_madness"] = [*sheet.owed_madness.values()]
    return character.notes, rest
