"""Gear, spells and purchases, as people list and count them."""

import re

import pytest

from tests.features.wording.tables import D6, FANTASIA


@pytest.mark.parametrize(
    ("line", "things"),
    [
        ("mapa y 50 gil", ["mapa", "gil ×50"]),
        ("Garrote 2d, Piedra arrojadiza 1d", ["Garrote (cuerpo a cuerpo", "Piedra (arrojadiza"]),
    ],
)
async def test_a_list_of_things_is_several_things(console, line, things):
    await console.play(FANTASIA)
    shown = await console.play(f"ana> /equipo poner {line}")
    assert "⚠️" not in shown
    assert " y " not in shown
    assert all(each in shown for each in things)


@pytest.mark.parametrize(
    ("affinity", "damage"),
    [("débil: al fuego", 14), ("débil: fuegos", 14), ("inmune: al fuego", 0)],
)
async def test_an_element_is_the_same_with_an_article_or_in_the_plural(console, affinity, damage):
    await console.play(f"{FANTASIA}gm> /pnj crear Yeti pv30 {affinity}\ngm> /escena entrar Yeti")
    await console.play("ana> /equipo poner Piro magia 2d pm3 tipo: fuego")
    shown = await console.play("dice> 5 5 3 3\nana> /atacar piro objetivo:Yeti")
    assert f"· {damage} de daño" in shown


@pytest.mark.parametrize("line", ["espada de heilo", "espada de yelo"])
async def test_the_rest_of_a_longer_name_is_no_comment_on_a_shorter_one(console, line):
    await console.play(FANTASIA + "ana> /equipo poner Espada 1d, Espada de hielo 3d")
    assert "1. Espada de hielo" in await console.play(f"ana> /atacar {line}")


async def test_an_npc_takes_a_list_of_weapons_spells_and_stacks(console):
    gear = "Garrote 2d, 2 Poción, 30 gil, Tinta magia 1d pm2 efecto: estado +ceguera"
    shown = await console.play(f"{FANTASIA}gm> /pnj crear Ogro pv60 equipo: {gear}")
    assert all(each in shown for each in ("Garrote (", "Poción ×2", "gil ×30", "Tinta (daña 1d"))


async def test_only_what_can_be_wielded_is_offered_for_it(console):
    await console.play(FANTASIA + "ana> /equipo poner Piro magia 2d pm3, Hacha 2d, Maza 1d")
    shown = await console.play("ana> /ficha ver\nana> [Equipo]")
    assert re.search(r"\{Empuñar[^:]*: Hacha\}", shown)


async def test_a_thing_of_the_library_arrives_with_what_its_line_adds(console):
    await console.play(D6 + "gm> [Biblioteca de ejemplo]\nana> /equipo poner 6 cartuchos")
    await console.play("ana> /equipo poner escopeta munición: cartuchos")
    assert "cartuchos ×5" in (await console.play("dice> 3\nana> /atacar escopeta corta")).lower()


async def test_a_count_is_read_after_the_key_of_a_plain_thing(console):
    assert "pistolas ×6" in await console.play(D6 + "ana> /equipo poner otro: 6 pistolas")


async def test_a_reason_after_a_stack_is_no_part_of_its_name(console):
    await console.play(FANTASIA + "ana> /equipo poner 30 gil")
    assert "gil ×20" in await console.play("ana> /ajustar -10 gil posada")


async def test_a_counted_thing_after_money_is_another_thing(console):
    await console.play(FANTASIA)
    assert "gil ×30" in await console.play("ana> /equipo poner 30 gil y una poción")


async def test_a_spell_that_says_that_it_heals_never_harms(console):
    shown = await console.play(FANTASIA + "ana> /equipo poner magia Aura cura 2d pm3")
    assert "➕ Aura (cura 2d" in shown
    assert "nombra una magia de tu ficha" in await console.play("ana> /atacar curar")


