"""What happens to an action when it changes hands, or when someone in it has gone."""

import json

from tests.samples import D6_TABLE, FANTASIA_TABLE

TABLE = D6_TABLE + "gm> /pnj crear Traidor def5 pv8 atq+3 dotes: remate\n"


async def test_a_secret_roll_stays_with_its_player(console):
    await console.play(TABLE + "dice> 3\nana> /tirar fis secreta:sí")
    for name in ("Traidor", "Elena"):
        assert "otras personas" in await console.play(f"gm> /corregir a: {name}")
    assert "Traidor" not in await console.play("bea> /historial")


async def test_an_empty_list_of_targets_is_not_everyone(console):
    await console.play(TABLE + "dice> 1 1\ngm> /horror menor a:Bruno")
    assert "«a:» no se puede corregir" in await console.play("gm> /corregir +1 a:")


async def test_giving_an_old_roll_away_leaves_the_latest_one_open(console):
    await console.play(TABLE + "dice> 1 1\nbea> /tirar fis dif 20\nbea> /tirar men dif 20")
    await console.play("gm> /corregir a: Bruno accion:FIS")
    assert "Afortunado 0/1" in await console.play("dice> 2\nbea> [Afortunado]")


async def test_a_hidden_adjustment_does_not_move_to_a_player(console):
    await console.play(TABLE + "gm> /ajustar pv -3 a:Traidor")
    assert "otras personas" in await console.play("gm> /corregir a: Elena")


async def test_a_new_target_is_not_the_attacker_and_brings_its_own_cover(console):
    await console.play(TABLE + "dice> 3\nana> /atacar desarmado objetivo:Elena")
    refusal = await console.play("ana> /atacar desarmado objetivo:Bruno")
    assert refusal.split("\n")[-1] in await console.play("gm> /corregir a: Bruno")
    await console.play("bea> /maniobra cubrirse\ndice> 3\nana> /atacar pistola objetivo:Elena")
    # Die 3, FIS 2, COM 3 and the pistol's 2, no longer with Elena's cover.
    assert "**10** contra DEF 5" in await console.play("gm> /corregir a: Traidor")


async def test_a_hold_stands_once_the_attack_that_foiled_it_misses(console):
    await console.play(TABLE + "bea> /equipo poner escopeta")
    await console.play("dice> 5\nana> /atacar agarre objetivo:Elena")
    assert "agarre, que queda por tirar" in await console.play("gm> /corregir -9")


async def test_a_combatant_stays_in_sight_when_its_first_appearance_is_undone(console):
    await console.play(TABLE + "dice> 3 3 2 1\ngm> /tirar fis como:Traidor\ngm> /combate iniciar")
    await console.play("gm> /deshacer accion:Resultado")
    assert "Bruno → Traidor" in await console.play(
        "dice> 3\nana> /atacar desarmado objetivo:Traidor"
    )


async def test_a_retired_character_does_not_fight(console):
    await console.play(TABLE + "dice> 3\ngm> /combate iniciar a:Bruno\nana> /ficha retirar Bruno")
    assert "Bruno →" not in await console.play("ana> /atacar desarmado objetivo:Elena")


async def test_a_card_shows_neither_the_dotes_nor_the_luck_of_an_npc(console):
    await console.play(TABLE + "gm> /ajustar pv=1 a:Bruno")
    await console.play("dice> 6\ngm> /atacar rifle objetivo:Bruno como:Traidor")
    shown = await console.play("ana> [Aplicar]")
    assert "PV 0/" in shown
    assert "Remate" not in shown


async def test_a_check_does_not_show_the_luck_of_an_npc(console):
    await console.play(FANTASIA_TABLE + "gm> /pnj crear Mago sue3 pv9")
    shown = await console.play("dice> 3 2\ngm> /chequeo agi como:Mago")
    public, own = shown.split("🔒")
    assert "Mago" in public
    assert "3/3" not in public
    assert "🍀" not in public
    assert "Suerte 3/3" in own


async def test_whoever_has_gone_holds_up_neither_a_correction_nor_a_request(console):
    await console.play(TABLE + "dice> 1 1\ngm> /area dinamita a:Traidor, Elena")
    await console.play("gm> /pedir fis dif 5 a:Elena, Traidor\ngm> /pnj quitar Traidor")
    assert "Falta" not in await console.play("dice> 3\nbea> [Tirar]")
    assert "orregid" in await console.play("gm> /corregir +1 accion:dinamita")


async def test_a_debt_from_a_file_is_pending_without_a_card(console, tmp_path):
    sheet = {"formato": "cubilete-ficha", "version": 1, "sistema": "d6", "nombre": "Zed"}
    file = tmp_path / "zed.json"
    file.write_text(json.dumps(sheet | {"dado_de_vida": 3, "locuras_pendientes": [5]}))
    await console.play(f"{TABLE}zoe> /ficha importar archivo:{file}")
    shown = await console.play("zoe> /pendientes")
    assert shown.count("Zed") == 1


async def test_the_sheet_of_an_npc_is_shown_only_once_it_has_appeared(console):
    await console.play(TABLE)
    assert "Mostrar a la mesa" not in await console.play("gm> /ficha ver Traidor")
    await console.play("dice> 3\ngm> /tirar fis como:Traidor")
    assert "Mostrar a la mesa" in await console.play("gm> /ficha ver Traidor")
