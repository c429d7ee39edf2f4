"""Hits that apply themselves, the order of a fight, and rolls that answer their requests."""

import pytest

from bot.gateway.messages import message
from bot.ui.card import Card, Tone

# Ada has FUE 1, AGI 1 and two points of Suerte; Bo has FUE 1, and none.
TABLE = """
gm> /mesa crear fantasia nombre:Torre
ana> /ficha crear igualmente Ada fue1 agi1 sue2 equipo: Espada 2d
bea> /ficha crear Bo fue1 vit1 men1 equipo: Espada 2d
gm> /pnj crear Ogro pv20 de5
"""
AUTOMATIC = f"{TABLE}gm> /mesa ajustes aplicar automático"
FIGHT = "dice> 6 6 4 4 1 1\ngm> /combate iniciar a:Ada, Bo, Ogro"
HIT = "dice> 3 3 2 2\n{}> /atacar espada objetivo:Ogro"


async def ogre(console):
    return (await console.play("gm> /ficha ver Ogro")).split("PV ")[1].split("/")[0]


async def test_a_hit_waits_for_the_gm_unless_the_table_says_otherwise(console):
    await console.play(f"{TABLE}{FIGHT}\n{HIT.format('bea')}")
    assert await ogre(console) == "20"


async def test_a_hit_that_can_take_no_more_is_applied_and_corrected_with_its_attack(console):
    await console.play(f"{AUTOMATIC}\n{FIGHT}\n{HIT.format('bea')}")
    assert await ogre(console) == "15"
    await console.play("gm> /corregir x2")
    assert await ogre(console) == "10"


@pytest.mark.parametrize(
    ("ending", "left"),
    [
        ("ana> [Aplicar]", "15"),
        ("ana> [Siguiente]", "15"),
        ("dice> 1 1\nana> /chequeo agi", "15"),
        ("dice> 4\nana> /suerte gastar 1", "20"),
        ("dice> 4 1\nana> /suerte gastar 2", "10"),
        ("bea> [Aplicar]", "20"),
        ("bea> [Siguiente]", "20"),
    ],
)
async def test_a_hit_waits_while_its_attacker_can_add_to_it(console, ending, left):
    await console.play(f"{AUTOMATIC}\n{FIGHT}\n{HIT.format('ana')}")
    assert await ogre(console) == "20"
    await console.play(ending)
    assert await ogre(console) == left


async def test_a_hit_on_a_player_still_waits(console):
    await console.play(f"{AUTOMATIC}\ndice> 6 6 2 2\nbea> /atacar espada objetivo:Ada")
    assert "PV 12/12" in await console.play("ana> /ficha ver")


async def turns(console, count):
    shown = [await console.play("gm> /combate siguiente") for _ in range(count)]
    return [each.rpartition("▶️")[2].split("**")[1] for each in shown]


async def test_a_second_turn_is_a_whole_turn_wherever_it_is_put(console):
    await console.play(f"{TABLE}{FIGHT}\ngm> /ajustar estado +veneno pv-1 por turno a:Ogro")
    await console.play("gm> [Ordenar]\ngm> {Ogro}\ngm> [Darle]")
    await console.play("gm> {¿A quién?: Ogro (2.º turno)}\ngm> {Antes de Bo}")
    assert await turns(console, 4) == ["Ogro (2.º turno)", "Bo", "Ogro", "Ada"]
    assert await ogre(console) == "18"
    await console.play("gm> {¿A quién?: Ogro (2.º turno)}\ngm> [Quitarle]")
    assert await turns(console, 3) == ["Bo", "Ogro", "Ada"]


async def test_whoever_is_moved_back_on_their_turn_hands_it_on(console):
    await console.play(f"{TABLE}{FIGHT}\ngm> [Ordenar]\ngm> {{Ada}}")
    assert "Ronda 1 · turno de **Bo**" in await console.play("gm> {Al final}")
    assert await turns(console, 3) == ["Ogro", "Ada", "Bo"]


@pytest.mark.parametrize(
    ("asked", "typed", "is_answer"),
    [
        ("agi gd9", "agi", True),
        ("agi gd9", "agi gd9 # salto", True),
        ("agi+1 gd9", "agi", True),
        ("agi gd9", "agi gd7", False),
        ("agi gd9", "agi+2", True),
        ("agi gd9", "men", False),
        ("agi gd9", "agi secreta:sí", False),
        ("agi gd9 a:Bo", "agi", False),
        ("agi gd9 oculta:dificultad", "agi", True),
        # It would tell that the guess was right.
        ("agi gd9 oculta:dificultad", "agi gd9", False),
    ],
)
async def test_a_typed_roll_answers_the_request_that_it_matches(console, asked, typed, is_answer):
    await console.play(f"{TABLE}dice> 1 1\nana> /chequeo fue\ngm> /pedir {asked}")
    await console.play(f"dice> 4 4\nana> /chequeo {typed}")
    request = [each.text for each in console.discord.seen_by("bea") if "📣" in each.text][-1]
    assert ("Ada: **" in request) == is_answer


async def test_a_roll_elsewhere_leaves_a_request_where_it_is(console):
    await console.play(f"{TABLE}channel> general/private:aparte\ngm> /pedir agi gd9 # veneno")
    shown = await console.play("channel> general\ndice> 4 4\nana> /chequeo agi")
    assert "Resultado · **9**" in shown
    assert "veneno" not in shown


