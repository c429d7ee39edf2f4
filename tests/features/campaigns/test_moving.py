import gzip
import json
import re
import time

import pytest

from bot.core.stored import adapter
from bot.core.table import Table
from bot.features.amendments.undo import play as undo
from bot.features.data.campaigns import campaign_file
from bot.features.data.campaigns.packing import pack
from bot.gateway.tree import import_features
from bot.store import caps, importing, unplaced
from bot.store.batch import Job
from bot.store.faults import Outage
from bot.store.upgrades import FileUpgrade
from bot.ui.refusals import refusal_text
from mechanics.dice.limits import MAX_LENGTH
from mechanics.refusal import Refusal
from tests.features.campaigns.files import D6, FIXTURES, exported, imported, opened, sealed
from tests.samples import D6_TABLE, FANTASIA_TABLE
from tests.store.audit import all_rows, journal_of, stored_tables
from tests.store.jobs import HERE, at, founding, seat

ID = re.compile(r"(?<![0-9])[0-9]{6,16}(?![0-9])")


def assert_holds(new, old, ids):
    """All of `old` is in `new`, which may have more fields, with one new id for each old one."""
    if isinstance(old, dict):
        for name, value in old.items():
            if ID.search(name):
                name = list(new)[list(old).index(name)]
            assert_holds(new[name], value, ids)
    elif isinstance(old, list):
        for pair in zip(new, old, strict=True):
            assert_holds(*pair, ids)
    else:
        assert ID.sub("", str(new)) == ID.sub("", str(old))
        for fresh, stale in zip(ID.findall(str(new)), ID.findall(str(old)), strict=True):
            assert ids.setdefault(stale, fresh) == fresh != stale


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*.cubilete")), ids=lambda path: path.stem)
async def test_the_export_of_every_version_comes_in_whole_and_with_fresh_ids(store, path):
    head, table, cards = opened(path.read_bytes())
    import_features()
    upgrade = FileUpgrade(head["version"])
    table = upgrade.table(table)
    cards = [upgrade.card(c, adapter(Table).validate_python(table)) for c in cards]
    [gm] = [each for each in table["members"].values() if each["id"] == cards[0][0]["actor"]]

    ctx = await imported(store.database, path.read_bytes(), at(user=gm["user_id"]))

    stored = await store.submit(Job(at(user=gm["user_id"])))
    assert (stored.table, stored.table.last_rolls) == (ctx.table, ctx.table.last_rolls)
    _, again, (*same_cards, [arrival]) = opened(await exported(store.database, stored))
    assert arrival["kind"] == "arrived"
    times = [[entry.pop("at") for card in each for entry in card] for each in (cards, same_cards)]
    assert times[0] == times[1]
    ids, gm["name"] = {}, stored.actor.name
    assert_holds(same_cards, cards, ids)
    for part in ("characters", "members", "last_rolls"):
        # Rows come in any order.
        renamed = {ids.get(key, key): value for key, value in table.pop(part).items()}
        assert again[part].keys() == renamed.keys()
        for key, value in renamed.items():
            assert_holds(again[part][key], value, ids)
    assert_holds(again, table | {"sequence": table["sequence"] + 1}, ids)
    assert len(set(ids.values())) == len(ids)


async def test_an_imported_campaign_can_be_undone_to_its_beginning(store):
    table = (await imported(store.database, D6)).table
    while standing := [
        e for e, s in await journal_of(store.database, table) if undo.can_be_undone(e, s)
    ]:
        job = Job(HERE, undo.undo, entry_id=standing[-1].id, rewinds=True)
        table = (await store.submit(job)).table

    assert (table.name, table.characters, table.fights) == ("La casa", {}, {})
    assert (table.channels, len(table.gms)) == ((HERE.channel_id,), 1)


async def test_a_copy_owes_the_same_madness_and_lists_the_same_history(console):
    await console.play(f"{D6_TABLE}\ndice> 5 4 3\ngm> /horror considerable\ngm> /mesa exportar")
    asking = "ana> /pendientes\nana> /historial Bruno"
    original = await console.play(asking)
    await console.play("channel> otro\ngm> /mesa importar la-casa.cubilete")

    # Its messages are left behind, so there is none to link to.
    assert await console.play(asking) == original.replace(" · [ir](…)", "")
    rolled = await console.play("ana> {Locura}\ndice> 1\nana> [Tirar Locura]")
    assert "Locura" in rolled
    assert "Bruno" not in await console.play("ana> /pendientes")
    assert await console.play(f"channel> general\n{asking}") == original


