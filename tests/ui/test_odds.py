from fractions import Fraction
from io import BytesIO

import pytest
from PIL import Image

from bot.ui.chances import percent
from bot.ui.charts import Bar, Chart
from tests.samples import D6_TABLE


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        *(("0", "0 %"), ("1/7776", "<0,1 %"), ("1/16", "6,3 %")),
        *(("1/2", "50 %"), ("7775/7776", ">99,9 %"), ("1", "100 %")),
    ],
)
def test_only_certainty_reads_as_certain(chance, text):
    assert percent(Fraction(chance)) == text


def test_a_chart_is_opaque_and_draws_its_bars_to_scale():
    image = Image.open(BytesIO(Chart("Ñandú", [Bar("1", 1, ""), Bar("2", 2, "", marked=2)]).png()))

    def bar_at(x):
        colour = image.getpixel((x, 380))
        return colour, [image.getpixel((x, y)) for y in range(image.height)].count(colour)

    (plain, short), (marked, tall) = bar_at(200), bar_at(600)
    assert (image.mode, plain != marked, round(tall / short, 1)) == ("RGB", True, 2)


async def test_the_most_and_longest_macros_fit_their_list_and_the_panel(console):
    await console.play(D6_TABLE)
    for letter in "abcdefghijklmnopqrstuvwxyz":
        line = "1d6 # ".ljust(200, "_")
        said = await console.play(f"ana> /macro guardar {letter * 32} tirada:{line}")
    assert "Ya tienes 25 macros" in said
    assert "Página 2" in await console.play("ana> /macro lista\nana> [Siguiente]")
    assert "**4**" in await console.play(f"ana> /panel\ndice> 4\nana> {{{'y' * 32}}}")


async def test_a_large_party_gets_pages_of_perils(console):
    await console.play("gm> /mesa crear d6 nombre:M")
    for number in range(22):
        name = chr(97 + number) + "_a" * 15
        await console.play(f"dice> 3\np{number}> /ficha crear igualmente «{name}»")
    assert "Página 2 de 2" in await console.play("gm> /probabilidad horror menor\ngm> [Siguiente]")
