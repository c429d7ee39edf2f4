"""A table may keep totals off its public cards, and does from its first secret change."""

import pytest

from bot.core.stored import adapter
from bot.core.table import Table
from tests.features.test_nothing_false import UNDO, public
from tests.samples import D6_TABLE, FANTASIA_TABLE

SHOP = f"""{FANTASIA_TABLE}
gm> /biblioteca guardar objeto Poción precio: 50 gil efecto: pv +2
ana> /equipo poner 100 gil
bea> /equipo poner 100 gil
"""
BRIBE = "gm> /ajustar gil +777 a:Zeldarina secreto:sí"


async def said_in_public(console, script):
    before = len(public(console))
    await console.play(script)
    return "\n".join(public(console)[before:])


@pytest.mark.parametrize(
    ("line", "change", "total"),
    [
        ("/comprar Poción", "gil **−50**", "×827"),
        ("/ajustar gil -30", "gil −30", "×847"),
        ("/ajustar gil =10", "gil", "×10 (−867)"),
        ("/equipo poner 5 gil", "gil **+5**", "×882"),
        ("/equipo quitar 7 gil", "gil **−7**", "×870"),
    ],
)
async def test_after_a_bribe_the_table_reads_the_change_and_its_player_the_total(
    console, line, change, total
):
    await console.play(f"{SHOP}{BRIBE}")
    before = len(public(console))
    assert total in await console.play(f"ana> {line}")
    (card,) = public(console)[before:]
    assert change in card
    assert "8" not in card


async def test_hidden_totals_do_not_tell_whose_the_secret_is(console):
    await console.play(f"{SHOP}{BRIBE}")
    assert "gil **−50**" in await said_in_public(console, "bea> /comprar Poción")


async def test_health_and_earlier_cards_stay_as_they_were(console):
    await console.play(f"{SHOP}ana> /ajustar gil -1\n{BRIBE}\nana> /comprar Poción x2")
    shown = await said_in_public(console, "ana> /usar Poción")
    assert "PV 18/18" in shown
    assert "×" not in shown
    history = await console.play("bea> /historial")
    assert "gil ×99 (−1)" in history
    assert "776" not in history


async def test_undoing_one_secret_does_not_expose_another(console):
    await console.play(f"{SHOP}gm> /ajustar gil +1 a:Edgar secreto:sí\n{BRIBE}")
    assert "Edgar" in await console.play("gm> /deshacer Edgar ajuste")
    assert "×" not in await said_in_public(console, "ana> /ajustar gil -30")


async def test_hidden_totals_outlive_a_restart_and_an_export(console):
    await console.play(f"{SHOP}{BRIBE}\nrestart>")
    assert "×" not in await said_in_public(console, "ana> /ajustar gil -30")
    await console.play("gm> /mesa exportar")
    await console.play("channel> otro\ngm> /mesa importar cristales-rotos.cubilete")
    card, _, own = (await console.play("ana> /ajustar gil -30")).partition("🔒")
    assert "×817" in own
    assert "×" not in card


async def test_the_gm_hides_totals_from_the_start_and_shows_them_again(console):
    await console.play(f"{SHOP}gm> /mesa ajustes totales ocultos")
    assert "×" not in await said_in_public(console, "ana> /ajustar gil -30")
    await console.play("gm> /mesa ajustes totales visibles\ngm> [Mostrar los totales]")
    assert "gil ×60 (−10)" in await said_in_public(console, "ana> /ajustar gil -10")
    await console.play(BRIBE)
    assert "×" not in await said_in_public(console, "ana> /ajustar gil -10")


@pytest.mark.parametrize(
    "asking",
    [
        "gm> /mesa ajustes totales visibles",
        "gm> /mesa ajustes totales\ngm> [totales]",
        "gm> /mesa ajustes\ngm> {en público: sí}",
    ],
)
async def test_totals_are_shown_again_only_once_the_gm_is_warned(console, asking):
    await console.play(f"{SHOP}{BRIBE}\nana> /ajustar gil -30")
    before = public(console)
    assert "deducir" in await console.play(asking)
    assert public(console) == before
    assert "847" not in await console.play("bea> /historial")

    await console.play("gm> [Mostrar los totales]")
    assert "gil ×847 (−30)" in await console.play("bea> /historial")


async def test_a_player_neither_reads_nor_changes_the_setting(console):
    await console.play(f"{SHOP}{BRIBE}")
    assert "y objetos en público: no" in (await console.play("gm> /mesa ajustes")).lower()
    assert "Totales" not in await console.play("bea> /mesa ver")
    assert "⚠️" in await console.play("bea> /mesa ajustes totales visibles")
    assert "×" not in await said_in_public(console, "ana> /ajustar gil -30")


