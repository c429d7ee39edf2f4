"""Keep a wish for secrecy from being posted as text, by way of the command's option for it."""

from collections.abc import Mapping
from typing import Any

from discord.app_commands import Command, Parameter

from bot.reading.secrecy import secrecy_option_in
from bot.text.options import SECRECY_OPTIONS, YES, with_option
from mechanics.refusal import Fix, Refusal


def find_secrecy_option(command: Command[Any, ..., None]) -> Parameter | None:
    """Return the option with which a command hides what it does, if it has one."""
    return next((each for each in command.parameters if each.name in SECRECY_OPTIONS), None)


def fix_in_secret(line: str, option: Parameter) -> Fix:
    """Return the corrected line that sets an option for secrecy to its most secret value."""
    value = str(option.choices[-1].value) if option.choices else YES
    return Fix(with_option(line, option.name, value), "secret")


def check_no_stray_secrecy(
    command: Command[Any, ..., None], options: Mapping[str, Any], typed: str
) -> None:
    """Refuse a `secreto:sí` that is not this command's option, and would be posted as text.

    `typed` is the first field as it came, with any options that were pasted into it.
    """
    own = find_secrecy_option(command)
    texts = {name: str(value) for name, value in options.items()}
    if own:
        # Before its comment, the line's own grammar reads it.
        first = command.parameters[0].name
        texts[first] = texts.get(first, "").partition("#")[2]

    stray = secrecy_option_in(" ".join(texts.values()))
    if stray and own is None:
        raise Refusal("no-secrecy-option", text=stray)
    if stray and own and not options.get(own.name):
        line = " ".join(typed.replace(stray, " ").split()).rstrip(" #")
        fixes = [fix_in_secret(line, own)]
        raise Refusal("secret-in-line", text=stray, option=own.name, fixes=fixes)
