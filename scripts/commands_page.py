"""Writes docs/es/comandos.md from the command tree: uv run scripts/commands_page.py"""

from collections.abc import Iterator
from pathlib import Path

import discord
from discord.app_commands import Command

from bot.gateway.tree import build_tree
from bot.ui.words import plain

PAGE = Path(__file__).parent.parent / "docs" / "es" / "comandos.md"


def page() -> str:
    tree = build_tree(discord.Client(intents=discord.Intents.none()))
    commands = [each for each in tree.walk_commands() if isinstance(each, Command)]
    commands.sort(key=lambda command: command.qualified_name)
    blocks = [block for command in commands for block in _blocks(command)]
    return "\n\n".join([plain("commands-page-opening"), *blocks]) + "\n"


def _blocks(command: Command) -> Iterator[str]:
    options = [each.name if each.required else f"[{each.name}]" for each in command.parameters]
    yield f"### {' '.join([f'/{command.qualified_name}', *options])}"
    yield f"{command.description}."
    rows = []
    for option in command.parameters:
        values = ", ".join(f"`{choice.value}`" for choice in option.choices)
        rows.append(f"- `{option.name}`: {option.description}{f' ({values})' if values else ''}")
    if rows:
        yield "\n".join(rows)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
