"""What becomes of a post when something is done in Discord itself, or its first try is refused."""

import gzip

import pytest
from sqlalchemy import event

from tests.features.test_voices import LONG, POSTS, VOICES, said


@pytest.fixture
async def table(console):
    await console.play(VOICES)
    return console


async def delete_in_discord(console, word, place="general", *, in_bulk=False):
    """Delete the last message that holds a word, as its author or a moderator may."""
    *_, post = [each for each in console.discord.history("gm", place) if word in each.text]
    backend, channel_id = console.discord.env.backend, console.discord.channel(place).id
    if in_bulk:
        backend.bulk_delete_messages(channel_id, [post.id])
    else:
        backend.delete_message(channel_id, post.id)
    await console.discord.env.settle()


@pytest.mark.parametrize("in_bulk", [False, True])
@pytest.mark.parametrize("line", ["Zeldarina: zzinsulto", "/decir zzinsulto"])
async def test_a_post_deleted_in_discord_leaves_the_history_and_exports(table, line, in_bulk):
    await table.play(f"ana> Zeldarina: zzsaludo\ndice> 3 4\nana> {line} [[agi gd9]]\nrestart>")
    await delete_in_discord(table, "zzinsulto", in_bulk=in_bulk)
    shown = await table.play("gm> /historial\nana> /datos exportar\ngm> /mesa exportar")
    [file] = table.discord.seen_by("gm")[-1].files
    for text in (shown, gzip.decompress(file.data).decode()):
        assert ("zzsaludo" in text, "zzinsulto" in text) == (True, False)
    assert said(table, "**8** contra GD 9")


async def test_deleting_one_part_deletes_the_post_and_the_gm_can_bring_it_back(table):
    await table.play(f"channel> general/hilo\nana> /decir {LONG}")
    await delete_in_discord(table, "palabra249", "general/hilo")
    assert said(table, "palabra", "general/hilo") == []
    await table.play("gm> /deshacer\ngm> [Deshacer]")
    parts = [text for author, text in said(table, "palabra", "general/hilo") if author]
    assert " ".join(parts) == LONG


async def test_deleting_a_message_that_could_not_be_replaced_withdraws_its_words(table):
    table.discord.fail_requests("POST", POSTS, status=400, code=50035)
    await table.play("ana> Zeldarina: zzperdón")
    await delete_in_discord(table, "zzperdón")
    assert "zzperdón" not in await table.play("gm> /historial")


async def test_the_parts_that_an_edit_drops_do_not_delete_the_post(table):
    await table.play(f"ana> /decir {LONG}\nana> <Editar: palabra249>\nana> (Texto: zzbreve)")
    assert "zzbreve" in await table.play("gm> /historial")


async def test_a_deletion_costs_no_query_in_a_server_with_no_posts(table):
    await table.play("ana> hola")
    statements = []
    for engine in (table.database.reader, table.database.writer):
        event.listen(engine.sync_engine, "before_cursor_execute", lambda *a: statements.append(a))
    await delete_in_discord(table, "hola")
    assert statements == []


async def test_the_fix_of_a_refused_roll_takes_the_place_of_its_message(table, tmp_path):
    (tmp_path / "mapa.txt").write_text("norte")
    await table.play(f"ana> Zeldarina: busco [[mne gd7]] adjunto:{tmp_path}/mapa.txt\nrestart>")
    await table.play("ana> [¿Por qué?]\ndice> 3 4\nana> [Es «men»]")
    public = [each for each in table.discord.history("gm", "general") if not each.only_for]
    [post] = [each for each in public if "busco" in each.text]
    assert (post.author, post.text, post.files[0].data) == ("Zeldarina", "busco ①", b"norte")
    assert said(table, "contra GD 7")
    assert said(table, "No tiré") == []


async def test_a_refused_message_is_rewritten_in_a_form_that_has_its_own_text(table):
    await table.play("ana> Zeldarina: busco\\ny rebusco [[mne gd7]]\nana> [¿Por qué?]\nrestart>")
    assert "busco\ny rebusco [[mne gd7]]" in await table.play("ana> [Volver al texto]")
    await table.play("dice> 3 4\nana> (Texto: Zeldarina: busco\\ny rebusco [[men gd7]])")
    assert [each for each in said(table, "busco") if each[0]] == [
        ("Zeldarina", "busco\ny rebusco ①")
    ]


async def test_the_fix_of_another_line_leaves_a_refused_message_alone(table):
    await table.play("ana> Zeldarina: busco [[mne gd7]]\nana> [¿Por qué?]")
    await table.play("ana> /decir miro [[mne gd8]]\ndice> 3 4\nana> [Es «men»]")
    assert said(table, "miro") == [("Zeldarina", "miro ①")]
    assert said(table, "busco") == [("ana", "Zeldarina: busco [[mne gd7]]")]


@pytest.mark.parametrize(("status", "code"), [(400, 10003), (401, 50027)])
async def test_a_webhook_that_was_moved_or_lost_its_token_is_looked_for_again(table, status, code):
    await table.play("channel> general/hilo\nana> Zeldarina: uno")
    table.discord.fail_requests("POST", POSTS, status=status, code=code)
    await table.play("ana> Zeldarina: dos")
    assert said(table, "dos", "general/hilo") == [("Zeldarina", "dos")]


