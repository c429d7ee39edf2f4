"""Recover a command's options from what a client made of them.

After a paste, the whole command can come in its first field: `/tirar agi gd9 como:Nora`.
After an edit, a suggestion can come back as its label: `agi gd9 ⟶ 41,7 % de éxito`.
"""

from collections.abc import Mapping
from itertools import takewhile
from typing import Any

from discord import AppCommandOptionType as OptionType
from discord import app_commands

from bot.gateway.secrecy_option import check_no_stray_secrecy
from bot.reading.finding_rolls import INLINE
from bot.text.line import PREVIEW_MARK, fold
from bot.text.options import SECRECY_OPTIONS
from bot.text.words import codes, word_set
from mechanics.refusal import Refusal

Command = app_commands.Command[Any, ..., None]

_MOST_DIGITS = 9


def may_be_garbled(options: Mapping[str, object]) -> bool:
    """Return whether any option may hold a pasted command or a label. Most commands stop here."""
    return any(
        isinstance(text, str) and (":" in text or PREVIEW_MARK in text or text.startswith("/"))
        for text in options.values()
    )


def strip_preview(text: str) -> str:
    """Return a suggestion's label without the preview that follows its line."""
    return text.partition(PREVIEW_MARK)[0].rstrip() if PREVIEW_MARK in text else text


def move_pasted_options(command: Command, options: Mapping[str, Any]) -> dict[str, Any]:
    """Return the options, with each that was typed in the first field moved to its own place."""
    first, meant = command.parameters[0], dict(options)
    typed = options.get(first.name)
    if isinstance(typed, str) and not first.choices:
        line, pasted = _split_at_labels(command, typed)
        for option, text in pasted:
            value, rest = _read_value(option, text.strip())
            if value is None:
                raise Refusal("option-in-line", option=option.name)
            if meant.get(option.name, option.default) not in (option.default, value):
                raise Refusal("option-twice", option=option.name)
            meant[option.name] = value
            line = f"{line.strip()} {rest.strip()}"
        meant[first.name] = line.strip() if line.strip() or first.required else first.default

    # A macro keeps its line's options. Prose is checked where it is read, since forms bring it too.
    if command.qualified_name != "macro guardar" and not command.extras["is_prose"]:
        check_no_stray_secrecy(command, meant, str(typed))
    return meant


def _split_at_labels(
    command: Command, text: str
) -> tuple[str, list[tuple[app_commands.Parameter, str]]]:
    """Return a field's own text, and each other option that is typed in it with what follows."""
    for lead in (f"/{command.qualified_name} ", f"{command.parameters[0].name}:"):
        if text.lower().startswith(lead):
            text = text[len(lead) :].lstrip(" ")
    # No file can be typed, so `imagen: https://…` belongs to the line.
    others = {p.name: p for p in command.parameters[1:] if p.type is not OptionType.attachment}

    pasted: list[tuple[app_commands.Parameter, str]] = []
    end, start = len(text), len(text) + 1
    for word in reversed(text.split(" ")):
        start -= len(word) + 1
        name, colon, value = word.lower().partition(":")
        if colon and name in others and _is_label(command, text, start, name, bool(value)):
            pasted.insert(0, (others[name], text[start:end].partition(":")[2]))
            end = start
    return text[:end], pasted


def _is_label(command: Command, text: str, at: int, name: str, touches_value: bool) -> bool:
    """Say whether an option's name and colon stand for it, and are not prose or one roll's own."""
    before = text[:at].lower()
    is_prose = command.extras["is_prose"] or any(
        mark in before for mark in word_set("option.before-prose")
    )
    # In prose, an option is only what Discord's own copy writes, with no space: `como:Zel`.
    if name in command.extras["written_in"] or (is_prose and not touches_value):
        return False
    if name in SECRECY_OPTIONS:
        return True

    takes_several = command.extras["takes_several"]
    if (takes_several or command.extras["is_prose"]) and INLINE.search(text):
        return not any(at in range(*roll.span()) for roll in INLINE.finditer(text))
    return not (takes_several and ";" in text[at:])


def _read_value(option: app_commands.Parameter, text: str) -> tuple[Any, str]:
    """Return the option's value that a text begins with, or None, and what is left for the line."""
    for choice in option.choices:
        for name in (choice.name, str(choice.value)):
            if f"{fold(text)} ".startswith(f"{fold(name)} "):
                return choice.value, text[len(name) :]
    if option.type is OptionType.string and not option.choices:
        value, mark, comment = text.partition(" #")
        return value or None, mark + comment

    word = "".join(takewhile(lambda each: each not in " ;]", text))
    rest = text.removeprefix(word)
    if option.type is OptionType.boolean and (code := codes("option.switch").get(fold(word))):
        return code == "on", rest
    is_number = option.type is OptionType.integer and word.isdecimal() and len(word) <= _MOST_DIGITS
    if is_number and (option.min_value or 0) <= int(word) <= (option.max_value or 0):
        return int(word), rest
    return None, rest
