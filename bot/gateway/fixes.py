"""A refusal's corrected lines. Each is tried before it is offered."""

import json
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

import discord
from discord import app_commands

from bot.gateway.sending import Interaction, Tried
from bot.gateway.typed import without_reading
from bot.text.options import SECRECY_OPTIONS, asks_for_secrecy, split_option, with_option
from bot.ui.refusals import Retry
from mechanics.refusal import Refusal
from mechanics.sheet import without

Command = app_commands.Command[Any, ..., None]
_WIDEST, _MOST_TRIALS = 5, 20


@dataclass(frozen=True)
class Call:
    """A command with its options, the first of which is the line that was typed."""

    command: Command
    options: Mapping[str, object]

    @property
    def line(self) -> str | None:
        first = self.command.parameters[0] if self.command.parameters else None
        typed = self.options.get(first.name) if first and not first.choices else None
        if not isinstance(typed, str):
            return None
        written_in = [name for name in self.command.extras["written_in"] if name in self.options]
        return " ".join([typed, *(f"{name}:{self.options[name]}" for name in written_in)])

    @property
    def is_bare(self) -> bool:
        """Whether its first option may be left out, and was."""
        return any(each.name not in self.options for each in self.command.parameters[:1])

    @property
    def is_secret(self) -> bool:
        return any(self.options.get(name) for name in SECRECY_OPTIONS)

    def retry(self) -> Callable[[int], Retry]:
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

    def fixed(self, fix: str) -> "Call":
        line, filled = split_option(fix)
        options = without(self.options, *self.command.extras["written_in"])
        for each in self.command.parameters:
            if each.name in filled:
                is_switch = each.type is discord.AppCommandOptionType.boolean
                options[each.name] = is_switch or filled[each.name]
        return Call(self.command, options | {self.command.parameters[0].name: line})


async def working(interaction: Interaction, call: Call, fixes: Iterable[str]) -> list[str]:
    """Those that would succeed. One that would only be asked about gives way to its own fixes."""
    tried = {call.line}

    async def ends(typed: str, fixes: Iterable[str]) -> list[str]:
        found = []
        for fix in [_keeping(typed, each) for each in fixes][:_WIDEST]:
            if fix in tried or len(tried) > _MOST_TRIALS:
                continue
            tried.add(fix)
            refusal = await refusal_of(interaction, call.fixed(fix))
            # What is left once a word is made a comment is no longer what was meant.
            further = refusal.fixes if refusal and fix.count("#") == typed.count("#") else ()
            mended = {*fix.split()} - {*typed.split()}
            meant = [each for each in further if mended.isdisjoint(each.partition("#")[2].split())]
            found.append(await ends(fix, meant) if refusal else [fix])
        return [fix for rank in zip_longest(*found) for fix in rank if fix]

    line = without_reading(call.line or "")
    found = await ends(line, fixes)
    if asks_for_secrecy(line):
        # Whatever else is wrong with the line, no button publishes it.
        return [fix for fix in found if call.fixed(fix).is_secret]
    return found


def _keeping(typed: str, fix: str) -> str:
    """A fix with the comment of the line that it mends, and with the options that this filled."""
    (typed, had), (fix, filled) = split_option(typed), split_option(fix)
    note = typed.partition(" # ")[2]
    fix = f"{fix} # {note}" if note.partition(";")[0] not in fix else fix
    for option, value in (had | filled).items():
        fix = with_option(fix, option, value)
    return fix


async def refusal_of(interaction: Interaction, call: Call) -> Refusal | None:
    own, interaction.extras["is_trial"] = interaction.extras.get("call"), True
    try:
        with suppress(Tried):
            await call.run(interaction)
    except Refusal as refusal:
        return refusal
    finally:
        del interaction.extras["is_trial"]
        interaction.extras["call"] = own
    return None
