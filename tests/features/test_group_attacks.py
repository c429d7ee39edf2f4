"""NPCs of one name attack together: one entry, one «Aplicar», and all their turns."""

import pytest

# The order is Goblin 1 (12), Goblin 2 (10), Terra (9), Goblins 3 to 5 (6, 5, 4), and Sabin (2).
SET_UP = """
gm> /mesa crear fantasia nombre:Mesa
ana> /ficha crear Terra fue1 agi1 men1 pv30
bea> /ficha crear Sabin fue1 vit1 esp1 pv30
gm> /biblioteca guardar pnj Goblin pv8 de8 equipo: Daga 1d
dice> 4 4 1 1 6 6 5 5 3 3 2 3 2 2
gm> /combate iniciar a:Goblin x5
"""
# Against DE 7 or 8: a hit of 12 that deals 3, and a miss.
HIT, MISS = " 6 6 3", " 1 2"


@pytest.fixture
async def fight(console):
    await console.play(SET_UP)
    return console


async def health(console, name):
    sheet = await console.play(f"gm> /ficha ver {name}")
    return int(sheet.partition("PV ")[2].partition("/")[0])


async def test_one_tap_applies_every_hit_and_one_undo_takes_them_back(fight):
    card = await fight.play(
        f"dice> {HIT * 3}{MISS * 2}\ngm> /atacar daga objetivo:Sabin como:Goblins"
    )
    assert "aciertan 3" in card
    assert "solo puede" in await fight.play("ana> [Aplicar]")
    await fight.play("gm> [Aplicar]")
    assert await health(fight, "Sabin") == 21

    await fight.play("gm> /deshacer atacar grupo")
    assert await health(fight, "Sabin") == 30


async def test_a_round_of_five_goblins_takes_five_taps(fight):
    taps = ["Atacan los 5", "Daga", "Sabin", "Aplicar", "Siguiente"]
    board = await fight.play(f"dice> {HIT * 5}\n" + "\n".join(f"gm> [{tap}]" for tap in taps))
    assert "Ronda 1 · turno de **Terra**" in board
    assert await health(fight, "Sabin") == 15
    assert "Ronda 1 · turno de **Sabin**" in await fight.play("ana> [Siguiente]")
    assert "[Atacan los 5]" in await fight.play("bea> [Siguiente]")


async def test_the_fallen_and_sleepers_do_not_act_and_each_state_still_ticks(fight):
    await fight.play(
        """
gm> /ajustar pv -8 a:Goblin 3
gm> /ajustar estado +dormido pierde el turno a:Goblin 4
gm> /ajustar estado +veneno pv-2 por turno a:Goblin 2, Goblin 5
"""
    )
    card = await fight.play(f"dice> {MISS * 3}\ngm> /atacar daga a Sabin como:Goblins")
    assert "Atacan 3" in card
    await fight.play("gm> [Siguiente]")
    assert (await health(fight, "Goblin 2"), await health(fight, "Goblin 5")) == (6, 8)
    await fight.play("ana> [Siguiente]")
    assert await health(fight, "Goblin 5") == 6


async def test_they_spread_their_attacks_over_the_party(fight):
    await fight.play(f"dice> {HIT * 5}\ngm> [Atacan los 5]\ngm> [Daga]\ngm> [Repartirse]")
    await fight.play("bea> [Aplicar]")
    assert (await health(fight, "Terra"), await health(fight, "Sabin")) == (30, 24)
    await fight.play("gm> [Aplicar]")
    assert (await health(fight, "Terra"), await health(fight, "Sabin")) == (21, 24)


async def test_those_whose_turn_has_passed_are_left_out(fight):
    assert "[Atacan los 4]" in await fight.play("gm> [Siguiente]")


