"""«Revelar»."""

from bot.features.secrets import play as secrets
from bot.gateway.registry import on
from bot.gateway.sending import Interaction
from bot.gateway.showing import amend
from bot.ui.actions import Reveal


@on(Reveal)
async def reveal(interaction: Interaction, press: Reveal) -> None:
    await amend(interaction, secrets.reveal, press.entry)
