"""`/ayuda`."""

from discord import AppInfo

from bot.cards.card import Card
from bot.cards.help import HelpTopic, help_card
from bot.cogs.asking import look_if_any
from bot.cogs.registry import chosen, command, on
from bot.cogs.sending import Interaction, reply, update


@command("ayuda", anywhere=True)
async def ayuda(interaction: Interaction) -> None:
    await reply(interaction, await _help(interaction), private=True)


@on(HelpTopic)
async def topic(interaction: Interaction, press: HelpTopic) -> None:
    await update(interaction, await _help(interaction, chosen(interaction)[0]))


async def _help(interaction: Interaction, topic: str | None = None) -> Card:
    in_server = interaction.guild_id is not None and interaction.is_guild_integration()
    return help_card(await look_if_any(interaction), topic, in_server, privacy_url(interaction))


def privacy_url(interaction: Interaction) -> str | None:
    """The operator's own policy, from the Developer Portal."""
    application: AppInfo | None = interaction.client.application
    return application.privacy_policy_url if application else None
