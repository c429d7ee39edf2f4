import asyncio
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from sqlalchemy import event

from bot.features.story.pending.reminders import claim_reminders, ring_alarms
from bot.features.story.posting import play as posting
from bot.grammar.terms import Term
from bot.reading.times import DAY, end_of
from bot.store.batch import Job
from tests.properties.playing import table_of
from tests.samples import D6_TABLE, FANTASIA_TABLE
from tests.store.audit import all_rows, stored_tables
from tests.store.jobs import HERE, open_store, seat

ORDER = f"{FANTASIA_TABLE}gm> /escena orden Zeldarina, Edgar\n"
REMINDING = "gm> /mesa ajustes recordar 24 h\n"


def statements_of(console):
    """Return a list that gets each query which is made from now on."""
    made = []
    for engine in {console.database.reader, console.database.writer}:
        event.listen(engine.sync_engine, "before_cursor_execute", lambda *a: made.append(a[2]))
    return made


# The order


async def test_a_post_that_counts_makes_no_entry_and_blocks_no_undo(console):
    await console.play(f"{ORDER}gm> /ajustar pv -3 a:Zeldarina")
    entries = len((await all_rows(console.database))["entries"])
    assert "**Zeldarina** · ronda 2" in await console.play("ana> uno\nbea> dos")
    [table] = await stored_tables(console.database)
    assert len((await all_rows(console.database))["entries"]) == table.sequence == entries

    assert "PV" in await console.play("gm> /deshacer\ngm> [Deshacer]")
    assert "**Zeldarina** · ronda 2" in await console.play("bea> /escena orden")
    await console.play("gm> /deshacer\ngm> [Deshacer]")
    assert "nada pendiente" in await console.play("gm> /pendientes")


async def test_chat_costs_no_query_outside_an_ordered_channel(console):
    await console.play(f"{FANTASIA_TABLE}channel> general/hilo\ngm> /escena orden libre")
    made = statements_of(console)
    await console.play("channel> general\nana> hola\nchannel> general/otro\nana> hola")
    assert made == []
    await console.play("channel> general/hilo\nana> hola")
    assert made


async def test_one_post_is_one_turn_of_a_player_with_two_characters(console):
    await console.play(f"{FANTASIA_TABLE}ana> /ficha crear Mog fue1 agi1 vit1")
    await console.play("gm> /escena orden Zeldarina, Mog, Edgar")
    assert "**Mog**" in await console.play("ana> uno\ntupper> Zel")
    assert "**Edgar**" in await console.play("ana> /decir dos")
    await console.play("gm> /escena orden libre: Zeldarina, Mog, Edgar")
    assert "Ronda 2" in await console.play("ana> por las dos\nbea> y yo")


async def test_an_aside_is_no_post(console):
    await console.play(f"{ORDER}content> sí")
    for aside in ("(( vuelvo en un rato ))", "Zeldarina: ((ya voy))", "/decir ((ya))", "\\// ya"):
        assert "Le toca" not in await console.play(f"ana> {aside}")
    assert "**Edgar**" in await console.play("ana> Abro la puerta")


async def test_a_second_tap_on_pasar_skips_nobody_else(console):
    await console.play(f"{ORDER}gm> [Pasar]")
    assert "⚠️" in await console.play("gm> [Pasar] 2")
    assert "**Edgar**" in await console.play("gm> /escena orden")


async def test_an_order_goes_on_in_a_table_that_is_restored_to_its_channel(console):
    await console.play(f"{ORDER}ana> uno\ngm> /mesa exportar\ngm> /mesa cerrar")
    await console.play("gm> /mesa importar cristales-rotos.cubilete")
    assert "**Zeldarina** · ronda 2" in await console.play("bea> dos")


async def test_a_copy_in_another_channel_takes_no_part_in_the_order(console):
    await console.play(f"{ORDER}gm> /mesa exportar\nchannel> otro")
    await console.play("gm> /mesa importar cristales-rotos.cubilete\nrestart>")
    assert "nada pendiente" in await console.play("gm> /pendientes")
    assert "**Edgar**" in await console.play("channel> general\nana> uno")


