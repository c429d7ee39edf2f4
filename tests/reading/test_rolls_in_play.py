"""Lines and posts that were once misread in silence, and the card that asks about them."""

import pytest

from bot.demo.posts import BUTTON, nested
from bot.grammar.vocabulary import Vocabulary
from tests.properties.playing import table_of

# Kael is Ana's active character. He has AGI 1, MEN 0 and 1 of luck; Aria has MEN 1 and AGI 1.
FANTASIA = """
gm> /mesa crear fantasia nombre:P
ana> /ficha crear Aria men1 agi1 sue1
ana> /ficha crear Kael fue1 agi1 sue1
ana> /ficha usar Kael
beto> /ficha crear Auron fue1 agi1 vit1
"""
# Bruno has FIS 2, MEN 1 and ATL 3.
D6 = """
gm> /mesa crear d6 nombre:Faro
dice> 4
ana> /ficha crear Bruno fis2 men1 com3 atl3 sub1 ret1 rec1
"""


def labels(console, name):
    post = console.discord.seen_by(name)[-1]
    return [each["label"] for each in nested(post.components) if each["type"] == BUTTON]


@pytest.mark.parametrize(
    ("table", "line", "faces", "told"),
    [
        (FANTASIA, "/chequeo agi gd9 menos uno por la lluvia", "3 4", "**7** contra GD 9"),
        (D6, "/tirar fis atl dif 6 resultado automático", "", "**8** contra Dif. 6"),
        (FANTASIA, "/chequeo men en secreto", "3 4", "Kael hizo una tirada secreta"),
        (FANTASIA, "/chequeo agi gd9 sue:1; men gd7", "1 2 3 4 4", "**7** contra GD 9"),
        (FANTASIA, "/chequeo agi gd9 ayudo a Aria", "3 4", "Kael · Agilidad · «ayudo a Aria»"),
        (FANTASIA, "/tirar agi 1d20", "10", "**11**"),
        (FANTASIA, "Aria: busco trampas [[men gd7]] @Cubilete", "3 4", "**8** contra GD 7"),
        (FANTASIA, "Aria: @Cubilete men gd7", "3 4", "**8** contra GD 7"),
        (FANTASIA, "/decir Aria: busco [[men gd7]]", "3 4", "💬 **Aria**"),
        (FANTASIA, "Nota: busco [[men gd7]] @Cubilete", "3 4", "Kael · Mente\n"),
        (FANTASIA, "Salto [[agi]] a 3 metros de Aria @Cubilete", "3 4", "Kael · Agilidad\n"),
        (FANTASIA, "@Cubilete [[agi gd9]] como:Aria", "3 4", "Aria · Agilidad"),
        (FANTASIA, "@Cubilete tiro espíritu para convencerlo", "3 4", "«para convencerlo»"),
        (FANTASIA, "@Cubilete puedes tirar agilidad?", "3 4", "**8**"),
        (FANTASIA, "@Cubilete crear personaje", "", "[Crear mi personaje]"),
        (FANTASIA, "@Cubilete fue genial", "", "Por aquí tiro"),
        (FANTASIA, "@Cubilete suerte!", "", "Por aquí tiro"),
    ],
    ids=lambda value: value if value.startswith(("/", "@")) or "@" in value else "",
)
async def test_what_is_understood_is_done(console, table, line, faces, told):
    await console.play(table + (f"dice> {faces}" if faces else ""))
    assert told in await console.play(f"ana> {line}")


@pytest.mark.parametrize(
    ("table", "line", "buttons"),
    [
        (FANTASIA, "/chequeo agi gd9 restando dos", ["Es un comentario"]),
        (FANTASIA, "/chequeo agi gd9 dos veces", ["Es un comentario"]),
        (FANTASIA, "/tirar 2d6 y me quedo el mayor", ["Es un comentario"]),
        (
            FANTASIA,
            "/chequeo agi gd9 salto porque el guardia (+2) me persigue",
            ["Con «+2»", "Es un comentario"],
        ),
        (D6, "/tirar 3d-medio el amuleto le da +1 a mi hermana", ["Con «+1»", "Es un comentario"]),
        (D6, "/tirar fis atl dif 7 solo para el director", ["En secreto", "Publicar"]),
        (D6, "/tirar fis atl dif 7 que no lo vean", ["En secreto", "Publicar"]),
        (D6, "/tirar Men con +1", ["Men +1", "Men conocimiento +1"]),
        # Three ways to take the number would leave no room for the comment.
        (FANTASIA, "/chequeo agi 1", ["Con «+1»", "Con «gd 1»", "Es un comentario"]),
        (FANTASIA, "/chequeo mne gd9 sin que se note", ["En secreto", "Publicar · Es «men»"]),
        (FANTASIA, "/chequeo agi gd9 sue:2", ["Sin «sue:2»"]),
        (FANTASIA, "/chequeo men gd7 Aria", ["Como Aria", "Es un comentario"]),
        (FANTASIA, "/opuesto agi en secreto contra:Auron", ["Publicar"]),
    ],
    ids=lambda value: value if isinstance(value, str) and value.startswith("/") else "",
)
@pytest.mark.random_dice
async def test_a_question_is_private_and_each_of_its_buttons_works(console, table, line, buttons):
    await console.play(table.replace("dice> 4\n", ""))
    for button in buttons:
        before = (await table_of(console)).sequence
        assert (await console.play(f"ana> {line}")).startswith("🔒")
        assert ((await table_of(console)).sequence, labels(console, "ana")) == (before, buttons)
        done = await console.play(f"ana> [{button}]")
        assert (await table_of(console)).sequence == before + 1
        assert done.startswith("🔒") == (button == "En secreto")
        await console.play("gm> /deshacer\ngm> [Deshacer]")