async def test_a_post_is_edited_where_the_bot_may_not_read_the_history(table):
    table.discord.withhold("general", "read_message_history")
    await table.play("ana> Zeldarina: uno\nana> <Editar: uno>\nana> (Texto: otro)")
    assert said(table, "otro") == [("Zeldarina", "otro")]


async def test_words_that_look_like_the_line_of_a_reply_are_edited_away(table):
    await table.play("ana> Zeldarina: -# ↩️ zzinsulto\\nhola")
    await table.play("ana> <Editar: zzinsulto>\nana> (Texto: hola)")
    assert said(table, "hola") == [("Zeldarina", "hola")]


async def test_a_server_with_no_room_for_a_webhook_is_told_so(table):
    table.discord.fail_requests("POST", "/channels/*/webhooks", status=400, code=30058)
    assert "1000 webhooks" in await table.play("ana> /decir hola")


def files_of(console):
    posts = console.discord.history("gm", "general")
    return [
        (each.id, each.text, each.files[0].data) for each in posts if each.author and each.files
    ]


@pytest.fixture
async def with_file(table, tmp_path):
    (tmp_path / "mapa.txt").write_text("norte")
    await table.play(f"bea> hola\nana> Zeldarina: mira adjunto:{tmp_path}/mapa.txt responde:hola")
    return table


async def test_an_undo_and_an_edit_keep_the_files_of_a_post(with_file):
    table, before = with_file, files_of(with_file)
    [(message_id, text, _)] = before
    reply_line = text.partition("\n")[0]

    await table.play("gm> /deshacer\ngm> [Deshacer]")
    assert files_of(table) == [(message_id, f"{reply_line}\n-# (texto deshecho)", b"norte")]
    assert not any(author for author, _ in said(table, "mira"))
    await table.play("restart>\ngm> [Rehacer]")
    assert files_of(table) == before
    await table.play("ana> <Editar: mira>\nana> (Texto: zzbreve)")
    assert files_of(table) == [(message_id, f"{reply_line}\nzzbreve", b"norte")]


async def test_the_files_of_an_undone_post_can_still_be_deleted(with_file):
    await with_file.play("gm> /deshacer\ngm> [Deshacer]\nbea> <Borrar: texto deshecho>")
    assert len(files_of(with_file)) == 1
    await with_file.play("ana> <Borrar: texto deshecho>")
    assert files_of(with_file) == []
    await with_file.play("gm> [Rehacer]")
    assert ("Zeldarina", "mira") in said(with_file, "mira")


async def test_a_post_whose_webhook_is_gone_is_still_undone(table):
    await table.play("ana> Zeldarina: zzuno")
    table.discord.delete_webhooks()
    await table.play("restart>\ngm> /deshacer\ngm> [Deshacer]")
    assert not any(author for author, _ in said(table, "zzuno"))


async def test_a_card_deleted_in_discord_leaves_the_history_until_that_is_undone(table):
    await table.play("permissions> messages\nana> /decir zzsaludo\nana> /decir zzinsulto\nrestart>")
    await delete_in_discord(table, "zzinsulto")
    shown = await table.play("gm> /historial\nana> /datos exportar")
    assert ("zzsaludo" in shown, "zzinsulto" in shown) == (True, False)

    await table.play("gm> /deshacer\ngm> [Deshacer]")
    public = [each for each in table.discord.history("gm", "general") if not each.only_for]
    assert any("> zzinsulto" in each.text for each in public)


async def test_a_card_that_has_moved_is_deleted_only_where_it_is_now(table):
    await table.play("permissions> messages\ndice> 3 4\nana> /decir zzinsulto [[agi gd9]]")
    [first] = [each for each in table.discord.history("gm", "general") if "zzinsulto" in each.text]
    await table.play("gm> /corregir gd7")
    [moved] = [each for each in table.discord.history("gm", "general") if "zzinsulto" in each.text]
    assert moved.id != first.id

    channel_id = table.discord.channel("general").id
    for message, is_kept in ((first, True), (moved, False)):
        table.discord.env.backend.delete_message(channel_id, message.id)
        await table.discord.env.settle()
        assert ("zzinsulto" in await table.play("gm> /historial")) is is_kept


async def test_deleting_the_results_under_a_post_leaves_its_words(table):
    await table.play("dice> 3 4\nana> /decir zzsalto [[agi gd9]]")
    await delete_in_discord(table, "contra GD 9")
    assert "zzsalto" in await table.play("gm> /historial")


@pytest.mark.parametrize("permissions", ["webhooks", "messages"])
@pytest.mark.parametrize("lost", ["posting.show_speech", "posting.posts.save"])
async def test_a_kill_in_the_middle_of_a_speech_leaves_it_once(
    table, monkeypatch, permissions, lost
):
    async def die(*_):
        raise RuntimeError("killed")

    await table.play(f"permissions> {permissions}")
    with monkeypatch.context() as patch:
        patch.setattr(f"bot.features.story.telling.{lost}", die)
        await table.play("dice> 3 4\nana> /decir zzsalto [[agi gd9]]", errors_expected=True)
    await table.play("restart>\nrestart>")
    assert (len(said(table, "zzsalto")), len(said(table, "contra GD 9"))) == (1, 1)

    await delete_in_discord(table, "zzsalto")
    assert "zzsalto" not in await table.play("gm> /historial")
