"""`/corregir`."""

from functools import partial

from bot.core.context import Context
from bot.core.journal import Entry, Story
from bot.features.corrections import play as corrections
from bot.features.undo.cog import offer, rewind
from bot.gateway import journal
from bot.gateway.asking import look
from bot.gateway.registry import command
from bot.gateway.sending import Interaction
from bot.gateway.showing import show


def _is_correctable(entry: Entry, story: Story) -> bool:
    action = story.action(entry.id)
    return entry is action.entry and not action.is_undone and action.event.can_run_again()


@command("corregir", suggest={"accion": partial(offer, _is_correctable)})
async def corregir(interaction: Interaction, cambio: str, accion: str | None = None) -> None:
    ctx = await look(interaction)
    if ctx.is_gm or accion:
        entry_id = await journal.pick(interaction, ctx, _is_correctable, accion)
    else:
        entry_id = corrections.own_last_roll(ctx)
    await correct_by(interaction, ctx, entry_id, cambio)


async def correct_by(interaction: Interaction, here: Context, entry_id: int, text: str) -> None:
    await show(
        interaction,
        await rewind(interaction, here, entry_id, lambda ctx: corrections.correct(ctx, text)),
    )
