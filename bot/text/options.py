"""What belongs in one of a command's other options, but was typed in its line."""

import re
from collections.abc import Mapping

from bot.text.line import PREVIEW_MARK, Line
from bot.text.phrase import Phrase
from bot.text.terms import Kind
from mechanics.refusal import Refusal

YES = "sí"
# Alone or at the start of a comment. Further in, as in `busco la puerta secreta`, it is prose.
_SECRECY = re.compile(
    r"(?:(?:tirada|dificultad|resultado) )?(?:secret[oa]|ocult[oa]|privad[oa])\b(?: ?[:=] ?\w+)?"
    r"|.*?\b(?P<within>en secreto|en privado|a ciegas|secret[oa] ?[:=] ?\w+)"
)
_PLAINLY = re.compile(
    r"\b(?:en (?:secreto|privado)|secret[oa] ?[:=] ?(?:si|true))\b|(?<=\d )secret[oa]$"
)
_LAST = re.compile(r"(?<=[\w)] )secret[oa]$")
_OPTIONS = "como|objetivo|contra|a"
_NAMING = re.compile(rf"(?<!\S)({_OPTIONS}):(.+?)(?= (?:{_OPTIONS}):| secreta:|$)")


def with_option(line: str, option: str, value: str) -> str:
    """A corrected line that also fills an option."""
    return f"{line} {PREVIEW_MARK} {option}: {value}"


def split_option(fix: str) -> tuple[str, dict[str, str]]:
    line, _, filled = fix.partition(f" {PREVIEW_MARK} ")
    option, _, value = filled.partition(": ")
    return line, {option: value} if option else {}


def check_public(phrase: Phrase, option: str | None = None, *values: str) -> None:
    """Refuses to post in public a line that asks for secrecy. `option` is what would grant it."""
    line = phrase.line
    for run in phrase.runs():
        start, end = next((t.start for t in run if t.kind is Kind.WORD), run[0].start), run[-1].end
        if found := _SECRECY.match(line.body, start, end):
            span = found.span("within") if found["within"] else found.span()
            fixes = [with_option(line.swap(*span), option, value) for value in values if option]
            reason = "secret-in-line" if option else "cannot-be-secret"
            raise Refusal(
                reason, text=line.typed[slice(*span)], fixes=[*fixes, line.commenting(start, end)]
            )


def without_secrecy(text: str) -> tuple[str, bool]:
    """The line without the words that plainly ask for secrecy, and whether it had them."""
    line = Line.read(text)
    found = _PLAINLY.search(line.body)
    return (line.swap(*found.span()), True) if found else (text, False)


def check_unsecret(text: str, option: str | None = None) -> None:
    """For a line that is no roll. `option` is what would make its command secret, if any."""
    line = Line.read(text)
    # With no such option, the last word may be a thing's: `Mapa secreto`.
    if found := _PLAINLY.search(line.body) or (option and _LAST.search(line.body)):
        public = line.swap(*found.span())
        fixes = [with_option(public, option, YES), public] if option else [public]
        reason = "secret-in-line" if option else "cannot-be-secret"
        raise Refusal(reason, text=line.typed[slice(*found.span())], fixes=fixes)


def split_names(text: str) -> tuple[str, dict[str, str]]:
    """A saved line without the options that name characters, and those options."""
    line = Line.read(text)
    found = [*_NAMING.finditer(line.body)]
    if not found:
        return text, {}
    named = {each[1]: line.typed[slice(*each.span(2))].strip() for each in found}
    return line.swap(found[0].start(), found[-1].end(), " "), named


def with_names(line: str, named: Mapping[str, str]) -> str:
    return Line.read(line).plus(" ".join(f"{option}:{name}" for option, name in named.items()))
