"""`/datos`."""

from bot.features.data.privacy.cards import (
    Erase,
    Question,
    entry_record,
    seat_line,
    seat_record,
    summary_card,
)
from bot.features.reference.help.cards import privacy_line
from bot.features.reference.help.cog import privacy_url
from bot.gateway.asking import store_of
from bot.gateway.attachments import fit_to_upload
from bot.gateway.declaring import paged_command
from bot.gateway.errors import note_in_steps
from bot.gateway.limits import heavy, limits_of
from bot.gateway.registry import command, on_press
from bot.gateway.sending import Interaction, update_message
from bot.gateway.taps import ignore_double_tap
from bot.store import journal, personal
from bot.store.journal import Search
from bot.ui.card import Card, File
from bot.ui.words import say
from mechanics.refusal import Refusal

_FILE = "mis-datos"
_MAX_UNPACKED = 100 << 20


@paged_command("datos ver", code="data", anywhere=True)
async def load_summary(interaction: Interaction) -> Card:
    database = store_of(interaction).database
    return summary_card(
        [
            seat_line(ctx, await journal.count_entries(database, ctx.table.id, ctx.actor.id))
            async for ctx in personal.seats(store_of(interaction), interaction.user.id)
        ],
        privacy_line(privacy_url(interaction)),
    )


@command("datos exportar", anywhere=True)
@heavy
async def export_data(interaction: Interaction) -> Card:
    """Return a card whose file is a JSON list of all that the tables keep of the user."""
    database = store_of(interaction).database
    too_large = Refusal("data-no-room", megabytes=interaction.filesize_limit >> 20)
    content = bytearray()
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
        return Card([say("data-none")])
    file = File(f"{_FILE}.json", b"[%b\n]\n" % bytes(content[1:]))
    return Card([say("data-exported")], files=[await fit_to_upload(interaction, file, too_large)])


@command("datos borrar", anywhere=True)
async def ask_before_erasing(interaction: Interaction) -> Card:
    question = Question()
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
    await update_message(
        interaction, Card([say("erased", count=count) if count else say("data-none")])
    )