async def test_the_file_has_no_macros_but_the_gms_and_is_never_answered_in_public(
    console, tmp_path
):
    await console.play(
        f"""{FANTASIA_TABLE}
ana> /macro guardar traicion tirada:agi gd9
gm> /macro guardar emboscada tirada:2d6
gm> /mesa exportar
channel> otro
gm> /mesa importar cristales-rotos.cubilete"""
    )
    text = gzip.decompress((tmp_path / "files" / "cristales-rotos.cubilete").read_bytes()).decode()
    assert (text.count("traicion"), text.count('"emboscada":')) == (0, 1)
    answers = [each.json for each in console.discord.requests if "callback" in each.path]
    assert [answer["data"]["flags"] for answer in answers[-2:]] == [64, 64]


def entry(cards, kind):
    return next(each for card in cards for each in card if each["kind"] == kind)


def bruno(table):
    return next(each for each in table["characters"].values() if each["name"] == "Bruno")


def crowd(table, cards):
    for id_ in range(10**9, 10**9 + 200):
        table["characters"][str(id_)] = bruno(table) | {"id": id_, "owner": None}


def plant(cards, key, before):
    entry(cards, "rolled")["changes"].append({"key": key, "before": before, "after": None})


def of_bruno(table, *path):
    return ["characters", str(bruno(table)["id"]), *path]


FORGERIES = {
    "hasta 40 caracteres": lambda table, _: bruno(table).update(name="B" * 41),
    "lleva una coma": lambda _, cards: entry(cards, "rolled")["event"]["who"].update(name="a,b"),
    "llamado Elena": lambda table, _: bruno(table).update(name="Elena"),
    "200": crowd,
    "de −999 a 999": lambda table, _: bruno(table)["sheet"]["scores"].update(fis=1000),
    "https": lambda table, _: bruno(table).update(portrait="javascript:x"),
    "«rules»": lambda table, _: table.pop("rules"),
    "«mood»": lambda _, cards: entry(cards, "rolled")["event"].update(mood=1),
    "tipo «danced»": lambda _, cards: entry(cards, "rolled").update(kind="danced"),
    "no encajan: no dice": lambda _, cards: entry(cards, "rolled")["event"]["roll"].update(
        faces=[]
    ),
    "no encajan: a seven": lambda _, c: entry(c, "rolled")["event"]["roll"].update(faces=[7]),
    "no encajan: only the GM could draw it": lambda _, cards: cards[0][0].update(secrecy="blind"),
    "no encajan: a card twice": lambda _, cards: cards.append(cards[-1]),
    "no encajan: a sequence twice": lambda _, cards: cards[-1][0].update(sequence=2),
    "no encajan: no founding": lambda _, cards: cards.pop(0),
    "no encajan: undoes nothing": lambda _, c: entry(c, "undone")["event"].update(target=10**9),
    "no encajan: a stranger's roll": lambda t, _: t.update(last_rolls={bruno(t)["id"]: 10**9}),
    "no encajan: undo takes a channel": lambda _, cards: plant(cards, ["channels"], [5]),
    "hasta 40 caracteres: by undo": lambda t, cards: plant(cards, of_bruno(t, "name"), "B" * 41),
    "de 1 a 6: by undo": lambda t, cards: plant(cards, of_bruno(t, "sheet", "health_die"), 9),
}


async def refusal_of(database, data):
    before = await all_rows(database)
    with pytest.raises(Refusal) as refused:
        await imported(database, data)
    assert await all_rows(database) == before
    return refusal_text(refused.value)


@pytest.mark.parametrize("any_url", ["sqlite"], indirect=True)
async def test_a_forged_file_is_refused_by_its_cause_and_leaves_nothing(store):
    for expected, forge in FORGERIES.items():
        head, table, cards = opened(D6)
        forge(table, cards)
        message = await refusal_of(store.database, sealed(head, table, cards))
        assert expected.partition(":")[0] in message, expected


