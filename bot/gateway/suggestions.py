"""Autocomplete. A suggester is given the context, if there is a table, and the text so far."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from discord import app_commands
from discord.utils import maybe_coroutine

from bot.core import names
from bot.core.context import Context
from bot.core.library import Shelf, being_named, search
from bot.core.table import Character
from bot.gateway.asking import look_if_any
from bot.gateway.messages import label
from bot.gateway.sending import Interaction
from bot.gateway.syntax import completed
from bot.gateway.typed import without_reading
from bot.text.line import PREVIEW_MARK, key
from bot.ui.markup import escape, join, width
from bot.ui.refusals import MAX_FIXES, cause
from bot.ui.words import say
from mechanics.refusal import Refusal
from mechanics.sheet import without

_MOST = 25
# As many as a phone shows at once, since each is read to preview it.
_MOST_FOUND = 8
_LONGEST = 100


@dataclass(frozen=True)
class Typing:
    text: str
    ctx: Context | None
    # The options filled in so far.
    options: Mapping[str, Any]
    interaction: Interaction

    @property
    def at_table(self) -> Context:
        if self.ctx is None:
            raise Refusal("no-table")
        return self.ctx

    @cached_property
    def completions(self) -> list[str]:
        """Return how the command's line may go on, as its grammar says."""
        command = self.interaction.command
        if self.ctx is None or not isinstance(command, app_commands.Command):
            return []
        return completed(self.ctx, command.qualified_name, self.text, self.options)


# A label in Markdown, and the value that it stands for.
Suggestion = tuple[str, str]
Suggester = Callable[[Typing], Iterable[Suggestion] | Awaitable[Iterable[Suggestion]]]
Choices = list[app_commands.Choice[str]]


def completer(suggester: Suggester) -> Callable[[Interaction, str], Coroutine[Any, Any, Choices]]:
    async def complete(interaction: Interaction, text: str) -> Choices:
        ctx, options = await look_if_any(interaction), dict(iter(interaction.namespace))
        typing = Typing(without_reading(text), ctx, options, interaction)
        try:
            offered = await maybe_coroutine(suggester, typing)
            # A value that did not fit would be sent cut, and so be another line.
            fitting = (each for each in offered if 0 < width(each[1]) <= _LONGEST)
            found = list(islice(fitting, _MOST))
        except Refusal:
            return []
        return [app_commands.Choice(name=label(name), value=value) for name, value in found]

    return complete


def previews(
    text: str, read: Callable[[str], str], others: Iterable[str] = (), found: Sequence[str] = ()
) -> Iterator[Suggestion]:
    """The line with how it will be read, or why it will not and what may have been meant.

    Those of `others` that it is the beginning of follow. What was `found` for it goes first.
    """
    offered = [*found[:_MOST_FOUND], *(line for line in others if key(line).startswith(key(text)))]
    if text.strip():
        try:
            yield explained(text, read(text))
        except Refusal as refusal:
            if not found:
                yield explained(text, join("⚠️", cause(refusal), by=" "))
                offered = [*refusal.fixes[:MAX_FIXES], *offered]
    for line in without(dict.fromkeys(offered), text.strip()):
        try:
            yield explained(line, read(line))
        except Refusal:
            continue


def explained(line: str, reading: str) -> Suggestion:
    """A label may come back in place of its value, so it holds the value whole, and first."""
    line = line.strip()
    has_room = width(f"{line} {PREVIEW_MARK} …") <= _LONGEST
    return join(line, reading if has_room else None, by=f" {PREVIEW_MARK} "), line


async def line_of(interaction: Interaction, suggester: Suggester | None, text: str) -> str:
    """The value behind a label. What was typed after the label is asked about, never dropped."""
    line = without_reading(text)
    if suggester is None or line == text:
        return line
    for choice in await completer(suggester)(interaction, line):
        before, _, added = text.partition(choice.name)
        if choice.value == line != choice.name and not before and added.strip():
            fixes = [f"{line} {added.strip()}", line]
            raise Refusal("typed-after-preview", text=added.strip(), fixes=fixes)
    return line


def from_library(typing: Typing, shelf: Shelf | None = None) -> list[str]:
    """The line with each name that may complete it: after a key or, with none, of `shelf`."""
    ctx, (shelf, head, begun) = typing.at_table, being_named(typing.text, shelf)
    if shelf is None or (shelf.is_secret and not ctx.is_gm):
        return []
    return [head + each.name for each in search(ctx.table.library, [shelf], begun)[:_MOST_FOUND]]


def examples(message: str) -> list[str]:
    """Sample lines, which the catalogue keeps one to a line."""
    return say(message).split("\n")


def _named(characters: list[Character], text: str) -> Iterator[Suggestion]:
    return ((escape(each.name), each.name) for each in names.matching(characters, text))


def anyone(typing: Typing) -> Iterator[Suggestion]:
    return _named(names.known(typing.at_table), typing.text)


def own(typing: Typing, retired: bool = False) -> Iterator[Suggestion]:
    ctx = typing.at_table
    return _named([c for c in names.known(ctx, retired) if ctx.controls(c)], typing.text)


def several(typing: Typing) -> Iterator[Suggestion]:
    """Completes the last name of a list."""
    *listed, last = [name.strip() for name in typing.text.split(",")]
    taken = set(map(key, listed))
    others = [each for each in names.known(typing.at_table) if key(each.name) not in taken]
    groups = [each for each in (names.ENEMIES, names.ALLIES) if each.startswith(key(last))]
    for name in [name for _, name in _named(others, last)] + (groups if last else []):
        line = ", ".join([*listed, name])
        yield escape(line), line


BY_OPTION: dict[str, Suggester] = {
    "personaje": own,
    "como": own,
    "objetivo": several,
    "contra": anyone,
    "a": several,
}
