"""A command's options as they were meant, whatever a client made of them.

After an edit, a suggestion can come back as its label. After a paste, the whole command can come in
its first field.
"""

from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import Any, NamedTuple

from discord import AppCommandOptionType as Kind
from discord import app_commands

from bot.reading.secrecy import secrecy_option_in
from bot.reading.several import INLINE
from bot.text.line import PREVIEW_MARK, fold
from bot.text.options import SECRECY_OPTIONS, YES, with_option
from bot.text.words import codes, word_set
from mechanics.refusal import Fix, Refusal

Command = app_commands.Command[Any, ..., None]

_MOST_DIGITS = 9


class _Label(NamedTuple):
    """Where an option's name and its colon are typed in the first field."""

    option: str
    start: int
    end: int


def may_be_garbled(options: Mapping[str, object]) -> bool:
    return any(
        isinstance(text, str) and (":" in text or PREVIEW_MARK in text or text.startswith("/"))
        for text in options.values()
    )


def without_reading(text: str) -> str:
    return text.partition(PREVIEW_MARK)[0].rstrip() if PREVIEW_MARK in text else text


def unpasted(command: Command, options: Mapping[str, Any]) -> dict[str, Any]:
    """Return the options with each that is typed in the first field in its own place."""
    meant = _set_apart(command, options)
    _check_no_stray_secrecy(command, meant, options.get(command.parameters[0].name))
    return meant


def _set_apart(command: Command, options: Mapping[str, Any]) -> dict[str, Any]:
    first = command.parameters[0]
    text, meant = options.get(first.name), dict(options)
    if not isinstance(text, str) or first.choices:
        return meant
    text = _without_lead(_without_lead(text, f"/{command.qualified_name} "), f"{first.name}:")
    marks = _own_labels(command, text)
    line = [text[: marks[0].start] if marks else text]
    for mark, end in zip(marks, [*(each.start for each in marks[1:]), None], strict=False):
        parameter, typed = command.get_parameter(mark.option), text[mark.end : end].strip()
        assert parameter is not None
        if parameter.type is not Kind.string or parameter.choices:
            value, rest = _one_word(parameter, typed)
        else:
            value, *note = typed.partition(" #")
            rest = "".join(note)
        if not value and value is not False:
            raise Refusal("option-in-line", option=parameter.name)
        if meant.get(parameter.name, parameter.default) not in (parameter.default, value):
            raise Refusal("option-twice", option=parameter.name)
        meant[parameter.name] = value
        line.append(rest)
    typed = " ".join(filter(None, map(str.strip, line)))
    meant[first.name] = typed if typed or first.required else first.default
    return meant


def _without_lead(text: str, lead: str) -> str:
    return text[len(lead) :].lstrip(" ") if text[: len(lead)].lower() == lead else text


def _own_labels(command: Command, text: str) -> list[_Label]:
    """Return the labels in a text that are the command's options, and not prose or one roll's."""
    starts = [text.lower().find(mark) for mark in word_set("option.before-prose")]
    prose = min([at for at in starts if at >= 0], default=len(text))
    prose = 0 if command.extras["is_prose"] else prose
    rolls = []
    if command.extras["takes_several"] or command.extras["is_prose"]:
        rolls = [each.span() for each in INLINE.finditer(text)]
        rolls = rolls or [(0, text.rfind(";") if prose else 0)]
    labels = []
    for label in _labels(command, text):
        # In prose, an option is only what Discord's own copy writes, with no space: `como:Zel`.
        is_prose = label.start >= prose and text.startswith(" ", label.end)
        is_in_roll = any(start <= label.start < end for start, end in rolls)
        if not is_prose and (not is_in_roll or label.option in SECRECY_OPTIONS):
            labels.append(label)
    return labels


def _labels(command: Command, text: str) -> Iterator[_Label]:
    others = {each.name for each in command.parameters[1:]} - {*command.extras["written_in"]}
    end = 0
    for word in text.split():
        start = text.index(word, end)
        end = start + len(word)
        name, colon, _ = word.lower().partition(":")
        if colon and name in others:
            yield _Label(name, start, start + len(name) + 1)


def _check_no_stray_secrecy(command: Command, options: Mapping[str, Any], typed: object) -> None:
    """Refuse a `secreto:sí` that is not this command's option, and would be posted as text.

    `typed` is the first field as it came, with any options that were pasted into it.
    """
    # A macro keeps its line's options. Prose is checked where it is read, since forms bring it too.
    if command.qualified_name == "macro guardar" or command.extras["is_prose"]:
        return
    own = next((each for each in command.parameters if each.name in SECRECY_OPTIONS), None)
    if own and options.get(own.name):
        return
    for name, text in options.items():
        if own and name == command.parameters[0].name and isinstance(text, str):
            # Before its comment, the line's own grammar reads it.
            text = text.partition("#")[2]
        if isinstance(text, str) and (stray := secrecy_option_in(text)):
            if own is None:
                raise Refusal("no-secrecy-option", text=stray)
            fixes = _moved_to_option(typed, stray, own) if isinstance(typed, str) else []
            raise Refusal("secret-in-line", text=stray, option=own.name, fixes=fixes)


def _moved_to_option(typed: str, stray: str, own: app_commands.Parameter) -> list[Fix]:
    """Return the line with each value of the option for secrecy, in place of the stray words."""
    if stray not in typed:
        return []
    line = " ".join(typed.replace(stray, " ").split()).rstrip(" #")
    kinds = {str(each.value): f"hide-{each.value}" for each in own.choices} or {YES: "secret"}
    return [Fix(with_option(line, own.name, value), kind) for value, kind in kinds.items()]


def _one_word(parameter: app_commands.Parameter, typed: str) -> tuple[Any, str]:
    """The value that a text begins with, or None, and what is left for the line."""
    word = "".join(takewhile(lambda each: each not in " ;]", typed))
    rest = typed[len(word) :]
    for choice in parameter.choices:
        for name in (choice.name, str(choice.value)):
            if f"{fold(typed)} ".startswith(f"{fold(name)} "):
                return choice.value, typed[len(name) :]
    if parameter.type is Kind.boolean:
        code = codes("option.switch").get(fold(word))
        return None if code is None else code == "on", rest
    if parameter.type is Kind.integer and word.isdecimal() and len(word) <= _MOST_DIGITS:
        is_within = (parameter.min_value or 0) <= int(word) <= (parameter.max_value or 0)
        return int(word) if is_within else None, rest
    return None, rest
