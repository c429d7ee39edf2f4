"""Characters, their players and their copies, as people call them."""

import pytest

from tests.features.wording.tables import D6, FANTASIA


async def test_a_number_before_an_npc_counts_it(console):
    assert "Ratas 1, Ratas 2, Ratas 3" in await console.play(
        FANTASIA + "gm> /pnj crear 3 Ratas pv4"
    )


@pytest.mark.parametrize("line", ["2 goblins y 1 limo", "1d3 limos"])
async def test_a_list_of_npcs_is_no_name(console, line):
    shown = await console.play(f"{FANTASIA}gm> /pnj crear {line}")
    assert "⚠️" in shown
    assert "Nuevo" not in shown


async def test_a_name_may_follow_its_article(console):
    await console.play(FANTASIA + "gm> /pnj crear Dragón de Ébano pv40")
    assert "PV 39/40" in await console.play("gm> /ajustar pv -1 a:el dragón")


async def test_a_character_goes_by_any_word_of_their_own_name(console):
    await console.play(D6 + "dice> 3\ncaro> /ficha crear Padre Julián soc2")
    await console.play("caro> /ajustar pv -5\nana> /equipo poner Botiquín efecto: pv +2")
    assert "Padre Julián · PV 3/6" in await console.play("ana> /usar botiquín en Julián")
    await console.play("gm> /pnj crear El Ahogado def4 pv9\ngm> /escena entrar Ahogado")
    assert "Inés → El Ahogado" in await console.play("dice> 3\nana> /atacar desarmado al ahogado")


@pytest.mark.parametrize("whom", ["a beto", "a @beto", "para Auron"])
async def test_a_character_is_also_found_by_their_player(console, whom):
    await console.play(FANTASIA + "ana> /equipo poner Venda efecto: pv +2\nbeto> /ajustar pv -5")
    assert "Auron · PV 10/13" in await console.play(f"ana> /usar venda {whom}")


@pytest.mark.parametrize(
    "line",
    ["usar venda a Aur", "usar venda a él", "ajustar pv +3 a beto", "equipo poner pan a Auron"],
)
async def test_what_points_at_someone_else_is_not_for_oneself(console, line):
    await console.play(FANTASIA + "ana> /equipo poner Venda efecto: pv +2")
    assert "⚠️" in await console.play(f"ana> /{line}")


@pytest.mark.parametrize(("whom", "count"), [("lobos de ceniza", 2), ("lobos", 2), ("lobo 2", 1)])
async def test_copies_with_a_long_name_go_by_its_plural_or_for_short(console, whom, count):
    await console.play(FANTASIA + "gm> /pnj crear 2 lobos de ceniza")
    assert (await console.play(f"gm> /ajustar pv -1 a:{whom}")).count("−1") == count


async def test_an_attack_on_all_the_copies_spares_one_that_left_the_fight(console):
    await console.play(FANTASIA + "gm> /pnj crear Goblin x3\ngm> /escena entrar a:todos, goblins")
    await console.play(f"dice> {'3 ' * 10}\ngm> /combate iniciar\ngm> /combate quitar goblin 2")
    shown = await console.play("dice> 1 2\nbeto> /atacar 1d cuerpo a cuerpo objetivo:goblins")
    assert "Auron → Goblin 1, Goblin 3" in shown


async def test_an_npc_has_no_points_left_to_spend(console):
    await console.play(D6 + "gm> /pnj crear Sectario def5 pv8")
    assert "Por repartir" not in await console.play("gm> /ficha ver Sectario")
    assert "Por repartir" in await console.play("ana> /ficha ver")


async def test_a_gift_finds_a_character_by_their_player(console):
    await console.play(FANTASIA + "ana> /equipo poner Pan")
    assert "a **Auron**" in await console.play("ana> /equipo dar pan a:beto")


async def test_a_players_name_that_begins_anothers_character_is_asked_about(console):
    await console.play(FANTASIA + "caro> /ficha crear Anabel fue1")
    shown = await console.play("gm> /ajustar pv -1 a:ana")
    assert all(each in shown for each in ("⚠️", "Anabel", "Yuna"))


@pytest.mark.parametrize("words", ["vida 30", "hp 30", "30 de vida"])
async def test_an_npcs_pv_by_another_word_are_no_part_of_its_name(console, words):
    assert "Ogro\nPV 30/30" in await console.play(f"{FANTASIA}gm> /pnj crear Ogro {words} fue 3")


async def test_a_misspelt_name_is_never_mended_into_a_comment(console):
    await console.play(FANTASIA)
    shown = await console.play("ana> /ajustar pv -3 a aurom")
    assert "No sé si «aurom» nombra a alguien" in shown
    assert "# a Auron" not in shown


async def test_an_npcs_attack_is_shown_as_typed_when_it_is_all_its_weapons(console):
    assert "Ataque 4" in await console.play(D6 + "gm> /pnj crear Cazador pv8 atq+4 equipo: rifle")


@pytest.mark.parametrize(
    ("line", "shown"),
    [("usar venda @beto", "→ Auron"), ("usar venda beto", "→ Auron"), ("ajustar pv +2 @beto", "⚠️")],
)
async def test_a_player_who_is_named_with_no_pointer_is_no_comment(console, line, shown):
    await console.play(FANTASIA + "ana> /equipo poner Venda efecto: pv +2")
    assert shown in await console.play(f"ana> /{line}")