async def test_an_order_with_no_scene_is_brought_after_an_import(console):
    await console.play(f"{ORDER}ana> uno\ngm> /mesa exportar")
    await console.play("channel> otro\ngm> /mesa importar cristales-rotos.cubilete")
    assert "**Edgar** · ronda 1" in await console.play("gm> /escena ver\ngm> {Traer: orden}")
    assert "**Zeldarina** · ronda 2" in await console.play("bea> dos")


async def test_a_scene_that_is_brought_keeps_its_order_and_its_turn(console):
    await console.play(f"{ORDER}gm> /escena entrar todos\nana> uno\ngm> /mesa exportar")
    await console.play("channel> otro\ngm> /mesa importar cristales-rotos.cubilete")
    # The posts of an order that has ended here do not count for the one that comes.
    await console.play("gm> /escena orden Edgar\nbea> uno\nbea> dos\ngm> /escena orden fin")
    assert "**Edgar** · ronda 1" in await console.play("gm> /escena ver\ngm> {Traer: Zeldarina}")
    assert "**Zeldarina** · ronda 2" in await console.play("restart>\nbea> dos")
    await console.play("gm> /deshacer\ngm> [Deshacer]")
    assert "nada pendiente" in await console.play("gm> /pendientes")


@pytest.mark.parametrize(
    ("line", "seats"),
    [
        ("edgar zeldarina", "Edgar, Zeldarina"),
        ("Edgar > narradora > Zeldarina", "Edgar, quien dirige, Zeldarina"),
        ("primero edgar, luego zeldarina y al final yo", "Edgar, Zeldarina, quien dirige"),
        ("el gm y todos menos Edgar", "quien dirige, Zeldarina"),
    ],
)
async def test_an_order_is_read_as_people_list_it(console, line, seats):
    assert f"\n{seats}\n" in await console.play(f"{FANTASIA_TABLE}gm> /escena orden {line}")


async def test_the_gm_has_a_turn_of_her_own(console):
    await console.play(f"{FANTASIA_TABLE}{REMINDING}gm> /escena orden Zeldarina, yo, Edgar")
    assert "**quien dirige** · ronda 1\n@gm" in await console.play("ana> uno")
    assert "⚠️" in await console.play("bea> [Pasar]")
    assert "(en @gm)" in await console.play("clock> 25h")
    assert "**Edgar**" in await console.play("gm> [Pasar]")
    assert "⚠️" in await console.play("gm> [Pasar] 2")

    await console.play("bea> dos\nana> tres\ngm> /mesa exportar\ngm> /mesa cerrar")
    await console.play("gm> /mesa importar cristales-rotos.cubilete")
    assert "**Edgar** · ronda 2" in await console.play("gm> Llueve.")


# Reminders


async def test_a_new_sheet_that_awaits_approval_is_the_gms_to_be_reminded_of(console):
    await console.play(f"{ORDER}{REMINDING}gm> /mesa ajustes aprobación sí")
    shown = await console.play("eva> /ficha crear Mog fue1 agi1 vit1\nclock> 25h")
    assert "(en @ana)" in shown
    assert "**Mog** · desde hace 24 h" in shown.partition("(en @gm)")[2]


async def test_a_late_player_is_reminded_once_and_then_the_gm_once(console):
    await console.play(ORDER + REMINDING)
    assert await console.play("clock> 23h") == ""
    first = await console.play("restart>\nclock> 2h")
    assert first.count("⏰") == 1
    assert "(en @ana)" in first
    assert await console.play("restart>\nclock> 22h") == ""
    second = await console.play("clock> 2h")
    assert second.count("⏰") == 1
    assert "(en @gm)" in second
    assert await console.play("clock> 30d") == ""


async def test_a_reminder_whose_process_died_before_sending_it_is_sent_later(console):
    await console.play(f"{ORDER}{REMINDING}clock> 23h")
    now = int(console.discord.now().timestamp())
    claim = await claim_reminders(console.store, (await table_of(console)).id, now + 3600)
    assert claim.reminders
    shown = await console.play("restart>\nclock> 2h")
    assert (shown.count("⏰"), "(en @ana)" in shown) == (1, True)
    assert await console.play("clock> 22h") == ""
    assert "(en @gm)" in await console.play("clock> 2h")


