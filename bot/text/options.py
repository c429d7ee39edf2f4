"""Attach a command's other options to a corrected line: `men gd9 ⟶ secreta: sí`.

This notation is only how a fix carries them. The card that offers it shows them as Discord does.
"""

from bot.text.line import PREVIEW_MARK
from mechanics.refusal import Fix, reworded

YES = "sí"
# No command has an option of this name: a corrected line names another command with it.
COMMAND = "comando"
# The options with which a command hides what it does.
SECRECY_OPTIONS = ("secreta", "secreto", "oculta")


def with_option(line: str, option: str, value: str) -> str:
    """Return a corrected line that also fills an option, unless it has filled it already."""
    if option in split_option(line)[1]:
        return line
    return reworded(line, f"{line} {PREVIEW_MARK} {option}: {value}")


def written_in(fix: str) -> Fix:
    """Return a corrected line with the options that it fills typed in it, as `como:Nora` is."""
    line, filled = split_option(fix)
    body, mark, comment = line.partition("#")
    options = [f"{option}:{value}" for option, value in filled.items()]
    return reworded(fix, " ".join([body.strip(), *options, mark + comment]).strip())


def for_command(fix: str, command: str) -> str:
    """Return a corrected line that is for another command than the one that was typed."""
    return with_option(fix, COMMAND, command)


def split_option(fix: str) -> tuple[str, dict[str, str]]:
    """Return a corrected line without its options, and the value of each."""
    line, *filled = fix.split(f" {PREVIEW_MARK} ")
    pairs = [text.partition(": ") for text in filled]
    return line, {option: value for option, _, value in pairs}