async def test_undoing_the_only_secret_leaves_totals_hidden(console):
    await console.play(f"{SHOP}{BRIBE}\nana> /ajustar gil -30\ngm> /deshacer Zeldarina 777")
    assert "847" not in await console.play("bea> /historial")
    assert "×" not in await said_in_public(console, "ana> /ajustar gil -1")
    assert "×69" in await console.play("ana> /ficha ver\nana> [Equipo]")


async def test_the_setting_is_not_offered_for_undo(console):
    await console.play(f"{SHOP}gm> /mesa ajustes totales ocultos")
    assert "tarjetas públicas" not in await console.play("gm> /deshacer")


async def test_a_secret_note_hides_no_total(console):
    await console.play(f"{SHOP}gm> /nota crear La llave está en el pozo para:Zeldarina")
    assert "gil ×70 (−30)" in await said_in_public(console, "ana> /ajustar gil -30")


async def test_a_secret_thing_stays_secret_when_totals_are_shown_again(console):
    await console.play(D6_TABLE)
    await console.play("gm> /equipo poner Amuleto voluntad+1 personaje:Bruno secreto:sí")
    await console.play("gm> /mesa ajustes totales visibles\ngm> [Mostrar los totales]")
    script = "dice> 3\nana> /tirar voluntad\nana> /ficha ver\nana> [Mostrar a la mesa]"
    shown = await said_in_public(console, script)
    assert "otros +1" in shown
    assert "70/70" in shown
    assert "Amuleto" not in shown


@pytest.mark.parametrize(("stored", "since"), [({}, None), ({"gil": 9, "cordura": 4}, 4)])
def test_a_table_that_hid_each_total_apart_hides_them_all_from_the_first(stored, since):
    document = {"id": 1, "guild_id": 1, "name": "A", "rules": {"kind": "d6"}, "veils": stored}
    assert adapter(Table).validate_python(document, extra="forbid").totals_hidden_since == since


SECRET_HORROR = "dice> 3\ngm> /horror mundana mod:10 a:Bruno secreto:sí\ngm> [Publicar]"


@pytest.mark.parametrize(
    "script",
    [
        "dice> 6\ngm> /horror mundana a:Bruno",
        f"dice> 6\ngm> /horror mundana a:Bruno\ngm> {UNDO}",
        "gm> /ajustar cordura max descanso a:Bruno",
        "gm> /ajustar xp +6 a:Bruno\nana> /mejorar men",
        "ana> /ficha editar men=2",
        "ana> /equipo poner Calmante efecto: cordura +2\ngm> /usar Calmante como:Bruno",
        "ana> /ficha ver\nana> [Mostrar a la mesa]",
    ],
)
async def test_no_public_card_tells_what_a_secret_horror_took(console, script):
    # Bruno has Voluntad 4, so he loses 9 of his 70.
    await console.play(f"{D6_TABLE}{SECRET_HORROR}")
    shown = await said_in_public(console, script)
    assert "Bruno" in shown
    assert not any(each in shown for each in ("/70", "/80", "+9", "Locuras", "sin efecto"))


async def test_an_explosive_that_goes_by_its_type_shows_no_count(console):
    await console.play(f"{D6_TABLE}ana> /equipo poner bomba x2")
    await console.play("gm> /ajustar bomba +5 a:Bruno secreto:sí")
    script = "dice> 1\nana> /area bomba a:Elena\nana> /equipo poner bomba x2\nana> /ficha ver"
    assert "×" not in await said_in_public(console, f"{script}\nana> [Mostrar a la mesa]")


@pytest.mark.parametrize("pool", ["pv", "pm", "suerte"])
async def test_a_pool_that_play_shows_is_not_adjusted_in_secret(console, pool):
    await console.play(FANTASIA_TABLE)
    shown = await console.play(f"gm> /ajustar {pool} -1 a:Zeldarina secreto:sí")
    assert "En secreto solo puedo ajustar" in shown


@pytest.mark.parametrize("face", [1, 6])
async def test_a_later_horror_does_not_tell_of_a_secret_fall_into_madness(console, face):
    await console.play(f"{D6_TABLE}gm> /ajustar cordura -70 a:Bruno secreto:sí")
    shown = await said_in_public(console, f"dice> {face}\ngm> /horror mundana")
    assert "Bruno" in shown
    assert "permanente" not in shown
    assert "/70" not in shown


