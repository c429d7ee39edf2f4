"""A note reaches each reader once, and a text past a limit is broken or refused with care."""

import pytest

from bot.ui.card import Card
from bot.ui.markup import quote
from tests.features.test_spoilers import in_sight
from tests.samples import FANTASIA_TABLE


@pytest.mark.parametrize(
    "shown",
    [
        "ana> /nota crear El pozo para:Zeldarina\nana> {Mostrar a: Edgar}",
        "gm> /nota crear El pozo para:Zeldarina\ngm> [Mostrar a todos]",
    ],
)
async def test_undoing_a_showing_sends_the_note_to_nobody_again(console, shown):
    await console.play(f"{FANTASIA_TABLE}{shown}\ngm> /deshacer")
    told = await console.play("gm> [Deshacer]")
    assert "deshizo" in told
    assert "(en @ana)" not in told
    assert "El pozo" not in console.discord.seen_by("bea")[-1].text


def test_a_spoiler_stays_covered_across_the_pages_of_a_card():
    pages = Card(["Nota", *quote(f"Plan: ||{'le robo ' * 400}|| y me voy")]).pages()
    text = "\n".join(line for page in pages for line in page)
    assert len(pages) > 1
    assert text.count("robo") == 400
    assert "robo" not in in_sight(text)


async def test_the_console_refuses_a_message_that_discord_would(console):
    [answer] = await console.enter("ana> " + "a" * 2_001)
    assert "⚠" in answer
    assert "2000" in answer