async def test_luck_on_its_own_is_offered_for_the_last_roll(console):
    await console.play(f"{FANTASIA}dice> 3 4\nana> /chequeo agi gd9\nana> /tirar uso suerte")
    assert "**10** contra GD 9" in await console.play("dice> 2\nana> [Gastar 1 de Suerte]")


@pytest.mark.parametrize(
    ("post", "button", "faces", "total"),
    [
        ("salto [[agi]]+2 y sigo", "Con «+2»", "3 4", 10),
        ("salto [[agi]]+2 y sigo", "Es un comentario", "3 4", 8),
        ("[[agi gd9]] sue:1", "Con «sue:1»", "3 4 5", 13),
    ],
)
@pytest.mark.parametrize("way", ["/decir {}", "{} @Cubilete\nana> [¿Por qué?]"])
async def test_what_directly_follows_the_brackets_is_asked_about(
    console, way, post, button, faces, total
):
    assert "fuera de los corchetes" in await console.play(f"{FANTASIA}ana> {way.format(post)}")
    assert f"**{total}**" in await console.play(f"dice> {faces}\nana> [{button}]")


@pytest.mark.parametrize(
    ("post", "asked"),
    [
        ("Todos tiren [[vit gd9]]", "Faltan Kael, Auron"),
        ("Cae el techo. Auron, tira [[vit gd9]]", "Falta Auron"),
        ("Auron: [[vit gd9]]", "Falta Auron"),
    ],
)
async def test_a_gms_order_to_others_is_one_tap_from_a_request(console, post, asked):
    await console.play(f"{FANTASIA}gm> {post} @Cubilete\ngm> [¿Por qué?]")
    assert labels(console, "gm")[-2:] == ["Pedirla", "Tirarla yo"]
    assert asked in await console.play("gm> [Pedirla]")


async def test_the_gm_tells_of_someone_who_rolls_with_no_question(console):
    await console.play(FANTASIA)
    assert "**7**" in await console.play("dice> 7\ngm> El goblin tira [[1d20]] @Cubilete")


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("men gd9 a Aria y Auron", "Faltan Aria, Auron"),
        ("Auron agi dif 7 para esquivar", "Falta Auron"),
        ("men gd9 sin decirles la dificultad", "Mente** · dificultad oculta"),
        ("men gd9 a ciegas a Auron", "a ciegas"),
        ("men en secreto", "a ciegas"),
    ],
)
async def test_a_request_says_in_its_line_whom_it_asks_and_what_it_hides(console, line, told):
    await console.play(f"{FANTASIA}gm> /pedir {line}")
    assert told in console.discord.seen_by("carlos")[-1].text


async def test_a_misspelt_name_in_a_request_is_no_comment(console):
    await console.play(f"{FANTASIA}gm> /pedir men gd9 Aurn")
    assert labels(console, "gm")[0] == "Es «auron»"


async def test_a_secret_request_with_a_difficulty_asks_what_to_hide(console):
    await console.play(f"{FANTASIA}gm> /pedir men gd9 solo para el director")
    assert labels(console, "gm") == ["Ocultar la dificultad", "Ocultar el resultado", "Publicar"]
    await console.play("gm> [Ocultar la dificultad]")
    assert "GD 9" not in str(console.discord.seen_by("carlos"))


async def test_a_note_for_others_that_asks_for_secrecy_is_not_sent(console):
    await console.play(f"{FANTASIA}gm> /nota crear Fue el alcalde secreto:sí para:todos")
    assert "alcalde" not in str(console.discord.seen_by("ana"))


async def test_a_plain_roll_builds_no_vocabulary_of_the_table(console, monkeypatch):
    await console.play(f"{FANTASIA}ana> /macro guardar huir tirada:agi gd9")
    await console.play("dice> 1 1\nana> /chequeo men gd7")
    built = []
    listed = property(lambda self: built.append(self) or tuple(self._list_entries()))
    monkeypatch.setattr(Vocabulary, "entries", listed)
    await console.play("dice> 1 1\nana> /chequeo agi +1 gd8 # salto")
    assert built == []
    await console.play("dice> 1 1\nana> /chequeo agi +1 gd8 salto")
    assert built != []
