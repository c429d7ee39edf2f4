"""What the fallen carried: who may see it, and that it is taken once."""

import asyncio
import json

import pytest

from bot.features.resources.loot import play as loot
from bot.store.batch import Job, Origin
from tests.features.campaigns.files import opened, sealed

pytestmark = pytest.mark.random_dice

SET_UP = """
gm> /mesa crear fantasia nombre:Mesa
ana> /ficha crear Terra fue1 agi1 men1
bea> /ficha crear Sabin fue1 vit1 esp1
gm> /biblioteca guardar pnj Goblin pv8 equipo: Daga 1d, 7 gil, Mordisco 1d, Piro magia 1d pm1
gm> /pnj crear Ogro pv9 equipo: Garrote 2d
gm> /combate iniciar a:Goblin x5, Ogro
gm> /ajustar pv -8 a:goblins
"""


@pytest.fixture
async def won(console):
    await console.play(SET_UP)
    return console


async def gear(console, name):
    return await console.play(f"gm> /ficha ver {name}\ngm> [Equipo]")


async def test_the_gm_alone_is_offered_what_the_fallen_carried(won):
    offer = await won.play("gm> /combate terminar")
    assert "Botín: Daga ×5, gil ×35\n" in offer
    assert "Piro" not in offer
    assert "Garrote" not in offer
    assert "Daga" not in str(won.discord.seen_by("ana"))


async def test_sharing_deals_every_stack_and_strips_the_bodies(won):
    shared = await won.play("gm> /combate terminar\ngm> [Repartir]")
    assert "**Terra** recoge Daga ×3, gil ×17" in shared
    assert "**Sabin** recoge Daga ×2, gil ×18" in shared
    assert "Daga ×2 (cuerpo a cuerpo 1d)" in await gear(won, "Sabin")
    assert "Daga" not in await gear(won, "Goblin 1")

    await won.play("gm> /deshacer repartir")
    assert "Daga" not in await gear(won, "Sabin")
    assert "Daga" in await gear(won, "Goblin 1")


async def test_the_gm_picks_what_the_table_is_offered(won):
    await won.play("gm> /combate terminar\ngm> {Ofrecer solo: gil | Mordisco}")
    assert "**Sabin** recoge gil ×35, Mordisco ×5" in await won.play("bea> [Recoger]")


async def test_it_outlives_the_bodies_and_a_restart(won):
    await won.play(
        "gm> /combate terminar\ngm> [Ofrecer a la mesa]\ngm> /pnj quitar todos\nrestart>"
    )
    await won.play("ana> [Recoger]")
    assert "Daga ×5 (cuerpo a cuerpo 1d)" in await gear(won, "Terra")


async def test_what_has_left_a_body_since_is_not_taken_again(won):
    await won.play("gm> /combate terminar\ngm> [Ofrecer a la mesa]")
    await won.play("gm> /equipo dar 7 gil a:Sabin como:Goblin 1")
    assert "Daga ×5, gil ×28" in await won.play("ana> [Recoger]")


async def test_a_thing_of_the_same_name_does_not_replace_a_players_own(won):
    await won.play("ana> /equipo poner Daga 2d\ngm> /combate terminar\ngm> [Repartir]")
    held = await gear(won, "Terra")
    assert "Daga (cuerpo a cuerpo 2d)" in held
    assert "Daga de Goblin ×3 (cuerpo a cuerpo 1d)" in held


async def test_the_gm_can_put_it_all_in_the_purse(won):
    await won.play("gm> /combate terminar\ngm> [Recoger]\ngm> {Bolsa del grupo}")
    assert "Daga ×5, gil ×35" in await won.play("ana> /ficha ver grupo")


async def test_beasts_leave_nothing_to_tap(console):
    await console.play(SET_UP.replace("Daga 1d, 7 gil, ", ""))
    assert "🔒" not in await console.play("gm> /combate terminar")


async def test_two_people_who_take_it_at_once_get_it_once(won):
    await won.play("gm> /combate terminar\ngm> [Ofrecer a la mesa]")
    [press] = [p for p in str(won.discord.seen_by("ana")).split("'") if p.startswith("loot:")]

    def tap(name, use_case, key):
        member = won.discord.member(name)
        channel = won.discord.channel("general").id
        origin = Origin(member.guild.id, channel, None, member.id, name, at=0)
        return won.store.submit(Job(origin, use_case, key, int(press.partition(":")[2])))

    def pick_up(ctx):
        return loot.pick_up(ctx, ctx.active_character)

    taps = tap("ana", pick_up, 1), tap("bea", pick_up, 2), tap("bea", loot.share, 3)
    first, *late = await asyncio.gather(*taps, return_exceptions=True)

    assert first.entry.event.who.name == "Terra"
    assert [refusal.reason for refusal in late] == ["loot-taken", "loot-taken"]
    assert "gil ×35" in await gear(won, "Terra")
    assert "gil" not in await gear(won, "Sabin")


async def test_the_gm_gets_her_copy_back_from_the_public_card(console):
    await console.play(SET_UP.replace("Goblin x5, Ogro", "Goblin x5") + "gm> /combate terminar")
    assert "solo puede hacerlo" in await console.play("ana> [Registrar]")
    assert "Botín: Daga ×5" in await console.play("gm> [Registrar]")


async def test_a_group_attacks_and_is_looted_at_a_tables_own_game(console):
    await console.play(
        """
gm> /mesa crear propio nombre:Mar
gm> [d20]
ana> /ficha crear Mara fue9 agu18
gm> /biblioteca guardar pnj Pirata fue12 equipo: Sable con FUE daño: 1d8, 6 monedas
gm> /combate iniciar a:Pirata x2
dice> 15 3 16 4
gm> /atacar sable objetivo:Mara como:Piratas
"""
    )
    assert "Vida 7/14" in await console.play("gm> [Aplicar]")
    await console.play("gm> /ajustar vida -99 a:piratas\ngm> /combate terminar")
    assert "recoge Sable ×2, monedas ×12" in await console.play("gm> [Repartir]")


@pytest.mark.parametrize("forged", [{}, {"name": "Daga" * 500}, {"arm": {"dice": 10**9}}])
async def test_an_imported_campaigns_loot_is_checked_like_a_sheets_things(won, tmp_path, forged):
    await won.play("gm> /combate terminar\ngm> /mesa exportar")
    head, table, cards = opened(won.discord.posts()[-1].files[0].data)
    dagger = cards[-1][0]["event"]["loot"][0]
    thing = json.loads(dagger["built"])
    arm = thing["arm"] | forged.get("arm", {})
    dagger["built"] = json.dumps(thing | forged | {"arm": arm})
    (tmp_path / "mesa.cubilete").write_bytes(sealed(head, table, cards))

    shown = await won.play(f"channel> otro\ngm> /mesa importar {tmp_path / 'mesa.cubilete'}")
    assert ("Llega la campaña" in shown) == (not forged)


async def test_loot_that_names_its_owners_personal_technique_survives_an_export(console):
    await console.play("""
        gm> /mesa crear d6 nombre:Casa
        ana> /ficha crear Ada fis2 men1 com3
        gm> /pnj crear Troll pv9 personal: Forjar 2
        gm> /equipo poner Té x2 efecto: estado +diestro forjar+1 personaje:Troll
        gm> /combate iniciar a:Troll, Ada
        gm> /ajustar pv -9 a:Troll
        gm> /combate terminar
        gm> [Repartir]
        gm> /mesa exportar
        channel> otro
    """)
    assert "Llega la campaña" in await console.play("gm> /mesa importar casa.cubilete")
    assert "diestro (Forjar +1)" in await gear(console, "Ada")