async def test_a_file_that_is_not_as_it_was_exported_says_how(store):
    text, (head, table, cards) = gzip.decompress(D6), opened(D6)
    for data, expected in [
        (b"", "no es un archivo de campaña"),
        (text, "sin descomprimirlo"),
        (gzip.compress(b"[1]"), "no es un archivo de campaña"),
        (D6[:-40], "dañado o incompleto"),
        (D6[:-8] + bytes(8), "dañado o incompleto"),
        (gzip.compress(text.replace(b"Bruno", b"Bruna")), "se modificó"),
        (gzip.compress(b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n")), "se modificó"),
        (gzip.compress(text[: text.rindex(b"{")]), "se modificó"),
        (sealed(head | {"version": 99}, table, cards), "formato 99"),
        (
            gzip.compress(json.dumps(head).encode() + b"\n" + b" " * (33 << 20), 1),
            "32 MB por línea",
        ),
    ]:
        assert expected in await refusal_of(store.database, data)


async def test_size_limits_hold_both_ways(store, monkeypatch):
    ctx = await imported(store.database, D6, at(channel=2))
    with pytest.raises(Refusal, match="campaign-no-room"):
        await pack(store.database, ctx, 1000)
    head, table, cards = opened(D6)
    monkeypatch.setattr(campaign_file, "MAX_UNPACKED_MEGABYTES", 1)
    with pytest.raises(Refusal, match="campaign-unpacks"):
        campaign_file.Reader(sealed(head, table, cards * 40))


async def test_a_file_is_never_unpacked_in_the_process_that_answers(console, monkeypatch):
    monkeypatch.setattr(campaign_file, "gzip", None)
    shown = await console.play(f"gm> /mesa importar {FIXTURES / 'v1-una-noche.cubilete'}")
    assert "Una noche" in shown


async def test_with_no_room_for_its_scratch_file_an_import_changes_nothing(console, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", "/nowhere")
    line = f"gm> /mesa importar {FIXTURES / 'v1-una-noche.cubilete'}"
    assert "No cambió nada" in await console.play(line, errors_expected=True)


async def test_an_import_counts_against_the_caps_of_its_server_and_importer(store, monkeypatch):
    monkeypatch.setattr(caps, "TABLES_PER_FOUNDER", 1)
    monkeypatch.setattr(caps, "TABLES_PER_SERVER", 1)
    await imported(store.database, D6, at(channel=2, guild=2))
    assert "Ya creaste 1" in await refusal_of(store.database, D6)
    with pytest.raises(Refusal, match="server-tables-limit"):
        await imported(store.database, D6, at(channel=3, user=2, guild=2))


async def test_nothing_shows_until_the_end_when_the_channel_must_still_be_free(store, monkeypatch):
    finish = importing.place_table

    async def overtaken(*arguments):
        rows = await all_rows(store.database)
        assert rows["entries"]
        assert rows["members"] == rows["channels"] == await store.table_ids(HERE.guild_id) == []
        await store.submit(founding())
        await finish(*arguments)

    monkeypatch.setattr(importing, "place_table", overtaken)
    with pytest.raises(Refusal, match="channel-taken"):
        await imported(store.database, D6)
    assert len((await all_rows(store.database))["entries"]) == 1


async def test_what_a_dead_process_left_is_swept_once_it_cannot_be_in_use(store, monkeypatch):
    await seat(store, at(channel=2))
    before = await all_rows(store.database)

    async def die(*_):
        raise ConnectionError

    with monkeypatch.context() as dying:
        dying.setattr(importing, "place_table", die)
        dying.setattr(unplaced, "discard", die)
        with pytest.raises(Outage):
            await imported(store.database, D6)

    await unplaced.sweep(store.database)
    assert len(await stored_tables(store.database)) == 2
    later = time.time() + 15 * 60
    monkeypatch.setattr(time, "time", lambda: later)
    await unplaced.sweep(store.database)
    assert await all_rows(store.database) == before


async def test_an_imported_card_is_posted_when_somebody_answers_it(console):
    await console.play("gm> /mesa crear fantasia nombre:L\nana> /ficha crear Lia agi1")
    await console.play("bea> /ficha crear Borg fue1\ndice> 4 3 5 3\nana> /opuesto fue contra:Borg")
    await console.play("gm> /mesa exportar\nchannel> otro\ngm> /mesa importar archivo:l.cubilete")
    shown = await console.play("bea> /pendientes\nbea> {Pulso}\nbea> [Tirar]")
    assert shown.rpartition("───\n")[2].startswith("🏅 Gana **Borg**")


async def test_an_entry_whose_built_value_is_longer_than_any_line_moves_whole(console):
    states = ", ".join(f"estado {name} agi+1" for name in ("prisa", "furia", "calma", "vigor"))
    await console.play(
        f"{FANTASIA_TABLE}gm> /biblioteca guardar objeto Elixir efecto: pv +2, pm +1d, {states}"
    )
    await console.play("gm> /mesa exportar")
    await console.play("channel> otro\ngm> /mesa importar cristales-rotos.cubilete")
    original, copy = [
        each.library["objeto elixir"] for each in await stored_tables(console.database)
    ]
    assert len(original.built) > 2 * MAX_LENGTH
    assert copy == original


async def test_an_import_tells_the_table_nothing_of_how_many_secrets_it_has(console):
    await console.play("gm> /mesa crear d6 nombre:Faro")
    announcements = []
    for channel in ("antes", "despues"):
        await console.play("channel> general\ngm> /mesa exportar")
        shown = await console.play(f"channel> {channel}\ngm> /mesa importar faro.cubilete")
        announcements.append(shown[shown.index("📦 Llega") :])
        await console.play("channel> general\ndice> 3\ngm> /tirar 1d6 secreta:sí")
    assert announcements[0] == announcements[1]
