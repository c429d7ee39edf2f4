"""`/ayuda`."""

from discord import AppInfo

from bot.core.context import Context
from bot.features.reference.help.cards import HelpTopic, HelpUsage, Lines, help_card
from bot.features.story.typed_rolls.cog import roll
from bot.features.table.tables.cog import found
from bot.gateway.asking import load_context_or_none, server_origin
from bot.gateway.forms import form_answers, send_form
from bot.gateway.registry import command, on_press, selected_values
from bot.gateway.sending import Interaction, reply, update_message
from bot.gateway.syntax import syntaxes
from bot.gateway.taps import ignore_double_tap
from bot.text.prose import FORM_MARK
from bot.ui.actions import Run
from bot.ui.card import Card
from bot.ui.steps import FirstRoll, NewTable, TableNamed, table_form
from bot.ui.words import say


@command("ayuda", anywhere=True)
async def ayuda(interaction: Interaction) -> None:
    await reply(interaction, await _help(interaction), private=True)


@on_press(HelpUsage)
@on_press(HelpTopic)
async def topic(interaction: Interaction, press: HelpTopic) -> None:
    await update_message(interaction, await _help(interaction, selected_values(interaction)[0]))


async def _help(interaction: Interaction, topic: str | None = None) -> Card:
    in_server = interaction.guild_id is not None and interaction.is_guild_integration()
    ctx = await load_context_or_none(interaction)
    return help_card(ctx, topic, in_server, privacy_url(interaction), _lines(ctx) if ctx else {})


def _lines(ctx: Context) -> Lines:
    """Return the commands with a line that the asker may type at this table."""
    return {
        f"/{name} {each.lead}".strip(): (
            Run(name, f"{each.lead} {FORM_MARK}".strip()),
            each.grammars,
        )
        for name, own in syntaxes(ctx.table.rules.kind).items()
        for each in own
        # A button can fill only a command's first option.
        if (ctx.is_gm or not each.is_gms) and not each.option
    }


def privacy_url(interaction: Interaction) -> str | None:
    """The operator's own policy, from the Developer Portal."""
    application: AppInfo | None = interaction.client.application
    return application.privacy_policy_url if application else None


@on_press(NewTable)
async def ask_name(interaction: Interaction, press: NewTable) -> None:
    server_origin(interaction)
    await send_form(interaction, table_form(press.system))


@on_press(TableNamed)
async def table_named(interaction: Interaction, press: TableNamed) -> None:
    await found(interaction, press.system, form_answers(interaction)[0])


@on_press(FirstRoll)
async def first_roll(interaction: Interaction, press: FirstRoll) -> None:
    ignore_double_tap(interaction)
    await roll(interaction, press.system, say(f"step-line-{press.system}"), secret=False)
