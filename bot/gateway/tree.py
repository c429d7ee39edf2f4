"""The command tree, with every feature in it."""

import pkgutil
from functools import cache
from importlib import import_module

import discord
from discord import app_commands

from bot.gateway.errors import answer_error
from bot.gateway.limits import limits_of
from bot.gateway.registry import COMMANDS, MESSAGE_MENUS
from bot.gateway.sending import Interaction, start_clock
from mechanics.refusal import Refusal


class _Tree(app_commands.CommandTree):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        """Count a command or an autocomplete against its author's allowance."""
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
    """Import every module, which is what declares its commands, buttons, events and cards."""
    for package in ("bot.gateway", "bot.features", "bot.games"):
        for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            import_module(module.name)


def build_tree(client: discord.Client) -> app_commands.CommandTree:
    import_features()
    tree = _Tree(client)
    for command in COMMANDS.values():
        tree.add_command(command)
    for menu in MESSAGE_MENUS:
        tree.add_command(menu)
    tree.error(answer_error)
    return tree
