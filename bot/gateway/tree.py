"""The command tree, with every feature in it."""

import pkgutil
from functools import cache
from importlib import import_module

import discord
from discord import app_commands

from bot.core.registry import System
from bot.gateway.errors import answer_error
from bot.gateway.limits import limits_of
from bot.gateway.registry import COMMANDS
from bot.gateway.sending import Interaction, start_clock
from bot.gateway.suggestions import completer
from bot.gateway.syntax import syntaxes
from mechanics.refusal import Refusal


class _Tree(app_commands.CommandTree):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        is_typing = interaction.type is discord.InteractionType.autocomplete
        try:
            limits_of(interaction).count(interaction, "typing" if is_typing else "action")
        except Refusal as refusal:
            if not is_typing:
                await answer_error(interaction, refusal)
            return False
        if not is_typing:
            start_clock(interaction)
        return True


@cache
def import_features() -> None:
    """Importing a module is what declares its commands, its buttons, its events and its cards."""
    for package in ("bot.gateway", "bot.features", "bot.games"):
        for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            import_module(module.name)


def build_tree(client: discord.Client) -> app_commands.CommandTree:
    import_features()
    tree = _Tree(client)
    for command in COMMANDS.values():
        tree.add_command(command)
    _complete_every_line(tree)
    tree.error(answer_error)
    return tree


def _complete_every_line(tree: app_commands.CommandTree) -> None:
    """Give autocomplete to the lines that have a grammar but no suggester of their own."""
    lines = {name: own[0] for game in System for name, own in syntaxes(game).items()}
    for command in tree.walk_commands():
        if isinstance(command, app_commands.Command) and command.qualified_name in lines:
            option = lines[command.qualified_name].option_in(command)
            if not any(each.autocomplete for each in command.parameters if each.name == option):
                command.autocomplete(option)(completer(lambda _: (), option))
