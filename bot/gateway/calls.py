"""A call of a command, which can be run, tried with no effect, or made again with a fix."""

import json
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any

import discord
from discord import app_commands

from bot.gateway.sending import Interaction, Tried
from bot.text.options import COMMAND, split_option
from bot.ui.refusals import Retry
from mechanics.refusal import Refusal
from mechanics.sheet import without

Command = app_commands.Command[Any, ..., None]


@dataclass(frozen=True)
class Call:
    """A command with its options, the first of which is the line that was typed."""

    command: Command
    options: Mapping[str, object]

    @property
    def line(self) -> str | None:
        """Return the typed line, with the options that are written into it, if there is one."""
        first = self.command.parameters[0] if self.command.parameters else None
        typed = self.options.get(first.name) if first and not first.choices else None
        if not isinstance(typed, str):
            return None
        written_in = [name for name in self.command.extras["written_in"] if name in self.options]
        return " ".join([typed, *(f"{name}:{self.options[name]}" for name in written_in)])

    @property
    def is_bare(self) -> bool:
        """Return whether its first option may be left out, and was."""
        return any(parameter.name not in self.options for parameter in self.command.parameters[:1])

    def retry(self) -> Callable[[int], Retry]:
        """Return what makes the press that runs it again with the corrected line of a number."""
        # An option that was written into the line comes back in the corrected one.
        others = [
            None if name in self.command.extras["written_in"] else self.options.get(name)
            for name in [parameter.name for parameter in self.command.parameters[1:]]
        ]
        options = json.dumps(
            others, default=lambda o: o.id, ensure_ascii=False, separators=(",", ":")
        )
        return lambda number: Retry(number, self.command.qualified_name, options)

    async def run(self, interaction: Interaction) -> None:
        callback: Callable[..., Awaitable[None]] = self.command.callback
        await callback(interaction, **self.options)

    def fixed(self, interaction: Interaction, fix: str) -> "Call":
        """Return the call that a corrected line stands for."""
        line, filled = split_option(fix)
        command = self.command
        options = without(self.options, *command.extras["written_in"])
        if COMMAND in filled:
            command, options = command_named(interaction, filled[COMMAND]), {}
        for parameter in command.parameters:
            if parameter.name in filled:
                is_switch = parameter.type is discord.AppCommandOptionType.boolean
                options[parameter.name] = is_switch or filled[parameter.name]

        first = command.parameters[0]
        is_number = first.type is discord.AppCommandOptionType.integer and line.isdecimal()
        return Call(command, options | {first.name: int(line) if is_number else line})


def command_named(interaction: Interaction, name: str) -> Command:
    """Return the command of a name such as `macro guardar`, which an old button may have lost."""
    for command in interaction.client.tree.walk_commands():
        if isinstance(command, app_commands.Command) and command.qualified_name == name:
            return command
    raise Refusal("button-gone")


async def trial(interaction: Interaction, call: Call) -> Refusal | Tried:
    """Run a call with no effect, and return how it ends."""
    own = interaction.extras.get("call")
    interaction.extras["is_trial"] = True
    try:
        await call.run(interaction)
    except (Refusal, Tried) as ending:
        return ending
    finally:
        del interaction.extras["is_trial"]
        interaction.extras["call"] = own
    return Tried(is_public=False)
