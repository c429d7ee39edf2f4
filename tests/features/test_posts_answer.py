"""A roll in a post answers the request that waits for it, as one typed alone does."""

import pytest

from tests.features.test_nothing_false import UNDO, public
from tests.features.wording.tables import FANTASIA

ASKED = f"{FANTASIA}gm> /pedir men gd7 pistas"


@pytest.mark.parametrize(
    "post",
    [
        "/decir Salto [[agi gd9]] y miro [[men]]",
        "@Cubilete salto [[agi gd9]] y miro [[men gd7]]",
        "/chequeo agi gd9; men",
    ],
)
async def test_each_roll_of_a_post_goes_to_its_own_card(console, post):
    await console.play(ASKED)
    # Yuna has AGI 1 and MEN 1.
    shown = await console.play(f"dice> 6 6 1 2\nana> {post}")
    assert "**13** contra GD 9" in shown
    assert "Yuna: **4** · ❌ Fallo" in shown
    assert "⏳ Falta Auron" in shown


async def test_only_the_first_of_two_like_rolls_answers(console):
    await console.play(ASKED)
    shown = await console.play("dice> 6 6 1 2\nana> /decir Miro [[men]] y escucho [[men]]")
    assert "Yuna: **4** · ❌ Fallo" in shown
    assert "① 🎲 Resultado · **13**" in shown


async def test_the_answer_of_a_post_is_undone_by_itself(console):
    await console.play(f"{ASKED}\ndice> 1 2\nana> /decir Miro [[men]]")
    assert "⏳ Faltan Yuna, Auron" in await console.play(UNDO)
    assert any("> Miro" in each for each in public(console))


async def test_a_post_keeps_a_blind_request_blind(console):
    await console.play(f"{FANTASIA}gm> /pedir men gd7 oculta:resultado")
    shown = await console.play("dice> 1 2 6 6\nana> /chequeo men; agi")
    assert "13" not in shown
    assert "responde a un mensaje" not in shown
    assert any("Resultado · **4**" in each for each in public(console))


async def test_a_post_that_would_answer_two_requests_rolls_nothing(console):
    await console.play(f"{ASKED}\ngm> /pedir agi gd9")
    assert "responder a una petición" in await console.play(
        "ana> /decir Miro [[men]] y salto [[agi]]"
    )


async def test_a_post_offers_luck_on_a_roll_beside_its_answer(console):
    await console.play(f"{ASKED}\ngm> /suerte premiar Yuna")
    shown = await console.play("dice> 1 1 1 2\nana> /decir Salto [[agi gd9]] y miro [[men]]")
    assert "Añadir un dado · ①" in shown


async def test_another_command_in_a_post_is_not_rolled(console):
    await console.play(FANTASIA)
    assert "sino otro comando" in await console.play("gm> /decir Cae el techo [[pedir ev gd9]]")


@pytest.mark.parametrize("way", ["/decir", "@Cubilete"])
async def test_a_post_with_a_deed_that_is_no_roll_rolls_nothing(console, way):
    await console.play(FANTASIA)
    shown = await console.play(f"ana> {way} Salto [[agi gd9]] y [[disparo al perro]]")
    assert "⚠️" in shown


async def test_the_answer_stays_open_to_luck_wherever_it_stands_in_its_post(console):
    await console.play(f"{ASKED}\ngm> /suerte premiar Yuna")
    await console.play("dice> 6 6 1 2\nana> /decir Miro [[men]] y salto [[agi gd9]]")
    assert "Yuna: **7** · ✅ Éxito" in await console.play("dice> 3\nana> /suerte gastar 1")


async def test_an_answer_may_bring_its_own_bonus_unless_the_request_has_one(console):
    await console.play(ASKED)
    assert "Yuna: **6** · ❌ Fallo" in await console.play("dice> 1 2\nana> /chequeo men +2")
    await console.play("gm> /pedir agi -1 gd7")
    assert "Resultado · **6**" in await console.play("dice> 1 2\nana> /chequeo agi +2")
