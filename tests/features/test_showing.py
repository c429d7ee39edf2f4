import asyncio
import csv
import io
from functools import partial

import pytest

from bot.features.combat.fights import passing
from bot.features.combat.fights import play as fights
from bot.features.resources.effects.proposals import apply_pending
from bot.store.batch import Job, Origin
from bot.ui.presses import read_press
from tests.properties.playing import controls
from tests.samples import D6_TABLE, FANTASIA_TABLE


async def test_only_those_who_owe_a_roll_are_notified_and_only_once(console):
    await console.play(FANTASIA_TABLE + "gm> /pedir men # @everyone <@1> a:Zeldarina, Edgar")
    assert console.discord.posts()[-1].pings == ["ana", "bea"]
    await console.play("dice> 1 1\nbea> [Tirar]")
    sent = [request.json for request in console.discord.requests if request.json]
    allowed = [(each.get("data") or each).get("allowed_mentions") for each in sent[-1:]]
    assert allowed == [{"parse": []}]


async def test_buttons_work_a_month_later(console):
    await console.play(FANTASIA_TABLE + "dice> 1 1\nana> /chequeo agi secreta:sí\nrestart>")
    await console.discord.wait(30 * 24 * 3600)
    assert "🍀 6" in await console.play("ana> [Abrir]\ndice> 6\nana> [Añadir un dado]")


@pytest.mark.parametrize("label", ["Aplicar", "Siguiente"])
async def test_two_taps_at_once_count_once(console, label):
    await console.play(D6_TABLE + "dice> 6 1 1\ngm> /combate iniciar\nana> /atacar ligera a Elena")
    [button] = [control for _, control in controls(console, "gm") if control["label"] == label]
    press, gm = read_press(button["custom_id"]), console.discord.member("gm")
    if label == "Aplicar":
        use_case, entry = partial(apply_pending, revision=press.revision), press.entry
    else:
        moment = fights.Moment(press.fight, press.round, press.turn)
        use_case, entry = partial(passing.advance, moment=moment), press.fight
    origin = Origin(gm.guild.id, console.discord.channel("general").id, None, gm.id, "gm", at=0)

    taps = [console.store.submit(Job(origin, use_case, key, entry)) for key in (1, 2)]
    first, second = await asyncio.gather(*taps, return_exceptions=True)

    assert first.entry.changes
    assert second.reason == {"Aplicar": "already-applied", "Siguiente": "turn-moved"}[label]


async def test_the_history_is_paged_and_filtered(console):
    await console.play(FANTASIA_TABLE)
    for number in range(1, 10):
        await console.play(f"dice> 1\nana> /tirar 1d20 # n{number}")
        await console.play("gm> /sesion nueva" * (number == 4))

    def numbers(shown):
        return [
            line.partition("«n")[2][0] for line in shown.split("\n{")[0].split("\n") if "«n" in line
        ]

    assert numbers(await console.play("bea> /historial personaje:zel")) == [*"9876543"]
    assert numbers(await console.play("bea> [Antes]")) == [*"21"]
    assert numbers(await console.play("bea> /historial sesion:1")) == [*"4321"]
    assert numbers(await console.play("bea> /historial personaje:Edgar")) == []


async def test_the_csv_opens_in_a_spanish_excel_and_holds_no_formula(console):
    await console.play(
        "gm> /mesa crear d6 nombre:../Año: 1/2\ndice> 1\nana> /ficha crear «=SUMA(A1;B1)» fis-1"
    )
    await console.play('dice> 1\nana> /tirar fis -5 dif 2 # a;b "c"\ngm> /historial\ngm> [CSV]')
    [file] = console.discord.posts()[-1].files

    assert (file.name, file.data[:3]) == ("historial-ano-1-2.csv", b"\xef\xbb\xbf")
    *_, last = csv.reader(io.StringIO(file.data.decode("utf-8-sig"), newline=""), delimiter=";")
    assert last[2:8] == ["ana", "'=SUMA(A1;B1)", "-5", "2", "no", "no"]
    assert '«a;b "c"»' in last[8]


@pytest.mark.parametrize("separator", ";,\t")
async def test_no_cell_is_a_formula_under_any_separator(console, separator):
    await console.play(D6_TABLE + """dice> 1\nana> /tirar men # hola,=1+1,x;@y,"+2", -z""")
    await console.play("gm> /historial\ngm> [CSV]")
    text = console.discord.posts()[-1].files[0].data.decode("utf-8-sig")
    cells = [cell for row in csv.reader(text.splitlines(), delimiter=separator) for cell in row]
    assert any("=1+1" in cell for cell in cells)
    assert [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@"))] == []
