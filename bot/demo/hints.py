"""What the demo's page offers while a command is being typed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from discord import AppCommandOptionType as Kind

from bot.demo.commands import GROUP_KINDS, TypedCommand
from bot.demo.posts import Payload
from bot.text.line import fold


@dataclass(frozen=True)
class Hint:
    """Something to tap, and the whole line that the tap leaves in the box."""

    label: str
    line: str
    detail: str = ""
    asks_for_file: bool = False


def command_hints(line: str, commands: Sequence[Payload]) -> list[Hint]:
    """Return the commands whose names hold what is typed, first those that start with it.

    `/fich` gives `/ficha crear`, `/ficha ver` and the rest of that group.
    """
    typed = fold(line)
    found = [hint for hint in _list_commands("/", commands) if typed[1:] in fold(hint.label)]
    return sorted(found, key=lambda hint: not fold(hint.label).startswith(typed))


def option_hints(line: str, command: TypedCommand) -> list[Hint]:
    """Return the options that a line has not used, but for a first one that needs no name."""
    hints = []
    for position, (name, option) in enumerate(command.options.items()):
        if option["type"] == Kind.attachment.value:
            hints.append(Hint(f"📎 {name}", line, option["description"], asks_for_file=True))
        elif position > 0 and name not in command.texts:
            hints.append(Hint(f"{name}:", f"{line.rstrip()} {name}:", option["description"]))
    return hints


def fixed_choices(option: Payload, typed: str, people: Sequence[str]) -> list[Payload]:
    """Return the values that Discord's client offers for an option without asking the bot."""
    names = [choice["name"] for choice in option.get("choices", ())]
    if option["type"] == Kind.boolean.value:
        names = ["sí", "no"]
    elif option["type"] == Kind.user.value:
        names = list(people)
    return [{"name": name, "value": name} for name in names if fold(typed) in fold(name)]


def value_hints(line: str, typed: str, choices: Sequence[Payload]) -> list[Hint]:
    """Return the line once for each choice, which takes the place of what was being typed."""
    start = line.rstrip().removesuffix(typed).rstrip()
    if not start.endswith(":"):
        start += " "
    return [Hint(choice["name"], f"{start}{choice['value']} ") for choice in choices]


def _list_commands(prefix: str, commands: Sequence[Payload]) -> Iterator[Hint]:
    for command in commands:
        path = prefix + command["name"]
        inner = [option for option in command.get("options", ()) if option["type"] in GROUP_KINDS]
        if inner:
            yield from _list_commands(f"{path} ", inner)
        else:
            yield Hint(path, f"{path} ", command["description"])