async def test_a_new_thing_can_be_given_in_secret(console):
    await console.play(D6_TABLE)
    script = "gm> /equipo poner Llave de coral personaje:Bruno secreto:sí"
    script += "\nana> /ficha ver\nana> [Mostrar]"
    assert "Llave" not in await said_in_public(console, script)
    assert "Llave de coral" in await console.play("ana> /ficha ver\nana> [Equipo]")


async def test_no_button_publishes_what_was_plainly_asked_to_be_secret(console):
    await console.play(D6_TABLE)
    shown = await console.play("gm> /area granada en secreto a:Bruno")
    assert "no lo publiqué" in shown
    assert "[" not in shown


async def test_a_thing_that_was_given_in_secret_changes_hands_in_secret(console):
    await console.play(f"{SHOP}{BRIBE}\ngm> /equipo poner Carta personaje:Zeldarina secreto:sí")
    before = public(console)
    assert "(en @bea)" in await console.play("ana> /equipo dar Carta a:Edgar")
    assert public(console) == before
    assert "gil ×5" in await said_in_public(console, "ana> /equipo dar 5 gil a:Edgar")


@pytest.mark.parametrize(
    "script",
    [
        "gm> /equipo quitar Daga personaje:Zeldarina",
        "gm> /ajustar Daga -1 a:Zeldarina",
        "ana> /equipo poner Daga 1d\nana> /equipo poner Espada 2d",
        "ana> /equipo poner Daga 1d\nana> /ficha ver\nana> [Mostrar]",
        "ana> /equipo dar Daga a:Edgar\nbea> /equipo quitar Daga",
    ],
)
async def test_nothing_that_is_done_to_a_secret_thing_names_it(console, script):
    await console.play(f"{SHOP}gm> /equipo poner Daga personaje:Zeldarina secreto:sí")
    assert "⚠️" not in await console.play(script)
    assert not any("Daga" in each for each in public(console))


async def test_anothers_thing_of_the_same_name_is_no_secret(console):
    await console.play(f"{SHOP}gm> /ajustar Poción +1 a:Zeldarina secreto:sí")
    assert "compra Poción" in await said_in_public(console, "bea> /comprar Poción")


async def test_a_secret_thing_is_no_secret_once_it_is_used(console):
    await console.play(f"{SHOP}gm> /ajustar Poción +2 a:Zeldarina secreto:sí\nana> /usar Poción")
    assert "compra Poción" in await said_in_public(console, "ana> /comprar Poción")


async def test_a_card_with_no_total_has_no_private_copy(console):
    await console.play(f"{SHOP}{BRIBE}\ngm> /pedir men gd7")
    assert "🔒" not in await console.play("dice> 3 3\nbea> /chequeo men")


async def test_a_secret_things_bonus_counts_with_no_name(console):
    await console.play(f"{D6_TABLE}gm> /equipo poner Amuleto personaje:Bruno secreto:sí")
    await console.play("gm> /equipo poner Amuleto voluntad-2 def+1 personaje:Bruno")
    # A die of 3, RET 1 and the amulet's −2.
    assert "**2** contra Dif. 6" in await console.play("dice> 3\nana> /tirar voluntad dif 6")
    assert "**3** contra Dif. 6" in await console.play("ana> /corregir +1")
    await console.play("dice> 3\nbea> /atacar desarmado objetivo:Bruno\nana> /ficha editar soc=1")
    assert not any("Amuleto" in each for each in public(console))
    assert "Amuleto" not in await console.play("bea> /historial\nbea> [Descargar Markdown]")


async def test_a_roll_that_the_bot_makes_does_not_name_a_secret_thing(console):
    await console.play(
        f"{D6_TABLE}gm> /equipo poner Amuleto iniciativa+1 personaje:Bruno secreto:sí"
    )
    await console.play("dice> 3 3\ngm> /combate iniciar a:Bruno, Elena")
    assert "otros +1" in "\n".join(public(console))
    assert not any("Amuleto" in each for each in public(console))


async def test_undoing_an_earlier_public_loss_does_not_tell_what_came_back(console):
    await console.play(f"{D6_TABLE}gm> /ajustar cordura -5 susto a:Bruno")
    await console.play("gm> /ajustar cordura -67 a:Bruno secreto:sí")
    shown = await said_in_public(console, "gm> /deshacer susto")
    assert "susto" in shown
    assert "+3" not in shown
    assert "Cordura 3/70" in await console.play("ana> /ficha ver")


