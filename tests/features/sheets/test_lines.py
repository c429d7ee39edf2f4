import pytest

from mechanics.d6.gear import Armour, Gear, Weapon
from mechanics.fantasia.rules import FantasiaRules
from mechanics.fantasia.traits import Arm, Reach, Spell
from tests.samples import D6_TABLE, FANTASIA_TABLE, d6_sheet, fantasia_sheet


@pytest.mark.parametrize(
    ("typed", "name", "modifiers"),
    [
        ("Humano +1 suerte", "Humano", {"sue": 1}),
        ("Humano +1 Mente, -1 Fuerza", "Humano", {"men": 1, "fue": -1}),
        ("Humano (+1 de suerte y −1 a la DE)", "Humano", {"sue": 1, "de": -1}),
        ('"Elfo (oscuro)" con +2 agi fue-1', "Elfo (oscuro)", {"agi": 2, "fue": -1}),
        ("Hijo de la Suerte sue+1", "Hijo de la Suerte", {"sue": 1}),
        ('"Serie T-800"', "Serie T-800", {}),
    ],
)
def test_a_tribe_and_its_modifiers(typed, name, modifiers):
    sheet = fantasia_sheet(f"Locke fue1 tribu: {typed} profesion: Ladrón +1 agilidad")
    tribe, profession = sheet.traits.values()
    assert (tribe.name, tribe.modifiers) == (name, modifiers)
    assert (profession.name, profession.modifiers) == ("Ladrón", {"agi": 1})


def test_gear_in_a_fantasia_line():
    sheet = fantasia_sheet("Ogro arma: garrote 3d at+1 fue3 equipo: Piro magia 2d pm3 pv20")
    assert sheet.weapon.arm == Arm(Reach.MELEE, 3)
    assert [*sheet.spells.values()] == [Spell("Piro", 2, 3)]
    assert [sheet.value(code, FantasiaRules()) for code in ("at", "pv")] == [4, 20]


def test_a_typed_number_includes_the_gear_of_its_line():
    sheet = d6_sheet("Dagón def5 equipo: pistola, armadura ligera ataque +8")
    assert [*sheet.gear.values()] == [Gear(Weapon.PISTOL), Gear(Armour.LIGHT)]
    # The pistol is 2 of the 8.
    assert (sheet.value("def"), sheet.value("atq")) == (5, 6)


async def test_copies_are_armed_together(console):
    shown = await console.play(f"{D6_TABLE}gm> /pnj crear Matón x2 def5 pistola, armadura ligera")
    assert "«equipo:»" in shown
    await console.play("dice> 3\ngm> /pnj crear Matón x2 def5 equipo: pistola, armadura ligera")
    shown = await console.play("gm> /equipo poner Kevlar armadura moderna personaje:Matón")
    assert shown.count("DEF 5 → **8**") == shown.count("DEF +1 (sin poner)") == 2
    assert "solo PNJ" in await console.play("gm> /equipo poner rifle personaje:Matón, Bruno")
    assert "🎒" not in await console.play("ana> /equipo poner rifle personaje:todos")


async def test_the_party_levels_up_in_one_action(console):
    await console.play(FANTASIA_TABLE)
    assert "solo se sube de nivel" in await console.play("ana> /mejorar fue")
    shown = await console.play("dice> 1 1 1 1 2 2 2 2\ngm> /mejorar subir de nivel personaje:todos")
    assert "**Zeldarina** · nivel 2 · +3 PV · +1 PM" in shown
    assert len(shown.splitlines()) == 4
    shown = await console.play("gm> [Ver los dados]")
    assert "+3 PV · 🎲 1 + 1 + 1" in shown
    assert "PV 18/18 → **21/21**" in shown
    assert "PV 13/13 → **18/18**" in shown
    await console.play("restart>\ngm> /deshacer\ngm> [Deshacer]")
    assert "PV 13/13" in await console.play("bea> /ficha ver")


async def test_an_edit_explains_itself(console):
    await console.play(FANTASIA_TABLE)
    assert "MEN 2 → **4** = 3 + Humano 1" in await console.play("bea> /ficha editar men=3")
    assert "Está ausente" in await console.play("bea> /ficha editar estoy ausente")
    assert "Suerte 0 (sin SUE, solo por premios)" in await console.play(
        "bea> /ficha ver\nbea> [Fórmulas]"
    )


@pytest.mark.parametrize("url", ["https://a..com/x", "https://a_b.com/x", "http://a.com/x"])
async def test_a_portrait_that_discord_would_reject_is_refused(console, url):
    shown = await console.play(f"gm> /mesa crear d6 nombre:A\nana> /ficha crear B retrato: {url}")
    assert "El retrato tiene que ser" in shown
