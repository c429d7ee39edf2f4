"""What is asked for in secret stays so, and what is withdrawn is not told again."""

import pytest

from tests.features.wording.tables import D6, FANTASIA


def texts(console, name):
    return "\n".join(post.text for post in console.discord.seen_by(name))


@pytest.mark.parametrize("line", ["nota crear", "decir"])
async def test_words_that_are_undone_are_not_shown_again(console, line):
    await console.play(f"{D6}gm> /{line} El alcalde es un profundo")
    await console.play("gm> [Mostrar a todos]" if line == "nota crear" else "")
    await console.play("gm> /deshacer alcalde\nbeto> /historial\nbeto> [Markdown]")
    assert "profundo" not in texts(console, "beto")
    assert all(b"profundo" not in f.data for p in console.discord.seen_by("beto") for f in p.files)
    assert "profundo" in await console.play("gm> /historial")


async def test_a_request_in_a_private_thread_is_pending_for_whom_it_waits(console):
    await console.play(D6 + "channel> general/private:sótano\ngm> /pedir men dif 7 a:Inés")
    assert "Inés" in await console.play("channel> general\nana> /pendientes")
    assert "Dif" not in await console.play("beto> /historial")


async def test_notes_that_are_replaced_are_shown_to_their_player_alone(console):
    await console.play(D6 + "ana> /ficha editar notas: la clave es 4512")
    assert "4512" in await console.play("ana> /ficha editar notas: debe dinero")
    await console.play("beto> /historial\nbeto> [Markdown]")
    assert "4512" not in texts(console, "beto")
    assert all(b"4512" not in f.data for p in console.discord.seen_by("beto") for f in p.files)


async def test_a_secret_adjustment_reaches_each_player_with_only_their_share(console):
    await console.play(D6 + "gm> /ajustar cordura -7 el susurro a:todos secreto:sí")
    await console.play("ana> /historial\nbeto> /historial\ndora> /historial")
    assert ("73/80" in texts(console, "ana"), "53/60" in texts(console, "ana")) == (True, False)
    assert ("73/80" in texts(console, "beto"), "53/60" in texts(console, "beto")) == (False, True)
    await console.play("gm> /corregir -9\ngm> /sesion cerrar\ngm> /deshacer susurro")
    assert "71/80" in texts(console, "ana")
    assert not any(word in texts(console, "dora") for word in ("susurro", "Cordura"))


@pytest.mark.parametrize(
    "line", ["estado +muerto secreto", "estado +derribado secreto:sí", "pv -2 secreto:sí"]
)
async def test_what_the_tracker_would_show_is_never_adjusted_as_a_secret(console, line):
    await console.play(D6)
    before = texts(console, "beto")
    assert "⚠️" in await console.play(f"gm> /ajustar {line} a:Inés")
    assert texts(console, "beto") == before


async def test_a_horrors_comment_is_as_secret_as_its_roll(console):
    shown = await console.play(D6 + "dice> 1\ngm> /horror mundana # se levanta")
    assert "«se levanta»" in shown
    await console.play("dice> 1\ngm> /horror mundana # te mira secreto:sí\ngm> [Publicar]")
    await console.play("ana> /historial")
    assert "te mira" not in texts(console, "ana")


async def test_undoing_the_showing_of_a_note_leaves_it_with_its_readers(console):
    await console.play(D6 + "gm> /nota crear Fue el alcalde para:Inés\ngm> [Mostrar a todos]")
    await console.play("gm> /deshacer\ngm> [Deshacer]\nbeto> /nota ver\nbeto> /historial")
    assert "alcalde" not in texts(console, "beto")
    assert "alcalde" in await console.play("ana> /nota ver")
    await console.play("gm> [Rehacer]")
    assert "alcalde" in texts(console, "beto")


async def test_a_player_is_told_when_a_secret_no_longer_befalls_her(console):
    await console.play(D6 + "gm> /ajustar cordura -10 a:Inés secreto:sí\ngm> /corregir a: Ramón")
    assert "Ya no le afecta" in texts(console, "ana")
    assert "50/60" not in texts(console, "ana")
    assert "Ramón" not in console.discord.seen_by("ana")[-1].text


async def test_a_covered_roll_is_not_spoken_in_the_clear(console):
    await console.play(D6 + "ana> /decir Le doy la mano ||[[fis sub # le robo]]||")
    assert "robo" not in texts(console, "beto")


async def test_a_madness_from_a_private_thread_is_secret_outside_it(console):
    await console.play(D6 + "channel> general/private:sótano\ndice> 6 6\ngm> /horror menor a:Ramón")
    await console.play("channel> general\ndice> 3\nbeto> /locura tirar Ramón")
    assert "Huida" in texts(console, "beto")
    assert "Huida" not in texts(console, "ana")


