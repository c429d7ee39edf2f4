"""Writes docs/es/comandos.md from the command tree: uv run scripts/commands_page.py"""

from collections.abc import Iterator
from pathlib import Path

import discord
from discord.app_commands import Command

from bot.core.registry import System
from bot.gateway.syntax import syntaxes
from bot.gateway.tree import build_tree
from bot.ui.card import MENU_ROOM
from bot.ui.fields import title_of, usage_lines, with_nested
from bot.ui.words import say_plain

PAGE = Path(__file__).parent.parent / "docs" / "es" / "comandos.md"
# Their lines come first, and the others' follow in alphabetical order.
_MOST_USED = ("tirar", "chequeo", "pedir", "opuesto", "atacar", "usar", "ajustar")


def page() -> str:
    tree = build_tree(discord.Client(intents=discord.Intents.none()))
    commands = [each for each in tree.walk_commands() if isinstance(each, Command)]
    commands.sort(key=lambda command: command.qualified_name)
    blocks = [block for command in commands for block in _blocks(command)]
    lines = [block for game in System for block in _lines(game)]
    return "\n\n".join([say_plain("commands-page-opening"), *blocks, *lines]) + "\n"


def _lines(game: System) -> Iterator[str]:
    """Yield what each kind of line may say in a game, with the commands that take it."""
    takers: dict[str, list[str]] = {}
    grammars = []
    lines = syntaxes(game)
    for command in dict.fromkeys([*_MOST_USED, *sorted(lines)]):
        for syntax in lines.get(command, ()):
            grammars += syntax.grammars
            for grammar in syntax.grammars:
                takers.setdefault(grammar.name, []).append(f"/{command} {syntax.lead}".strip())
    yield say_plain("commands-page-lines", game=game)
    for grammar in with_nested(*grammars):
        commands = takers.get(grammar.name, [])
        yield f"### {title_of(grammar, commands[0][1:] if len(commands) == 1 else '')}"
        yield say_plain("commands-page-takers", commands=commands, count=len(commands))
        yield "\n".join(usage_lines(grammar, MENU_ROOM))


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