async def test_an_undone_attack_gives_their_turns_back(fight):
    await fight.play(f"dice> {MISS * 5}\ngm> /atacar daga objetivo:Sabin como:Goblins")
    await fight.play("gm> /deshacer atacar grupo")
    assert "turno de **Goblin 2**" in await fight.play("gm> [Siguiente]")


async def test_a_player_cannot_make_them_attack(fight):
    assert "solo puede" in await fight.play("ana> [Atacan los 5]")
    assert "Atacan" not in await fight.play("ana> /atacar daga objetivo:Sabin como:Goblins")


async def test_in_sistema_d6_acting_early_is_no_second_attack_of_the_last_turn(console):
    await console.play(
        """
gm> /mesa crear d6 nombre:Mesa
dice> 4
ana> /ficha crear Bruno fis1 soc1 men1
gm> /biblioteca guardar pnj Sectario def5 pv8 equipo: Daga arma ligera
dice> 1 6 5
gm> /combate iniciar a:Sectario x2
gm> [Siguiente]
dice> 1
gm> /atacar daga objetivo:Bruno
gm> [Siguiente]
gm> [Siguiente]
dice> 2 2
"""
    )
    card = await console.play("gm> /atacar daga objetivo:Bruno como:sectarios")
    assert "Atacan 2" in card
    assert "−3" not in card


async def test_the_board_does_not_tell_of_a_secret_sleep(fight):
    await fight.play("gm> /ajustar estado +trance pierde el turno a:Goblin 4 secreto:sí")
    assert "[Atacan los 5]" in await fight.play("ana> /combate ver")


async def test_each_one_that_drains_is_named(fight):
    await fight.play("gm> /pnj crear Vampiro x2 pv10 equipo: Colmillo cuerpo a cuerpo 1d drena")
    await fight.play(f"dice> {HIT * 2}\ngm> /atacar colmillo objetivo:Sabin como:Vampiros")
    card = await fight.play("gm> [Aplicar]")
    assert "Aplicado: Sabin · PV 24/30" in card
    assert "lo gana Vampiro 1" in card
    assert "lo gana Vampiro 2" in card


async def test_a_group_is_offered_no_hold(console):
    await console.play("gm> /mesa crear d6 nombre:Casa\ngm> /pnj crear Sectario x2 pv8")
    await console.play("dice> 6 5\ngm> /combate iniciar a:Sectarios")
    assert "[agarre]" in await console.play("gm> [Atacar o usar]")
    offered = await console.play("gm> [Atacan los 2]")
    assert "[desarmado]" in offered
    assert "[agarre]" not in offered


async def test_in_a_correction_the_enemies_are_the_groups(fight):
    await fight.play(f"dice> {HIT * 5}\ngm> /atacar daga objetivo:Sabin como:Goblins")
    card = await fight.play("gm> /corregir a: enemigos")
    assert sorted([card.count("→ Terra"), card.count("→ Sabin")]) == [2, 3]


async def test_a_correction_is_made_to_every_attack_on_the_dice_that_fell(fight):
    # Against Sabin's DE 7, the last one's 6 misses by one.
    await fight.play(f"dice> {HIT * 2}{MISS * 2} 3 3\ngm> /atacar daga objetivo:Sabin como:Goblins")
    await fight.play("gm> [Aplicar]")
    assert "aciertan 3" in await fight.play("dice> 5\ngm> /corregir +1")
    assert await health(fight, "Sabin") == 30 - 3 - 3 - 5
    await fight.play("gm> /corregir x2")
    assert await health(fight, "Sabin") == 30 - 6 - 6 - 10

    # Terra has DE 8.
    await fight.play("gm> [Corregir]\ngm> {Terra}")
    assert (await health(fight, "Sabin"), await health(fight, "Terra")) == (30, 30 - 6 - 6)
    await fight.play("gm> /deshacer\ngm> [Deshacer]")
    assert (await health(fight, "Sabin"), await health(fight, "Terra")) == (8, 30)
    assert "[Atacan los" not in await fight.play("gm> [Siguiente]")