async def test_a_healing_potion_is_no_spell(console):
    line = "ana> /equipo poner Poción de curación x2 efecto: pv +2d"
    assert "Poción de curación ×2 (PV +2d)" in await console.play(FANTASIA + line)


@pytest.mark.parametrize(
    "name", ["balas para el revolver", "recibo de la escopeta", "mira del rifle"]
)
async def test_what_is_for_a_weapon_is_no_weapon(console, name):
    assert (await console.play(f"{D6}ana> /equipo poner {name}")).endswith(f"➕ {name}")


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("escopeta dif 2 por si acaso", "«escopeta · por si acaso»"),
        ("balas dif 2 x12 # para 2 días", "«balas x12 · para 2 días»"),
        ("dif 2 una cuerda larga", "«una cuerda larga»"),
    ],
)
async def test_what_follows_the_difficulty_of_a_purchase_is_its_comment(console, line, kept):
    assert kept in await console.play(f"{D6}dice> 6\nana> /comprar {line}")


async def test_a_spell_may_be_named_as_a_thing_of_the_library_is(console):
    shown = await console.play(FANTASIA + "ana> /equipo poner Coraza pm3 efecto: estado +firme")
    assert "DE +3" not in shown
    assert "PM 10/13" in await console.play("ana> /usar coraza")


async def test_a_stack_is_not_dropped_whole_unasked(console):
    await console.play(FANTASIA + "ana> /equipo poner 2 Pociones")
    assert "2. 2 Poción" in await console.play("ana> /equipo quitar pocion")
    assert "→ **×1 (PV +2d)**" in await console.play("ana> [1 Poción]")


async def test_a_thrown_things_card_has_the_damage_that_it_comes_to(console):
    await console.play(FANTASIA + "gm> /ficha editar debil: fuego personaje:Auron")
    await console.play("ana> /equipo poner Frasco ígneo\ndice> 3 3")
    assert "PV −6 · débil a fuego: ×2 · 12 de daño" in await console.play(
        "ana> /usar frasco a beto"
    )


async def test_a_bonus_adds_to_that_of_the_type(console):
    assert "➕ pistola +4" in await console.play(D6 + "ana> /equipo poner pistola +2 extra")


async def test_money_is_given_to_who_has_never_had_any_and_paid_by_an_adjustment(console):
    assert "gil ×150" in await console.play(FANTASIA + "gm> /ajustar gil +150 a:Yuna")
    assert "usa `/ajustar`" in await console.play("ana> /equipo poner -10 gil")


async def test_a_list_of_gear_needs_no_capitals(console):
    shown = await console.play(FANTASIA + "ana> /equipo poner garras 2d, pocion x2, 300 gil")
    assert shown.count("➕") == 4


async def test_a_purchase_with_a_doubtful_name_still_reaches_the_sheet(console):
    await console.play(D6 + "ana> /equipo poner 6 balas\ndice> 6")
    await console.play("ana> /comprar balas para la pistola dif 3\nana> [Añadir a la ficha]")
    assert "balas para la pistola" in await console.play("ana> /ficha ver\nana> [Equipo]")


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("linterna y escopeta", "cada tirada va en su propio"),
        ("revolver y 12 balas", "Falta la dificultad"),
    ],
)
async def test_two_things_are_not_bought_at_the_first_ones_difficulty(console, line, told):
    await console.play(D6 + "gm> [Biblioteca de ejemplo]")
    assert told in await console.play(f"ana> /comprar {line}")


@pytest.mark.parametrize(
    "saving", ["", 'gm> /biblioteca guardar objeto "Mil agujas" magia 3d pm1\n']
)
async def test_a_spell_may_begin_with_a_number(console, saving):
    line = "Mil agujas" if saving else '"Mil agujas" magia 3d pm1'
    shown = await console.play(f"{FANTASIA}{saving}ana> /equipo poner {line}")
    assert "➕ Mil agujas (daña 3d, 1 PM)" in shown


