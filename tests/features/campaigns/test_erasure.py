import json
import zipfile
from dataclasses import fields, is_dataclass
from io import BytesIO
from typing import get_args, get_type_hints

import discord
import pytest

from bot.core.erasure import BLANKED
from bot.core.events import Event
from bot.core.journal import Location
from bot.core.table import Character, Table
from bot.features.amendments.undo import play as undo
from bot.features.characters.sheets import commands as sheets
from bot.gateway.tree import import_features
from bot.store import personal
from bot.store.batch import Job
from tests.features.campaigns.files import exported, imported
from tests.samples import D6_TABLE, EDGAR, FANTASIA_TABLE, ZELDARINA
from tests.store.audit import all_rows, journal_of
from tests.store.jobs import HERE, at, check, founding

# Texts that outlive whoever typed them, because the others' campaign is made of them.
KEPT = {
    # Names of the table, of characters and of what they have.
    *("Table.name", "Founded.name", "Renamed.name", "Character.name", "Who.name"),
    *("Gear.name", "Trait.name", "Spell.name", "Means.name", "D6Sheet.items"),
    *("BaseSheet.conditions", "State.name", "Item.name", "Use.name", "Restock.name", "Stock.name"),
    *("BaseSheet.affinities", "Affinity.name", "Thing.element", "Thing.ammo", "Harm.element"),
    *(
        "Effect.gains",
        "Effect.lifts",
        "AppliedEffect.lifted",
        "AppliedEffect.barred",
        "Tick.state",
        "Given.thing",
        "Trap.halves",
    ),
    *("Thing.weak", "Thing.resists", "Thing.immune", "Thing.against", "State.turn_dice"),
    *("Adjusted.element", "BaseAttack.element", "Madness.note", "Attack.hold", "Attack.style"),
    *("D6Rules.techniques", "D6Sheet.personal_technique"),
    # The library, and what was copied from it.
    *("Table.library", "Definition.name", "Definition.wording", "Price.money", "Traded.thing"),
    *("Bookmark.cover", "Bookmark.scene", "SceneOpened.name", "Table.steps_done"),
    *("Deal.thing", "Find.source", "Find.built"),
    *("Definition.content", "Definition.links", "Definition.built"),
    *("HouseFeat.name", "HouseFeat.modifiers", "Madness.options", "Horrified.name", "Find.name"),
    *("Draw.table", "TableRolled.wording", "TableRolled.missing", "Undefined.named_by"),
    # A table's own rules, and what was copied from them.
    *("Named.name", "Named.short", "ValueRule.formula", "PoolRule.formula", "RoleRule.name"),
    *("DifficultyRule.name", "DifficultyRule.formula", "RollRule.name", "RollRule.formula"),
    *("OutcomeRule.low", "OutcomeRule.high", "OutcomeRule.label", "OutcomeRule.roll"),
    *("ModifierRule.formula", "InitiativeRule.formula", "Intent.grade", "Result.label"),
    *("OwnAttack.scores", "OwnAttack.mode", "OwnAttack.grade"),
    *("OwnRoll.name", "OwnRoll.grade", "OwnRoll.scores"),
    *("OwnSheet.things", "Gear.damage", "Gear.modifiers", "Gear.scores"),
    # Codes of the rules, or keys made from those names.
    *("Table.owed_since", "Table.reminded", "Table.voices"),
    *("BaseSheet.pools", "Boost.reserve", "FantasiaSheet.growth", "Gain.reserve"),
    *("Gauge.reserve", "Refund.reserve", "Shift.reserve", "TimePassed.restored"),
    *("BaseSheet.scores", "BaseSheet.fixed", "D6Sheet.bought", "D6Sheet.gear", "Trait.modifiers"),
    *("D6Sheet.madnesses", "D6Sheet.owed_madness", "Feat.choice", "Feat.attribute"),
    *("FantasiaSheet.traits", "FantasiaSheet.in_hand", "FantasiaSheet.spells"),
    *("Modifier.source", "D6Test.scores", "Check.score", "Improved.upgrade", "Attacked.defence"),
    "Armour.score",
    *("Character.marks", "Mark.what", "Change.key", "Means.sort", "Means.details"),
    *("Attacked.foils", "Intent.game", "Intent.mode", "Intent.scores", "FantasiaAttack.slot"),
    *(
        "State.modifiers",
        "State.each_turn",
        "Item.modifiers",
        "D6Attack.against",
        "Character.secret_things",
    ),
}
# A member's row and their `Secrecy.OWN` entries are deleted whole.
DELETED = {"Member.name", "Member.macros", "MacroSet.name", "MacroSet.was"}
DELETED |= {"Macro.grammar", "SavedTerm.slot", "SavedTerm.code", "SavedTerm.values"}