async def test_a_player_is_told_who_may_correct_a_hit_that_was_applied(console):
    await console.play(f"{AUTOMATIC}\n{FIGHT}\n{HIT.format('bea')}")
    assert "solo la corrige quien dirige" in await console.play("bea> /corregir +1")


async def test_an_answer_takes_its_luck_and_is_given_once(console):
    await console.play(f"{TABLE}gm> /pedir agi gd9\nrestart>")
    assert "Ada: **9** · ✅" in await console.play("dice> 2 3 3\nana> /chequeo agi sue:1")
    assert "Resultado · **3**" in await console.play("dice> 1 1\nana> /chequeo agi")
    assert "Suerte 1/2" in await console.play("ana> /ficha ver")


async def test_a_card_has_its_verdict_in_words_and_colour_unless_it_is_hidden(console):
    await console.play(f"{TABLE}ana> /ficha editar retrato: https://example.com/ada.png")
    for faces, tone, words in (("6 6", Tone.SUCCESS, "Éxito"), ("1 1", Tone.FAILURE, "Fallo")):
        await console.play(f"dice> {faces}\nana> /chequeo agi gd9")
        post = console.discord.posts()[-1]
        assert words in post.content
        assert post.embeds[0]["color"] == tone.value
        assert post.embeds[0]["thumbnail"]["url"] == "https://example.com/ada.png"
    await console.play("gm> /pedir agi gd9 oculta:dificultad\ndice> 6 6\nana> [Tirar]")
    assert console.discord.seen_by("ana")[-1].embeds[0]["color"] == Tone.NEUTRAL.value


async def test_without_embeds_a_card_in_the_chat_keeps_all_its_words(console):
    await console.play(TABLE)
    console.discord.withhold("general", "embed_links")
    await console.play("dice> 3 4\nana> @Cubilete agi")
    assert "🎲 3 + 4 · AGI +1" in console.discord.posts()[-1].content


@pytest.mark.random_dice
@pytest.mark.parametrize(
    ("game", "names"),
    [("fantasia", "Guerra Sigilo Magia Sanación"), ("d6", "Acción Estudio Labia Sombras")],
)
async def test_every_ready_made_character_is_legal_and_complete(console, game, names):
    await console.play(f"gm> /mesa crear {game} nombre:Torre")
    for name in names.split():
        review = await console.play(f"ana> /ficha crear Con{name}\nana> [{name}]")
        assert "Por repartir" not in review
        assert "entra en juego" in await console.play("ana> [Crear la ficha]")


def test_a_score_never_wraps_before_its_number_but_code_keeps_its_spaces():
    sent = message(Card(["DEF 8 · FIS −1 · 2 + 3", "Prueba `/tirar dif 7`"]))["content"]
    assert sent == "DEF\xa08\xa0· FIS\xa0−1\xa0· 2 + 3\nPrueba `/tirar dif 7`"


async def test_a_portrait_uploaded_to_discord_loses_the_signature_that_would_expire(console):
    url = "https://cdn.discordapp.com/attachments/1/2/ada.png"
    await console.play(f"{TABLE}ana> /ficha editar retrato: {url}?ex=65d9&is=65c6&hm=2481")
    await console.play("dice> 6 6\nana> /chequeo agi gd9")
    assert console.discord.posts()[-1].embeds[0]["thumbnail"]["url"] == url


async def test_the_gear_tab_wields_and_gives(console):
    await console.play(
        f"{TABLE}ana> /equipo poner Arco 1d proyectil\nana> /ficha ver\nana> [Equipo]"
    )
    assert "En la mano: Arco → **Espada**" in await console.play("ana> {Empuñar: Espada}")
    assert "**Ada** le da Arco a **Bo**" in await console.play("ana> {Dar: Arco}\nana> {Bo}")


async def test_a_potion_that_is_corrected_heals_the_other_one_only(console):
    await console.play(f"{TABLE}gm> /ajustar pv -9 a:todos\nana> /equipo poner Té efecto: pv +2d")
    await console.play("dice> 2 2\nana> /usar té")
    # Bo has 6 × 2 + VIT 1, and Ada 6 × 2.
    assert "Bo · PV 8/13" in await console.play("gm> /corregir a: Bo")
    assert "PV 3/12" in await console.play("ana> /ficha ver")


async def test_the_odds_of_an_attack_weigh_its_damage_by_its_hits(console):
    # 2d + FUE 1 reaches 9 in 15 of 36, and then deals 7 + 1 on average.
    shown = await console.play(f"{TABLE}ana> /probabilidad atacar espada de9")
    assert "**41,7 %** de éxito" in shown
    assert "Daño medio, contando los fallos: **3,3**" in shown


async def test_several_secret_rolls_tell_the_table_once_and_nothing_more(console):
    shown = await console.play(f"{TABLE}dice> 1 2 3 4\nana> /chequeo agi gd9; men secreta:sí")
    assert shown.endswith("───\n🤫 Ada hizo una tirada secreta.\n[Abrir]")


async def test_a_hit_from_before_hits_applied_themselves_goes_on_waiting(console):
    await console.play(f"{TABLE}{FIGHT}\n{HIT.format('ana')}\ngm> /mesa ajustes aplicar automático")
    await console.play("dice> 1 1\nana> /chequeo agi\ngm> /sesion cerrar")
    assert await ogre(console) == "20"
