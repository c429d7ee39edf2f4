"""Adding a chart to a card."""

from dataclasses import replace

from bot.gateway.sending import Interaction
from bot.ui.card import Card, File
from bot.ui.charts import Chart
from bot.workers import PAINTER


async def with_chart(interaction: Interaction, card: Card, chart: Chart, name: str) -> Card:
    """Return the card with a chart attached, which is drawn away from the event loop."""
    picture = await PAINTER.run(interaction.user.id, chart.png)
    return replace(card, files=[File(f"{name}.png", picture)])