async def test_a_reminder_that_falls_due_while_discord_is_down_is_sent_later(console):
    await console.play(ORDER + REMINDING)
    console.discord.fail_requests("POST", "/channels/*/messages", status=503, times=2)
    shown = await console.play("clock> 25h")
    assert (shown.count("⏰"), "(en @ana)" in shown) == (1, True)


async def test_of_two_processes_only_one_may_send_a_reminder(any_url):
    def ask_for_posts(ctx):
        reminding = ctx.with_table(replace(ctx.table, reminds_after=DAY))
        return posting.set_order(reminding, [], is_free=True)

    async with open_store(any_url) as one, open_store(any_url) as other:
        table = await seat(one)
        before = (await one.submit(Job(HERE, ask_for_posts))).table
        claims = [claim_reminders(store, table.id, HERE.at + DAY) for store in (one, other) * 3]
        claimed = [claim for claim in await asyncio.gather(*claims) if claim and claim.reminders]
        assert len(claimed) == 1
        for store in (one, other):
            after = (await store.submit(Job(HERE))).table
            assert (after, after.sequence, len(after.reminded)) == (before, before.sequence, 1)


async def test_a_check_with_nothing_due_is_one_query_and_a_roll_gains_none(console):
    await console.play(f"{ORDER}dice> 1 2 1 2 1 2\nana> /chequeo agi")
    made = statements_of(console)
    await console.play("ana> /chequeo agi")
    without_reminders = made.copy()
    await console.play(f"{REMINDING}clock> 1h")
    made.clear()
    await console.play("ana> /chequeo agi")
    assert made == without_reminders

    made.clear()
    await ring_alarms(console.bot, int(console.discord.env.now().timestamp()))
    assert len([query for query in made if query.startswith("SELECT")]) == 1


async def test_whoever_has_yet_to_roll_is_reminded_though_a_trap_awaits_the_gm(console):
    await console.play(f"{FANTASIA_TABLE}{REMINDING}dice> 1 1")
    await console.play("gm> /pedir ev gd9 si falla: pv -2 oculta:dificultad\nbea> /chequeo ev")
    shown = await console.play("clock> 25h")
    assert ("(en @ana)" in shown, "(en @gm)" in shown, "(en @bea)" in shown) == (True, True, False)


async def test_a_tie_is_the_gms_to_be_reminded_of(console):
    await console.play(f"{FANTASIA_TABLE}{REMINDING}dice> 3 3 3 3")
    assert "Empate" in await console.play("ana> /opuesto vit+1 contra:Edgar\nbea> [Tirar]")
    shown = await console.play("clock> 5d")
    assert shown.count("⏰") == 1
    assert "(en @gm)" in shown


async def test_with_direct_messages_off_only_what_is_public_gets_a_ping(console):
    await console.play(f"{D6_TABLE}{REMINDING}ana> /datos mensajes directos:no\ndice> 5 4 3")
    told = await console.play("gm> /ajustar cordura -2 a:Bruno secreto:sí")
    assert "apagó mis mensajes directos" in told
    assert "(en @ana)" not in told
    await console.play("gm> /horror considerable a:Bruno secreto:sí")
    assert await console.play("clock> 25h") == ""

    await console.play("gm> /pedir men dif 6 a:Bruno")
    shown = await console.play("clock> 25h")
    assert "Hay algo pendiente aquí desde hace tiempo: míralo en `/pendientes`.\n@ana" in shown
    assert "(en @ana)" not in shown


async def test_a_reminder_adds_nobody_to_a_private_thread(console):
    thread = "general/private:sótano"
    await console.play(f"{FANTASIA_TABLE}{REMINDING}channel> {thread}\ngm> @Cubilete\nbea> hola")
    console.discord.close_direct_messages("ana")
    console.discord.close_direct_messages("bea")
    await console.play("gm> /escena orden libre")
    shown = await console.play("clock> 25h")
    assert shown.count("⏰") == 1
    assert "@bea" in shown
    assert "ana" not in console.discord.thread_members(thread)


