"""`/estadisticas`."""

from discord.app_commands import Range

from bot.core import names
from bot.core.context import Context
from bot.core.table import Member
from bot.features.story.statistics.cards import ShareStatistics, face_chart, statistics_card
from bot.features.story.statistics.play import Statistics, can_be_shared
from bot.gateway import suggestions
from bot.gateway.asking import load_context, store_of
from bot.gateway.charts import with_chart
from bot.gateway.limits import heavy
from bot.gateway.registry import command, on_press
from bot.gateway.sending import Interaction, reply
from bot.gateway.taps import ignore_double_tap
from bot.store import journal
from bot.ui.card import Card
from mechanics.refusal import Refusal


@command("estadisticas", suggest={"personaje": suggestions.suggest_anyone})
@heavy
async def show_statistics(
    interaction: Interaction,
    personaje: str | None = None,
    sesion: Range[int, 1, 999_999] | None = None,
    caras: Range[int, 2, 10_000] | None = None,
) -> Card:
    ctx = await load_context(interaction)
    character = names.find(ctx, personaje, retired=True).id if personaje else 0
    asked = ShareStatistics(character, sesion or 0, caras or 0)
    return await _load_card(interaction, ctx, asked, ctx.actor)


@on_press(ShareStatistics)
@heavy
async def share_statistics(interaction: Interaction, press: ShareStatistics) -> None:
    ignore_double_tap(interaction)
    ctx = await load_context(interaction)
    if not can_be_shared(ctx.table, press.character):
        raise Refusal("button-gone")
    await reply(interaction, await _load_card(interaction, ctx, press, None), private=False)


async def _load_card(
    interaction: Interaction, ctx: Context, asked: ShareStatistics, viewer: Member | None
) -> Card:
    found = Statistics(ctx.table, viewer, asked.character)
    database = store_of(interaction).database
    async for facts, times in journal.count_facts(database, ctx.table.id, asked.session):
        found.add(facts, times)

    sides = asked.sides or next(iter(found.dice_by_use()), None)
    card = statistics_card(found, asked, sides)
    chart = face_chart(found, sides)
    return await with_chart(interaction, card, chart, "caras") if chart else card
