"""A refusal's corrected lines. Each is tried before it is offered."""

import json
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

import discord
from discord import app_commands

from bot.gateway.sending import Interaction, Tried
from bot.gateway.typed import without_reading
from bot.reading.secrecy import has_cue
from bot.text.options import COMMAND, SECRECY_OPTIONS, YES, split_option, with_option
from bot.ui.refusals import MAX_FIXES, Offer, Retry
from mechanics.refusal import Fix, Refusal, reworded
from mechanics.sheet import without

Command = app_commands.Command[Any, ..., None]
# How many fixes of one refusal are tried, and how many in all.
_WIDEST, _MOST_TRIALS = 5, 20
# Long lines take longer to read, so fewer of them are tried.
_MOST_CHARACTERS = 2000
# The kinds of fix that leave the doubtful words as a comment.
_AS_COMMENT = ("comment", "publish")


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

    def fixed(self, interaction: Interaction, fix: str) -> "Call":
        """Return the call that a corrected line stands for."""
        line, filled = split_option(fix)
        command, options = self.command, without(self.options, *self.command.extras["written_in"])
        if COMMAND in filled:
            command, options = command_named(interaction, filled[COMMAND]), {}
        for each in command.parameters:
            if each.name in filled:
                is_switch = each.type is discord.AppCommandOptionType.boolean
                options[each.name] = is_switch or filled[each.name]
        first = command.parameters[0]
        is_number = first.type is discord.AppCommandOptionType.integer and line.isdecimal()
        return Call(command, options | {first.name: int(line) if is_number else line})


def command_named(interaction: Interaction, name: str) -> Command:
    for command in interaction.client.tree.walk_commands():
        if isinstance(command, app_commands.Command) and command.qualified_name == name:
            return command
    raise Refusal("button-gone")


async def offers_for(interaction: Interaction, call: Call, fixes: Sequence[str]) -> list[Offer]:
    """Return the first few fixes that would succeed. «Es un comentario» is last, if it would."""
    line = without_reading(call.line or "")
    trials = _Trials(interaction, call, {call.line}, bool(fixes) and has_cue(line))
    own = [reworded(fix, fix) for fix in fixes]
    # It is tried first, so that the others cannot use up its trials.
    last = (await trials.working(line, [fix for fix in own if fix.kind in _AS_COMMENT]))[:1]
    others = await trials.working(line, [fix for fix in own if fix.kind not in _AS_COMMENT])
    if (others or last) and all(offer.publishes for offer in others + last):
        others = await trials.working(line, _in_secret(call, (others + last)[0].fix)) + others
    return others[: MAX_FIXES - len(last)] + last


def _in_secret(call: Call, fix: Fix) -> list[Fix]:
    """Return a fix with its command's option for secrecy, at its most secret, if it has one."""
    own = [each for each in call.command.parameters if each.name in SECRECY_OPTIONS]
    values = [str(each.choices[-1].value) if each.choices else YES for each in own]
    return [Fix(with_option(fix, o.name, v), "secret") for o, v in zip(own, values, strict=True)]


@dataclass
class _Trials:
    """The corrected lines that have been tried for one call."""

    interaction: Interaction
    call: Call
    tried: set[str | None]
    has_secrecy_cue: bool

    async def working(self, typed: str, fixes: Sequence[Fix]) -> list[Offer]:
        """Return those that succeed. One that is only asked about gives way to its own fixes."""
        found = []
        for fix in [_keeping(typed, each) for each in fixes[:_WIDEST]]:
            is_spent = sum(len(each or "") for each in self.tried) > _MOST_CHARACTERS
            if fix in self.tried or len(self.tried) > _MOST_TRIALS or is_spent:
                continue
            self.tried.add(fix)
            ending = await trial(self.interaction, self.call.fixed(self.interaction, fix))
            if isinstance(ending, Refusal):
                found.append(await self.working(fix, _further(typed, fix, ending)))
            else:
                found.append([Offer(fix, publishes=self.has_secrecy_cue and ending.is_public)])
        return [offer for rank in zip_longest(*found) for offer in rank if offer]


def _further(typed: str, fix: Fix, refusal: Refusal) -> list[Fix]:
    """Return the fixes of a corrected line's own refusal that still do what it set out to do."""
    # What is left once a word is made a comment may no longer be what was meant.
    if fix.kind == "comment" or (not fix.kind and fix.count("#") > typed.count("#")):
        return []
    mended = {*fix.split()} - {*typed.split()} - {"#"}
    further = []
    for each in [reworded(each, each) for each in refusal.fixes]:
        is_comment = each.kind in _AS_COMMENT
        if mended.isdisjoint(each.partition("#")[2].split()) and not (
            is_comment and fix.kind == "with"
        ):
            # The first fix's label would hide any other change, such as an added «igualmente».
            further.append(reworded(fix, each) if is_comment else each)
    return further


def _keeping(typed: str, fix: Fix) -> Fix:
    """Return a fix with the comment of the line that it mends, and the options that this filled."""
    (typed, had), (line, filled) = split_option(typed), split_option(fix)
    note = typed.partition(" # ")[2]
    if note.partition(";")[0] not in fix and COMMAND not in filled:
        line = f"{line} # {note}"
    for option, value in (had | filled).items():
        line = with_option(line, option, value)
    return reworded(fix, line)


async def trial(interaction: Interaction, call: Call) -> Refusal | Tried:
    """Run a call with no effect, and return how it ends."""
    own, interaction.extras["is_trial"] = interaction.extras.get("call"), True
    try:
        await call.run(interaction)
    except (Refusal, Tried) as ending:
        return ending
    finally:
        del interaction.extras["is_trial"]
        interaction.extras["call"] = own
    return Tried(is_public=False)