async def test_erasure_removes_the_times_of_posts_and_reminders_and_the_preference(console):
    await console.play(f"{ORDER}{REMINDING}ana> uno\nbea> dos\nclock> 25h\nana> /datos mensajes no")
    [table] = await stored_tables(console.database)
    [posts] = table.posts.values()
    assert (len(posts), len(table.reminded)) == (2, 1)
    assert len((await all_rows(console.database))["quiet_users"]) == 1

    await console.play("ana> /datos borrar\nana> [Borrar mis datos]")
    [table] = await stored_tables(console.database)
    [posts] = table.posts.values()
    assert ([table.characters[id_].name for id_ in posts], table.reminded) == (["Edgar"], {})
    assert (await all_rows(console.database))["quiet_users"] == []


# Absences


async def test_an_absence_skips_its_turns_gets_no_reminder_and_ends_by_itself(console):
    await console.play(f"{ORDER}{REMINDING}gm> /pedir men gd9 a:Zeldarina")
    assert "**Edgar**" in await console.play("ana> /ficha editar ausente 3 días")
    assert "**Edgar** · ronda 2" in await console.play("bea> sigo")
    assert "@ana" not in await console.play("clock> 71h")
    assert "ausente" in await console.play("gm> /escena orden")
    assert "(en @ana)" in await console.play("clock> 2h")
    assert "**Zeldarina** · ronda 3" in await console.play("bea> sigo")


@pytest.mark.parametrize("span", ["2d", "2 d", "un par de días"])
async def test_an_absence_may_be_said_in_short(console, span):
    await console.play(f"{FANTASIA_TABLE}ana> /ficha editar ausente {span}\nclock> 47h")
    assert "ausente" in await console.play("ana> /ficha ver")
    assert "ausente" not in await console.play("clock> 2h\nana> /ficha ver")


async def test_an_undo_does_not_bring_back_an_absence_that_has_ended(console):
    away = "ana> /ficha editar ausente 2 h\nclock> 3h\n"
    await console.play(f"{FANTASIA_TABLE}gm> /ajustar pv -3 a:Zeldarina\n{away}{away}")
    assert "deshizo" in await console.play("gm> /deshacer ajustar")
    assert "ausente" not in await console.play("gm> /mesa ver")


@pytest.mark.parametrize(
    ("typed_at", "ends_at"),
    [("01T12", "05T08"), ("05T12", "12T08"), ("05T02", "05T08")],
    ids=["on a Thursday", "on a Monday", "on Sunday night in America"],
)
def test_until_monday_is_until_the_next_one_has_begun_everywhere(typed_at, ends_at):
    def seconds(when):
        return int(datetime.fromisoformat(f"2026-01-{when}").replace(tzinfo=UTC).timestamp())

    monday = Term("absence", "weekday", {"weekday": "lunes"})
    assert end_of(monday, seconds(typed_at)) == seconds(ends_at)


@pytest.mark.parametrize(
    ("line", "ends_at"),
    [
        ("hasta el 15 de enero", "2026-01-15"),
        ("hasta el 5/2", "2026-02-05"),
        ("hasta el 20", "2026-01-20"),
        # It is still the 31st in America.
        ("hasta pasado mañana", "2026-01-02"),
    ],
)
async def test_an_absence_ends_on_a_date(console, line, ends_at):
    seconds = int(datetime.fromisoformat(f"{ends_at}T08:00Z").timestamp())
    shown = await console.play(f"{FANTASIA_TABLE}ana> /ficha editar ausente {line}")
    assert f"<t:{seconds}:f>" in shown


async def test_a_day_that_does_not_exist_is_refused_and_glued_days_are_no_dice(console):
    await console.play(ORDER)
    for day in ("31 de febrero", "1/15"):
        assert "⚠️" in await console.play(f"ana> /ficha editar ausente hasta el {day}")
    await console.play("ana> /ficha editar ausente 3dias")
    assert await console.play("clock> 71h") == ""
    assert "**Zeldarina**" in await console.play("clock> 2h")
