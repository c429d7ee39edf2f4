"""`/datos`."""

import asyncio
import itertools

from bot.features.data.privacy.cards import (
    Erase,
    Question,
    direct_messages_card,
    entry_record,
    quiet_record,
    seat_line,
    seat_record,
    summary_card,
)
from bot.features.reference.help.cards import privacy_line
from bot.features.reference.help.cog import privacy_url
from bot.features.story.pending.cards import SetDirectMessages
from bot.gateway.asking import store_of
from bot.gateway.attachments import fit_to_upload, zipped
from bot.gateway.declaring import paged_command
from bot.gateway.errors import note_in_steps
from bot.gateway.limits import heavy, limits_of
from bot.gateway.registry import command, on_press
from bot.gateway.sending import Interaction, end_trial, reply, update_message
from bot.gateway.taps import ignore_double_tap
from bot.store import journal, personal, pictures, preferences
from bot.store.journal import Search
from bot.ui.card import Card, File
from bot.ui.words import say, say_plain
from mechanics.refusal import Refusal

_FILE = "mis-datos"
_MAX_UNPACKED = 100 << 20
# The rest is for the headers of a zip.
_ZIP_FILL = 0.9


@paged_command("datos ver", code="data", anywhere=True)
async def load_summary(interaction: Interaction) -> Card:
    database = store_of(interaction).database
    return summary_card(
        [
            seat_line(ctx, await journal.count_entries(database, ctx.table.id, ctx.actor.id))
            async for ctx in personal.seats(store_of(interaction), interaction.user.id)
        ],
        privacy_line(privacy_url(interaction)),
        await _is_quiet(interaction),
    )


async def _is_quiet(interaction: Interaction) -> bool:
    return await preferences.is_quiet(store_of(interaction).database, interaction.user.id)


@command("datos mensajes", anywhere=True)
async def set_direct_messages(interaction: Interaction, directos: bool | None = None) -> Card:
    if directos is None:
        return direct_messages_card(not await _is_quiet(interaction))
    return await switch_direct_messages(interaction, SetDirectMessages(directos))


@on_press(SetDirectMessages)
async def switch_direct_messages(interaction: Interaction, press: SetDirectMessages) -> Card:
    end_trial(interaction)
    database = store_of(interaction).database
    await preferences.set_quiet(database, interaction.user.id, not press.is_on)
    return direct_messages_card(press.is_on)


@command("datos exportar", anywhere=True)
@heavy
async def export_data(interaction: Interaction) -> None:
    """Answer with a JSON list of all that the tables keep of the user, and then their pictures."""
    database = store_of(interaction).database
    too_large = Refusal("data-no-room", megabytes=interaction.filesize_limit >> 20)
    content = bytearray()
    if await _is_quiet(interaction):
        content += f",\n{quiet_record(interaction.user.id)}".encode()
    async for ctx in personal.seats(store_of(interaction), interaction.user.id):
        content += f",\n{seat_record(ctx)}".encode()
        search = Search(
            ctx.table.id, member_id=ctx.actor.id, with_amendments=True, oldest_first=True
        )
        async for entry, story in journal.read(database, search):
            if record := entry_record(ctx, entry, story):
                content += f",\n{record}".encode()
            if len(content) > _MAX_UNPACKED:
                raise too_large
    if not content:
        await reply(interaction, Card([say("data-none")]), private=True)
        return
    file = File(f"{_FILE}.json", b"[%b\n]\n" % bytes(content[1:]))
    file = await fit_to_upload(interaction, file, too_large)
    await reply(interaction, Card([say("data-exported")], files=[file]), private=True)
    await _send_pictures(interaction)


async def _send_pictures(interaction: Interaction) -> None:
    """Answer with the user's portraits and the pictures of their notes, in zips that each fit."""
    store, numbers = store_of(interaction), itertools.count(1)
    held: list[File] = []

    async def send_held() -> None:
        name = f"{say_plain('data-pictures.file')}-{next(numbers)}.zip"
        archive = await asyncio.to_thread(zipped, name, held)
        await reply(interaction, Card([say("data-pictures")], files=[archive]), private=True)
        held.clear()

    async for ctx in personal.seats(store, interaction.user.id):
        async for content in pictures.load_wanted(store.database, ctx.table, ctx.actor.id):
            size = len(content) + sum(len(each.content) for each in held)
            if held and size > interaction.filesize_limit * _ZIP_FILL:
                await send_held()
            held.append(File(f"{say_plain('picture-file')}-{len(held) + 1}.webp", content))
    if held:
        await send_held()


@command("datos borrar", anywhere=True)
async def ask_before_erasing(interaction: Interaction) -> Card:
    question = Question(await _is_quiet(interaction))
    async for ctx in personal.seats(store_of(interaction), interaction.user.id):
        question.add(ctx)
    return question.card()


@on_press(Erase)
async def erase(interaction: Interaction, press: Erase) -> None:
    ignore_double_tap(interaction)
    if not press.is_confirmed:
        await update_message(interaction, Card([say("erase-cancelled")]))
        return
    # A long journal takes a minute, and meanwhile the buttons must not invite another tap.
    await update_message(interaction, Card([say("erasing")]))
    async with limits_of(interaction).heavy(interaction):
        note_in_steps(interaction)
        count = await personal.erase(store_of(interaction), interaction.user.id)
        was_quiet = await _is_quiet(interaction)
        await preferences.set_quiet(store_of(interaction).database, interaction.user.id, False)
    if count:
        answer = say("erased", count=count)
    else:
        answer = say("erased-quiet" if was_quiet else "data-none")
    await update_message(interaction, Card([answer]))
