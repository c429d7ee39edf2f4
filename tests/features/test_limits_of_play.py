"""What a player may not undo for herself, and what a roll made for her may not tell."""

import pytest

from bot.demo.posts import nested
from mechanics.sheet import INSANE
from tests.properties.playing import table_of, use
from tests.samples import D6_TABLE, FANTASIA_TABLE


async def states_of_first(console):
    return set((await table_of(console)).all_characters[0].sheet.conditions)


@pytest.mark.parametrize("lifting", ["estado -veneno", "estado -todos", "pv +1, estado -veneno"])
async def test_only_the_gm_lifts_a_state_by_hand(console, lifting):
    await console.play(f"{FANTASIA_TABLE}gm> /ajustar estado +veneno pv-1 por turno a:Zeldarina")
    await console.play(f"ana> /ajustar {lifting}")
    assert await states_of_first(console) == {"veneno"}
    await console.play(f"gm> /ajustar {lifting} a:Zeldarina")
    assert await states_of_first(console) == set()


@pytest.mark.parametrize("curing", ["gm> /ajustar estado -todos a:Bruno", "ana> /usar panacea"])
async def test_lifting_every_state_does_not_cure_permanent_madness(console, curing):
    await console.play(f"""{D6_TABLE}
ana> /equipo poner Panacea efecto: estado -todos
gm> /ajustar estado +sangrado a:Bruno
gm> /ajustar cordura -70 a:Bruno
""")
    assert await states_of_first(console) == {INSANE, "sangrado"}
    await console.play(curing)
    assert await states_of_first(console) == {INSANE}


@pytest.mark.parametrize("deleter", ["ana", "gm"])
async def test_only_its_author_or_the_gm_deletes_a_note(console, deleter):
    await console.play(f"{D6_TABLE}ana> /nota crear La llave está en el pozo para:Elena")
    card = console.discord.seen_by("ana")[-1]
    delete = next(each for each in nested(card.components) if each.get("label") == "Borrar")
    # A reader is not shown the button, but keeps the one that she had while she was a GM.
    await console.play("gm> /mesa director bea\nbea> /nota ver\nbea> {Leer: llave}")
    kept = console.discord.seen_by("bea")[-1]
    await console.play("gm> /mesa director bea quitar:sí")
    await use(console, "bea", kept, delete)
    assert "pozo" in await console.play("ana> /nota ver")
    await console.play(f"{deleter}> /nota ver\n{deleter}> {{Leer: llave}}\n{deleter}> [Borrar]")
    assert "pozo" not in await console.play("bea> /nota ver")


async def test_a_roll_that_an_action_makes_does_not_name_a_secret_thing(console):
    await console.play(f"{D6_TABLE}gm> /equipo poner Talismán ini+2 personaje:Bruno secreto:sí")
    await console.play("dice> 3 1\ngm> /combate iniciar")
    public = "\n".join(post.text for post in console.discord.seen_by("bea"))
    # The die, FIS 2, MEN 1 and the thing's 2.
    assert "Bruno: **8**" in public
    assert "Talismán" not in public
    assert "Talismán" not in await console.play("bea> /historial\nbea> [Markdown]")
