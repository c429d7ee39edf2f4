"""Autocomplete a command's options, with a preview of how each line would be read."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

from discord import app_commands
from discord.utils import maybe_coroutine

from bot.core import names
from bot.core.context import Context
from bot.core.table import Character
from bot.gateway.asking import load_context_or_none
from bot.gateway.messages import label
from bot.gateway.sending import Interaction
from bot.gateway.syntax import Syntax, completed, syntaxes_at
from bot.gateway.typed import strip_preview
from bot.grammar.completing import Completion
from bot.text.line import PREVIEW_MARK, key
from bot.text.prose import FORM_MARK
from bot.ui.markup import escape, join, width
from bot.ui.refusals import MAX_FIXES, refusal_text
from bot.ui.words import say
from mechanics.refusal import Refusal
from mechanics.sheet import without

_MOST = 25
# As many as a phone shows at once, since each is read to preview it.
_MOST_FOUND = 8
_LONGEST = 100


@dataclass(frozen=True)
class Typing:
    """What a suggester is given: the text so far, and the context if there is a table."""

    text: str
    ctx: Context | None
    # The options filled in so far.
    options: Mapping[str, Any]
    interaction: Interaction
    # The option that is being typed.
    option: str = ""

    @property
    def at_table(self) -> Context:
        """Return the context, or refuse if there is no table, which suggests nothing."""
        if self.ctx is None:
            raise Refusal("no-table")
        return self.ctx

    def given(self, option: str) -> str | None:
        """Return what another of the command's options has been filled with, if anything."""
        return self.options.get(option) or None

    def game_examples(self, message: str) -> list[str]:
        """Return the sample lines that a message has for the table's game."""
        return examples(f"{message}-{self.at_table.table.rules.kind}")

    @property
    def syntaxes(self) -> list[Syntax]:
        """Return the kinds of line that the option takes, if it is its command's line."""
        command = self.interaction.command
        if not isinstance(command, app_commands.Command):
            return []
        offered = syntaxes_at(self.ctx, command.qualified_name)
        return [syntax for syntax in offered if syntax.option_in(command) == self.option]

    @cached_property
    def every_completion(self) -> list[Completion]:
        """Return how the line may go on, as its grammar says."""
        if width(self.text) >= _LONGEST:
            return []
        return [
            each
            for syntax in self.syntaxes
            for each in completed(syntax, self.text, syntax.names_at(self.at_table, self.options))
        ]

    @property
    def completions(self) -> list[str]:
        """Return the line with each of the table's names that may finish it."""
        return [completion.line for completion in self.every_completion if completion.is_name]


# A label in Markdown, and the value that it stands for.
Suggestion = tuple[str, str]
Suggester = Callable[[Typing], Iterable[Suggestion] | Awaitable[Iterable[Suggestion]]]
Choices = list[app_commands.Choice[str]]


def completer(
    suggester: Suggester, option: str = ""
) -> Callable[[Interaction, str], Coroutine[Any, Any, Choices]]:
    """Return an option's autocomplete: what its suggester offers, and then its grammar."""

    async def complete(interaction: Interaction, text: str) -> Choices:
        ctx, options = await load_context_or_none(interaction), dict(iter(interaction.namespace))
        typing = Typing(strip_preview(text), ctx, options, interaction, option)
        found: dict[str, str] = {}
        try:
            for name, value in chain(await maybe_coroutine(suggester, typing), _by_grammar(typing)):
                # A value that did not fit would be sent cut, and so be another line.
                if 0 < width(value) <= _LONGEST:
                    found.setdefault(value, name)
                if len(found) == _MOST:
                    break
        except Refusal:
            pass
        return [app_commands.Choice(name=label(name), value=value) for value, name in found.items()]

    return complete


def _by_grammar(typing: Typing) -> Iterator[Suggestion]:
    lines = [completion.line for completion in typing.every_completion]
    if typing.syntaxes and typing.text.strip() in ("", FORM_MARK):
        yield with_preview(FORM_MARK, say("form-suggested"))
    if typing.text.strip():
        yield from ((escape(line), line) for line in lines)


def previews(
    text: str, read: Callable[[str], str], others: Iterable[str] = (), found: Sequence[str] = ()
) -> Iterator[Suggestion]:
    """Yield a line with how it will be read, or with why it will not, and then its fixes.

    Those of `others` that it is the beginning of follow. What was `found` for it goes first.
    """
    offered = [*found[:_MOST_FOUND], *(line for line in others if key(line).startswith(key(text)))]
    if text.strip():
        try:
            yield with_preview(text, read(text))
        except Refusal as refusal:
            if not found:
                yield with_preview(text, join("⚠️", refusal_text(refusal), by=" "))
                offered = [*refusal.fixes[:MAX_FIXES], *offered]
    for line in without(dict.fromkeys(offered), text.strip()):
        try:
            yield with_preview(line, read(line))
        except Refusal:
            continue


def with_preview(line: str, reading: str) -> Suggestion:
    """Return a suggestion labelled `line ⟶ reading`.

    A client may send the label back in place of its value, so it holds the line whole, and first.
    """
    line = line.strip()
    has_room = width(f"{line} {PREVIEW_MARK} …") <= _LONGEST
    return join(line, reading if has_room else None, by=f" {PREVIEW_MARK} "), line


async def line_of_label(interaction: Interaction, suggester: Suggester | None, text: str) -> str:
    """Return the value behind a label. What was typed after the label is asked about."""
    line = strip_preview(text)
    if suggester is None or line == text:
        return line
    for choice in await completer(suggester)(interaction, line):
        before, _, added = text.partition(choice.name)
        if choice.value == line != choice.name and not before and added.strip():
            fixes = [f"{line} {added.strip()}", line]
            raise Refusal("typed-after-preview", text=added.strip(), fixes=fixes)
    return line


def suggest_nothing(typing: Typing) -> list[Suggestion]:
    """Suggest nothing besides what the line's grammar does."""
    return []


def examples(message: str) -> list[str]:
    """Return a message's sample lines, which the catalogue keeps one to a line."""
    return say(message).split("\n")


def _named(characters: Sequence[Character], text: str) -> Iterator[Suggestion]:
    return ((escape(each.name), each.name) for each in names.matching(characters, text))


def suggest_anyone(typing: Typing) -> Iterator[Suggestion]:
    """Suggest any character that the actor may name."""
    return _named(names.known_characters(typing.at_table), typing.text)


def suggest_own(typing: Typing, retired: bool = False) -> Iterator[Suggestion]:
    """Suggest the characters that the actor controls."""
    ctx = typing.at_table
    return _named([c for c in names.known_characters(ctx, retired) if ctx.controls(c)], typing.text)


def suggest_name_list(typing: Typing) -> Iterator[Suggestion]:
    """Suggest the last name of a list, which may be a side."""
    *listed, last = [name.strip() for name in typing.text.split(",")]
    taken = set(map(key, listed))
    others = [
        each for each in names.known_characters(typing.at_table) if key(each.name) not in taken
    ]
    groups = [each for each in (names.ENEMIES, names.ALLIES) if each.startswith(key(last))]
    for name in [name for _, name in _named(others, last)] + (groups if last else []):
        line = ", ".join([*listed, name])
        yield escape(line), line


# The suggester of any command's option of that name.
BY_OPTION: dict[str, Suggester] = {
    "personaje": suggest_own,
    "como": suggest_own,
    "objetivo": suggest_name_list,
    "contra": suggest_anyone,
    "a": suggest_name_list,
}