async def test_a_secret_rings_name_is_in_no_check_and_no_defence(console):
    await console.play(f"{SHOP}gm> /equipo poner Anillo personaje:Zeldarina secreto:sí")
    await console.play("gm> /equipo poner Anillo agi+1 de+1 personaje:Zeldarina")
    await console.play("dice> 1 1 1 1\nana> /chequeo agi\nbea> /atacar 1d objetivo:Zeldarina")
    await console.play("ana> /ficha editar agi=0")
    assert not any("Anillo" in each for each in public(console))


async def test_a_shown_sheet_names_a_thing_that_is_no_secret_without_its_count(console):
    await console.play(f"{SHOP}bea> /equipo poner Poción x3")
    await console.play("gm> /ajustar Poción +1 a:Zeldarina secreto:sí")
    shown = await said_in_public(console, "bea> /ficha ver\nbea> [Mostrar]")
    assert "Poción" in shown
    assert "×3" not in shown


@pytest.mark.parametrize("thing", ["Zafiro agi+2", "Zafiro magia 2d pm1", "Zafiro arrojadiza 1d"])
async def test_anything_is_put_on_a_sheet_in_secret_in_one_line(console, thing):
    await console.play(FANTASIA_TABLE)
    shown = await console.play(f"gm> /equipo poner {thing} personaje:Zeldarina secreto:sí")
    assert "(en @ana)" in shown
    await console.play("dice> 1 1\nana> /chequeo agi\nana> /ficha ver\nana> [Mostrar]")
    assert not any("Zafiro" in each for each in public(console))


async def test_a_bonus_is_not_adjusted_into_a_stack(console):
    await console.play(D6_TABLE)
    shown = await console.play("gm> /ajustar Amuleto voluntad+2 a:Bruno secreto:sí")
    assert "`/equipo poner`, también en secreto" in shown


async def test_a_secret_weapon_does_not_take_the_place_of_the_one_in_hand(console):
    await console.play(f"{FANTASIA_TABLE}ana> /equipo poner Espada 2d")
    await console.play("gm> /equipo poner Daga 1d personaje:Zeldarina secreto:sí")
    assert "En la mano: Espada" in await console.play("ana> /ficha ver\nana> [Equipo]")


async def test_a_player_does_not_replace_her_sheet_under_cover_of_a_secret_thing(console):
    await console.play(f"{FANTASIA_TABLE}ana> /ficha exportar")
    await console.play("gm> /equipo poner Llave personaje:Zeldarina secreto:sí")
    line = "/ficha importar archivo:zeldarina.json personaje:Zeldarina"
    assert "Pide a quien dirige" in await console.play(f"ana> {line}")
    assert "Llave" in await console.play(f"gm> {line}")
    assert not any("Llave" in each for each in public(console))


async def test_a_secret_things_bonus_is_not_taken_for_one_that_was_typed(console):
    await console.play(
        f"{D6_TABLE}gm> /equipo poner Relicario reflejos+1 personaje:Bruno secreto:sí"
    )
    assert "Prueba de **Reflejos** ·" in await console.play("gm> /pedir reflejos dif 5 a:Bruno")
    assert "otros +1" in await console.play("dice> 2\nana> [Tirar]")


@pytest.mark.parametrize(("answer", "shown"), [("en total", 4), ("de base", 5)])
async def test_a_score_that_a_secret_thing_raises_is_asked_about_in_private(console, answer, shown):
    await console.play(f"{D6_TABLE}gm> /equipo poner Zafiro fis+1 personaje:Bruno secreto:sí")
    assert await said_in_public(console, "ana> /ficha editar fis 4") == ""
    edited = await said_in_public(console, f"ana> [fis 4 {answer}]")
    assert f"FIS 3 → **{shown}**" in edited
    assert "Zafiro" not in edited


@pytest.mark.parametrize(
    "script",
    [
        "dice> 3\nana> /atacar desarmado objetivo:Elena",
        "dice> 1\nbea> /atacar desarmado agarre objetivo:Bruno",
        "dice> 1 1\ngm> /area granada a:Bruno\nana> [Tirar]",
        "dice> 3\nana> /tirar 1d+fis",
    ],
    ids=["attack", "attack of opportunity", "save", "plain dice"],
)
async def test_no_kind_of_roll_names_a_secret_thing(console, script):
    thing = "Zafiro fis+1 reflejos+1"
    await console.play(f"{D6_TABLE}gm> /equipo poner {thing} personaje:Bruno secreto:sí")
    assert "otros +1" in await console.play(script)
    assert not any("Zafiro" in each for each in public(console))
    assert "Zafiro" not in await console.play("bea> /historial\nbea> [Descargar Markdown]")
