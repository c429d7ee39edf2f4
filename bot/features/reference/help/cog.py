"""`/ayuda`, and the buttons that take a newcomer to a table and a first roll."""

from discord import AppInfo

from bot.core.context import Context
from bot.core.games import default_game
from bot.core.registry import System
from bot.features.reference.help.cards import HelpTopic, HelpUsage, Usages, help_card
from bot.features.story.typed_rolls.cog import roll_line
from bot.features.table.tables.cog import found_table
from bot.gateway.asking import load_context_or_none, server_origin
from bot.gateway.registry import command, on_press
from bot.gateway.sending import Interaction
from bot.gateway.syntax import syntaxes
from bot.gateway.taps import ignore_double_tap
from bot.text.prose import FORM_MARK
from bot.ui.actions import Run
from bot.ui.card import Card, Form
from bot.ui.steps import FirstRoll, NewTable, TableNamed, first_roll_line, table_form


@command("ayuda", anywhere=True)
async def show_help(interaction: Interaction) -> Card:
    return await _load_help(interaction, "")


@on_press(HelpUsage)
@on_press(HelpTopic)
async def show_topic(interaction: Interaction, press: HelpTopic) -> Card:
    return await _load_help(interaction, press.value)


async def _load_help(interaction: Interaction, topic: str) -> Card:
    in_server = interaction.guild_id is not None and interaction.is_guild_integration()
    ctx = await load_context_or_none(interaction)
    return help_card(ctx, topic, in_server, privacy_url(interaction), _usages(ctx) if ctx else {})


def _usages(ctx: Context) -> Usages:
    """Return the commands with a line that the asker may type at this table."""
    usages = {}
    for name, kinds in syntaxes(ctx.table.rules.kind).items():
        for syntax in kinds:
            # A button can fill only a command's first option.
            if (ctx.is_gm or not syntax.is_gms) and not syntax.option:
                open_form = Run(name, f"{syntax.lead} {FORM_MARK}".strip())
                usages[f"/{name} {syntax.lead}".strip()] = open_form, syntax.grammars
    return usages


def privacy_url(interaction: Interaction) -> str | None:
    """Return the address of the operator's privacy policy, from the Developer Portal."""
    application: AppInfo | None = interaction.client.application
    return application.privacy_policy_url if application else None


@on_press(NewTable)
async def ask_table_name(interaction: Interaction, press: NewTable) -> Form:
    server_origin(interaction)
    return table_form(press.system)


@on_press(TableNamed)
async def found_named_table(interaction: Interaction, press: TableNamed) -> None:
    await found_table(interaction, press.system, press.value)


@on_press(FirstRoll)
async def make_first_roll(interaction: Interaction, press: FirstRoll) -> None:
    ignore_double_tap(interaction)
    ctx = await load_context_or_none(interaction)
    rules = ctx.table.rules if ctx else default_game(press.system).rules
    await roll_line(interaction, System(rules.kind), first_roll_line(rules), secret=False)
