"""A command's options as they were meant, whatever a client made of them.

After an edit, a suggestion can come back as its label. After a paste, the whole command can come in
its first field.
"""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from discord import AppCommandOptionType as Kind
from discord import app_commands

from bot.text.line import PREVIEW_MARK, fold
from bot.text.options import SECRECY_OPTIONS, YES, secrecy_option_in, with_option
from bot.text.several import INLINE
from mechanics.refusal import Refusal

Command = app_commands.Command[Any, ..., None]

_SWITCH = {fold(YES): True, "true": True, "no": False, "false": False}
# Past this, people write prose, where an option is only what Discord's own copy writes: `como:Zel`.
_PROSE = re.compile(r"#|\bnotas? ?:", re.IGNORECASE)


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
    lead, labels = _patterns(command)
    text = lead.sub("", text)
    prose = found.start() if (found := _PROSE.search(text)) else len(text)
    prose = 0 if command.extras["is_prose"] else prose
    marks = [mark for mark in labels.finditer(text) if mark.start() < prose or not mark[2]]
    if command.extras["takes_several"] or command.extras["is_prose"]:
        # An option inside one of the rolls is that roll's.
        own = [each.span() for each in INLINE.finditer(text)] or [
            (0, text.rfind(";") * (prose > 0))
        ]
        marks = [
            m for m in marks if not any(a <= m.start() < b for a, b in own) or m[1] == "secreta"
        ]
    line = [text[: marks[0].start()] if marks else text]
    for mark, end in zip(marks, [*(each.start() for each in marks[1:]), None], strict=False):
        parameter, typed = command.get_parameter(mark[1].lower()), text[mark.end() : end].strip()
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
    for text in options.values():
        if isinstance(text, str) and (found := secrecy_option_in(text)):
            stray, fixes = text[slice(*found.span())], []
            if own is None:
                raise Refusal("no-secrecy-option", text=stray)
            if isinstance(typed, str) and stray in typed:
                line = " ".join(typed.replace(stray, " ").split()).rstrip(" #")
                values = [str(each.value) for each in own.choices] or [YES]
                fixes = [with_option(line, own.name, each) for each in values]
            raise Refusal("secret-in-line", text=stray, option=own.name, fixes=fixes)


@cache
def _patterns(command: Command) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """What a pasted command begins with, and the label of any of its other options."""
    first, *rest = [parameter.name for parameter in command.parameters]
    others = "|".join(name for name in rest if name not in command.extras["written_in"]) or "(?!)"
    return (
        re.compile(rf"^(?:/{command.qualified_name} +)?(?:{first}:)?", re.IGNORECASE),
        re.compile(rf"(?<!\S)({others}):( ?)", re.IGNORECASE),
    )


def _one_word(parameter: app_commands.Parameter, typed: str) -> tuple[Any, str]:
    """The value that a text begins with, or None, and what is left for the line."""
    word = re.split(r"[ ;\]]", typed)[0]
    rest = typed[len(word) :]
    for choice in parameter.choices:
        for name in (choice.name, str(choice.value)):
            if f"{fold(typed)} ".startswith(f"{fold(name)} "):
                return choice.value, typed[len(name) :]
    if parameter.type is Kind.boolean:
        return _SWITCH.get(fold(word)), rest
    if parameter.type is Kind.integer and re.fullmatch(r"[0-9]{1,9}", word):
        is_within = (parameter.min_value or 0) <= int(word) <= (parameter.max_value or 0)
        return int(word) if is_within else None, rest
    return None, rest