@pytest.mark.parametrize(
    ("line", "button"),
    [
        ("gm> /ajustar cordura -2 oye voces (secreto) a:Ramón", "En secreto"),
        ("gm> /ajustar cordura -2 oye voces, secreto a:Ramón", "En secreto"),
        ("gm> /ajustar Cordura -3 oye voces, que no lo sepan los demas a:Ramón", "En secreto"),
        ("gm> /ajustar Cordura -3 oye voces y que nadie se entere a:Ramón", "En secreto"),
        ("gm> /ajustar xp +1 a Inés por oír voces, en secreto", "En secreto"),
        ("gm> /pedir men sub dif 7 oyen voces (oculta)", "Ocultar la dificultad"),
        ("gm> /pedir Men sub dif 7 a Inés oculta", "Ocultar la dificultad"),
        ("gm> /pedir men sub dificultad oculta 7", "Con «dif 7»"),
        ("ana> /tirar soc sub imito voces (secreta)", "En secreto"),
        ("ana> /tirar fis sub imito voces para que no lo vean", "En secreto"),
    ],
)
@pytest.mark.random_dice
async def test_secrecy_that_is_asked_for_in_any_words_is_offered_first(console, line, button):
    await console.play(D6.replace("dice> 4 4\n", ""))
    assert (await console.play(line)).rpartition("\n")[2].startswith(f"[{button}]")
    assert (await console.play(f"{line.partition(' ')[0]} [{button}]")).startswith("🔒")
    assert ("Dif. 7" if "/pedir" in line else "voces") not in texts(console, "dora")


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("/ajustar cordura -2 secreto, oye voces a:Ramón", "Cordura 58"),
        ("/ajustar Cordura -3 en secreto a Inés", "Cordura 77"),
        ("/equipo poner Daga ritual a Inés en secreto", "Daga ritual"),
        ("/pedir men dif 6 que no sepan la dificultad", "Dif. 6"),
        ("/pedir men dif 6 no les digas la dif", "Dif. 6"),
        ("/pedir men dif 6 sin decirles la dificultad a Inés", "Dif. 6"),
    ],
)
async def test_secrecy_in_plain_words_is_granted(console, line, secret):
    await console.play(D6)
    shown = await console.play(f"gm> {line}")
    assert "⚠️" not in shown
    assert secret in shown
    assert secret not in texts(console, "dora")


@pytest.mark.parametrize("words", ["oculto", "(secreto)", "a Inés en secreto"])
async def test_a_horror_may_be_made_secret_by_its_words(console, words):
    await console.play(D6)
    shown = await console.play(f"dice> 3 3\ngm> /horror menor {words}")
    assert shown.startswith("🔒 🕯️")
    assert "Publicar" in shown


async def test_a_characters_history_does_not_tell_who_else_has_a_note(console):
    await console.play(D6 + "gm> /nota crear El cura miente para:Ramón, Inés")
    assert "miente" not in await console.play("ana> /historial personaje:Ramón")
    assert "miente" in await console.play("ana> /historial personaje:Inés")
    assert "miente" in await console.play("gm> /historial personaje:Ramón")


async def test_the_last_point_of_luck_brings_the_verdict_of_a_hidden_difficulty(console):
    await console.play(FANTASIA + "caro> /ficha crear igualmente Lulu sue2")
    await console.play("gm> /pedir men gd9 oculta:dificultad a:Lulu\ndice> 3 3 4 1\ncaro> [Tirar]")
    assert "Éxito" not in await console.play("caro> /suerte gastar 1")
    assert "Éxito" in await console.play("caro> /suerte gastar 1")


async def test_a_table_may_be_made_secret_by_its_words(console):
    await console.play(FANTASIA)
    assert "Bruja del vado" in await console.play("dice> 1\ngm> /tirar tabla jefes secreta")
    assert "Bruja del vado" not in texts(console, "ana")


async def test_a_difficulty_that_is_not_to_be_told_is_not_posted(console):
    await console.play(FANTASIA)
    assert (await console.play("gm> /pedir men gd11 sin decir la dificultad")).startswith("🔒")


@pytest.mark.parametrize(
    "words", ["solo para mi", "solo para el GM", "que solo lo vea la narradora"]
)
async def test_a_roll_that_is_only_for_someone_is_asked_about(console, words):
    await console.play(FANTASIA)
    assert "no lo publiqué" in await console.play(f"ana> /chequeo men {words}")