async def test_the_last_of_a_thing_that_does_nothing_is_not_spent_unasked(console):
    await console.play(f"{D6}ana> /equipo poner linterna")
    assert "solo sirve para gastarlo" in await console.play("ana> /usar linterna")
    assert "linterna ×0" in await console.play("ana> [1 linterna]")


async def test_a_cure_for_everything_lifts_every_state_but_death(console):
    await console.play(f"{FANTASIA}ana> /equipo poner Panacea efecto: estado -todos")
    await console.play("gm> /ajustar estado +ciego, estado +mudo, estado +muerto a:Auron")
    shown = await console.play("ana> /usar panacea objetivo:Auron")
    assert "se le quita «ciego» · se le quita «mudo»" in shown
    assert "muerto" in await console.play("beto> /ficha ver")


async def test_money_that_is_not_held_is_not_offered_as_health(console):
    assert "pv -20" not in await console.play(f"{FANTASIA}ana> /ajustar oro -20")


async def test_a_spare_armour_is_worn_by_a_taker_who_has_none_and_carried_by_another(console):
    await console.play(f"{FANTASIA}beto> /equipo poner Jubón de+1\nbeto> /equipo poner Coraza de+3")
    assert "otra armadura" not in await console.play("beto> /equipo dar Jubón a:Yuna")
    assert "DE 9" in await console.play("ana> /ficha ver")
    assert "Ya lleva otra armadura" in await console.play("ana> /equipo dar Jubón a:Auron")


@pytest.mark.parametrize("line", ["Espada y trabuco", "Pocion para Auron"])
async def test_no_button_buys_part_of_what_was_asked_for(console, line):
    await console.play(f"{FANTASIA}ana> /equipo poner 900 gil")
    shown = await console.play(f"ana> /comprar {line}")
    assert "La tienda no tiene" in shown
    assert "/equipo dar" in shown
    assert "[" not in shown


async def test_a_fix_keeps_the_count_that_follows_the_name(console):
    await console.play(f"{FANTASIA}ana> /equipo poner Pocion x2 que encontre")
    assert "Poción ×2" in await console.play("ana> [Es un comentario]")


async def test_a_plain_thing_becomes_a_weapon_unasked(console):
    await console.play(f"{FANTASIA}ana> /equipo poner Daga rota")
    assert "⚠️" not in await console.play("ana> /equipo poner Daga rota arrojadiza 1d")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/usar Pocion grande", "«Pocion grande» es parte del nombre"),
        ("/atacar Ascua mayor", "«Ascua mayor» es parte del nombre"),
    ],
)
async def test_a_longer_name_does_not_spend_the_thing_with_the_shorter(console, line, cause):
    await console.play(f"{FANTASIA}ana> /equipo poner Poción, Ascua")
    await console.play("gm> /biblioteca guardar objeto Pocion grande efecto: pv +4d")
    await console.play("gm> /biblioteca guardar objeto Ascua mayor magia 4d pm6")
    assert cause in await console.play(f"ana> {line}")


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("Sanar cura 3d pm6", "➕ Sanar (cura 3d, 6 PM)"),
        ("Cola efecto: revive con 1d pv", "escribe `efecto: estado -muerto, pv +1d`"),
    ],
)
async def test_what_heals_is_read_or_offered_as_healing(console, line, told):
    assert told in await console.play(f"{FANTASIA}ana> /equipo poner {line}")


async def test_a_cue_for_secrecy_after_whom_a_thing_is_for_has_its_button(console):
    await console.play(f"{FANTASIA}gm> /equipo poner llave a yuna sin que lo sepan los demas")
    assert "se dio en secreto" in await console.play("gm> [En secreto]")


async def test_each_one_is_everyone(console):
    await console.play(FANTASIA)
    assert (await console.play("gm> /equipo poner 300 gil a cada uno")).count("gil ×300") == 2
