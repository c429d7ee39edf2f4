"""Reading a typed slash command into the options that Discord's client would send."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from discord import AppCommandOptionType as Kind

from bot.demo.controls import chosen_value
from bot.demo.posts import File, Payload
from bot.demo.simulation import Person
from bot.ops.terminal import Problem
from bot.text.line import fold

GROUP_KINDS = (Kind.subcommand.value, Kind.subcommand_group.value)
_ONE_WORD_KINDS = (Kind.integer.value, Kind.boolean.value)


class Client(StrEnum):
    """The ways in which one of Discord's apps may garble a command."""

    FAITHFUL = "fiel"
    # It sends a suggestion's label in place of its value.
    LABELS = "etiquetas"
    # It leaves in the first field every option that it can do without.
    PASTES = "pega"
    # It drops text with no label, unless the first option is required.
    DROPS = "pierde"


@dataclass(frozen=True)
class TypedCommand:
    """A slash command split into its options, whose values are still text."""

    path: str
    # Discord's description of each option that the command declares, by name.
    options: dict[str, Payload]
    # What was typed for each option, in the order of typing.
    texts: dict[str, str]
    # Whether the first option was typed without its name.
    is_unlabelled: bool

    def as_sent_by(self, client: Client) -> "TypedCommand":
        """Return the command as that kind of client would send it."""
        first = next(iter(self.options), "")
        texts = dict(self.texts)
        is_dropped = client is Client.DROPS and self.is_unlabelled
        if is_dropped and not self.options[first].get("required"):
            del texts[first]
        if client is Client.PASTES and first and _is_free_text(self.options[first]):
            for name in self.texts:
                if name != first and not self.options[name].get("required"):
                    texts[first] = f"{texts.get(first, '')} {name}:{texts.pop(name)}".strip()
        return replace(self, texts=texts)

    def values(self, read_file: Callable[[str], File]) -> dict[str, Any]:
        """Return the value of each option that was given, or raise the problem with one."""
        given = {name: text for name, text in self.texts.items() if text}
        for name, option in self.options.items():
            if option.get("required") and name not in given:
                raise Problem("terminal-option-missing", option=name)
        return {
            name: _parse_value(self.options[name], text, read_file) for name, text in given.items()
        }

    def with_files(self, files: Sequence[File]) -> "TypedCommand":
        """Return the command with these files named in the options that take one."""
        uploads = [
            name for name, each in self.options.items() if each["type"] == Kind.attachment.value
        ]
        if len(files) > len(uploads):
            raise Problem("demo-too-many-files", command=f"/{self.path}")
        named = {option: file.name for option, file in zip(uploads, files, strict=False)}
        return replace(self, texts=self.texts | named)

    def focused(self) -> tuple[str, str]:
        """Return the name of the option that the cursor is in, and its text so far."""
        if not self.texts:
            return next(iter(self.options)), ""
        return list(self.texts.items())[-1]

    def while_typing(self, read_file: Callable[[str], File]) -> tuple[dict[str, Any], str]:
        """Return the values so far, and the name of the option that the cursor is in."""
        if not self.options:
            raise Problem("terminal-option-none", command=f"/{self.path}")
        focused, typed = self.focused()
        earlier = list(self.texts.items())[:-1]
        if not self.options[focused].get("autocomplete"):
            raise Problem("terminal-option-unsuggested", option=focused)
        values = {name: _parse_value(self.options[name], text, read_file) for name, text in earlier}
        return values | {focused: typed}, focused


def read_command(line: str, commands: Sequence[Payload]) -> TypedCommand:
    """Return which of these commands a line calls, and with what.

    `/chequeo agi gd9 sue:1` gives the path `chequeo`, with `agi gd9` for its first option and `1`
    for `sue`.
    """
    path: list[str] = []
    rest, level = line.removeprefix("/"), commands
    while not path or any(option["type"] in GROUP_KINDS for option in level):
        word, rest = _first_word(rest)
        found = next((command for command in level if fold(command["name"]) == fold(word)), None)
        if found is None:
            typed = "/" + " ".join([*path, word]).strip()
            known = ", ".join(command["name"] for command in level)
            raise Problem("terminal-command-unknown", command=typed, known=known)
        path.append(found["name"])
        level = found.get("options", [])
    options = {option["name"]: option for option in level}
    if rest and not options:
        raise Problem("terminal-option-none", command="/" + " ".join(path))
    texts = _split_options(rest, options) if rest else {}
    first = next(iter(options), "")
    is_unlabelled = first in texts and f"{first}:" not in rest
    return TypedCommand(" ".join(path), options, texts, is_unlabelled)


def _is_free_text(option: Payload) -> bool:
    return option["type"] == Kind.string.value and not option.get("choices")


def _split_options(line: str, options: dict[str, Payload]) -> dict[str, str]:
    """Return the text of each option. Whatever has no `name:` before it is the first's."""
    names = "|".join(map(re.escape, options))
    # A number that ends one of several rolls, as in `agi sue:1; men`, is that roll's.
    labels = rf"(?<!\S)({names}):(?![0-9]+[;\]])"
    unnamed, *pieces = (piece.strip() for piece in re.split(labels, line))
    named: list[tuple[str, str]] = []
    for name, text in zip(pieces[::2], pieces[1::2], strict=True):
        if options[name]["type"] in _ONE_WORD_KINDS and not options[name].get("choices"):
            # In `agi sue:1 gd9`, the number ends and the line goes on.
            text, more = _first_word(text)
            unnamed = f"{unnamed} {more}".strip()
        named.append((name, text))
    texts = {next(iter(options)): unnamed} if unnamed else {}
    for name, text in named:
        if name in texts:
            raise Problem("terminal-option-repeated", option=name)
        texts[name] = text
    return texts


def _first_word(text: str) -> tuple[str, str]:
    word, rest, *_ = *text.split(maxsplit=1), "", ""
    return word, rest


def _parse_value(option: Payload, text: str, read_file: Callable[[str], File]) -> Any:
    if choices := option.get("choices"):
        return chosen_value(text, [{"label": c["name"], "value": c["value"]} for c in choices])
    match Kind(option["type"]):
        case Kind.integer:
            try:
                return int(text.replace("−", "-"))
            except ValueError:
                raise Problem("terminal-option-number", option=option["name"], value=text) from None
        case Kind.boolean:
            if fold(text) not in ("si", "no"):
                raise Problem("terminal-option-boolean", option=option["name"], value=text)
            return fold(text) == "si"
        case Kind.user:
            return Person(text.removeprefix("@"))
        case Kind.attachment:
            return read_file(text)
    return text