def parts(hint):
    yield hint
    for argument in get_args(hint):
        yield from parts(argument)


def text_fields(kinds):
    """`Class.field` for each text in or within these classes, by the class that declares it."""
    found, seen, kinds = set(), set(), list(kinds)
    while kinds:
        if (kind := kinds.pop()) in seen:
            continue
        seen.add(kind)
        hints = get_type_hints(kind)
        # Another test may have declared a game of its own.
        kinds += [sub for sub in kind.__subclasses__() if not sub.__module__.startswith("tests.")]
        for name in [field.name for field in fields(kind) if field.name != "kind"]:
            kinds += filter(is_dataclass, parts(hints[name]))
            if str in parts(hints[name]):
                owner = next(c for c in kind.__mro__ if name in vars(c).get("__annotations__", ()))
                found.add(f"{owner.__name__}.{name}")
    return found


def blanked(texts):
    return {each for each in texts if each.partition(".")[2] in BLANKED}


def test_every_stored_text_is_blanked_deleted_or_listed_as_kept():
    import_features()
    texts = text_fields([Table, *Event.KINDS.values()])
    assert texts - blanked(texts) == KEPT | DELETED, "see BLANKED in bot/core/erasure.py"
    # The eraser does not look inside sheets, where the dice of an effect take no labels.
    on_sheets = blanked(text_fields([Character])) - {"Sum.notation", "Outcome.tokens"}
    assert on_sheets == {
        *("Character.notes", "Character.portrait", "Character.nickname", "Character.age"),
        *("Character.appearance", "Character.backstory"),
    }


def erasing(name):
    return f"{name}> /datos borrar\n{name}> [Borrar mis datos]"


def on_disk(folder):
    return b"".join(path.read_bytes() for path in folder.glob("console.db*"))


async def test_nothing_that_they_wrote_is_left_on_disk_wherever_it_was_copied(console, tmp_path):
    await console.play(
        f"""{FANTASIA_TABLE}
ana> /ficha editar notas: zzviejas
ana> /ficha editar retrato: https://example.org/zzfoto.png # zzmotivo
gm> /ficha editar agi=2 # del gm personaje:Zeldarina
ana> /ficha editar notas: zznuevas
bea> /ficha editar notas: de bea
ana> /macro guardar zzmacro tirada:agi # zzdentro
dice> 1 2 3 4 5 6 1 2 3 4 5 6 1 2
ana> /chequeo zzmacro
ana> /chequeo zzsalto el foso agi gd9
bea> [Repetir]
gm> /corregir dif 7 accion:zeldarina
ana> /tirar 2d6 [zzfuego] + 1
bea> [Repetir]
ana> /ajustar pv -2 zztropiezo
gm> /corregir -3
ana> /opuesto fue # zzpulso contra:Edgar su_tirada:vit zzaguanta
bea> [Tirar]
ana> /ficha ver"""
    )
    user_id = console.discord.member("ana").id
    assert b"zzviejas" in on_disk(tmp_path)

    await console.play(erasing("ana"))

    rows = await all_rows(console.database)
    assert "zz" not in str(rows)
    for text in ("zzviejas", "zzfoto", "zzmacro", "zzsalto", "zzfuego", "zzpulso", str(user_id)):
        assert text.encode() not in on_disk(tmp_path)
    assert "del gm" in str(rows["entries"])
    assert "de bea" in str(rows["characters"])
    others = {json.loads(row.data)["id"] for row in rows["members"]}
    for row in rows["entries"]:
        assert (row.interaction_id is not None) == (row.actor in others)
        assert row.actor in others or row.message_id is row.channel_id is None


async def test_a_gms_notes_go_but_the_same_words_of_another_stay_and_requests_work(console):
    await console.play(
        f"""{D6_TABLE}
gm> /mesa director bea
gm> /mesa ajustes tecnicas +Alquimia
ana> /ficha editar alquimia=2 notas: cobarde
gm> /pnj crear Sectario x2 def5 pv8 toma 3 # cobarde
dice> 1
ana> /tirar men # huele raro
gm> /pedir huele raro men + alquimia +1 dif 7 a:Bruno
{erasing("gm")}"""
    )
    assert "cobarde" in await console.play("ana> /ficha ver\nana> [Notas]")
    assert "cobarde" not in await console.play("bea> /ficha ver Sectario 2")
    answered = await console.play("dice> 3\nana> [Tirar]")
    assert "Bruno: **7** · ✅ Éxito\n-# 🎲 3 · MEN +1 · Alquimia +2 · mod. +1" in answered
    history = (await console.play("ana> /historial")).splitlines()
    assert len([line for line in history[:-2] if "huele raro" in line]) == 1
    assert "deshizo" in await console.play("bea> /deshacer sectario")


async def two_players(store):
    await store.submit(founding())
    await store.submit(Job(at(user=2), lambda ctx: sheets.create(ctx, f"{ZELDARINA} # zzuna")))
    await store.submit(Job(at(user=3), lambda ctx: sheets.create(ctx, EDGAR)))
    await store.submit(Job(at(user=2), lambda ctx: sheets.edit(ctx, "agi=2 notas: zzdos", None)))
    return await store.submit(check("agi # zztres", at(user=2), key=7))


async def test_no_process_serves_them_again_and_undo_and_export_still_work(store, twin):
    rolled = await two_players(store)
    store.locate((rolled.entry.id, "location"), Location(1, 99))
    await twin.submit(Job(HERE))

    assert await personal.erase(store, 2) == 1

    ctx = await twin.submit(Job(HERE))
    assert (ctx.table.members.keys(), ctx.table.all_characters[0].notes) == ({1, 3}, "")
    await imported(store.database, await exported(store.database, ctx), at(channel=2))
    for entry, story in reversed(await journal_of(store.database, ctx.table)):
        if undo.can_be_undone(entry, story):
            ctx = await store.submit(Job(HERE, undo.undo, entry_id=entry.id, rewinds=True))
    assert ctx.table.characters == {}
    rows = await all_rows(store.database)
    assert "zz" not in str(rows)
    assert {row.message_id for row in rows["entries"]} == {None}


async def test_an_erasure_that_was_cut_short_is_finished_by_the_next(store, monkeypatch):
    await two_players(store)
    monkeypatch.setattr(personal, "_ENTRIES_AT_ONCE", 1)

    async def die():
        raise ConnectionError

    with monkeypatch.context() as dying:
        dying.setattr(personal.unplaced, "give_way", die)
        with pytest.raises(ConnectionError):
            await personal.erase(store, 2)

    assert await personal.erase(store, 2) == 1
    assert "zz" not in str(await all_rows(store.database))


async def test_a_table_that_nobody_else_played_at_goes_whole(store, twin):
    await store.submit(founding())
    await twin.submit(check())
    await personal.erase(store, 1)
    assert not any((await all_rows(store.database)).values())
    with pytest.raises(Exception, match="no-table"):
        await twin.submit(check())


async def test_their_file_has_no_secret_and_is_zipped_if_it_must(console, tmp_path, monkeypatch):
    await console.play(
        f"""{FANTASIA_TABLE}
gm> /pnj crear Traidor de9 pv14
dice> 1 1 6 6 5 4 3 3
gm> /chequeo esp # la maldición secreta:sí como:Zeldarina
bea> /chequeo men # lo de Edgar
gm> /pedir men gd 23 oculta:resultado a:Zeldarina
ana> [Tirar]
gm> /pedir agi gd 27 oculta:dificultad a:Zeldarina
ana> [Tirar]
ana> /datos exportar"""
    )
    content = (tmp_path / "files" / "mis-datos.json").read_bytes()
    seat, *actions = json.loads(content)
    assert [sheet["nombre"] for sheet in seat["fichas"]] == ["Zeldarina"]
    told = "\n".join(action["texto"] for action in actions)
    assert "Zeldarina tiró a ciegas" in told
    assert "Resultado · 7 · dificultad oculta" in told
    for secret in ("Traidor", "maldición", "Edgar", "23", "27", "5 + 4", "Fallo"):
        assert secret not in told

    monkeypatch.setattr(
        discord.Interaction, "filesize_limit", property(lambda _: 1500, lambda *_: 0)
    )
    await console.play("ana> /datos exportar")
    archive = zipfile.ZipFile(BytesIO((tmp_path / "files" / "mis-datos.zip").read_bytes()))
    assert archive.read("mis-datos.json") == content
