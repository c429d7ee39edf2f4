"""What belongs in one of a command's other options, but was typed in its line."""

import re
from collections.abc import Mapping, Sequence

from bot.text.line import PREVIEW_MARK, Line, fold
from bot.text.phrase import Phrase
from bot.text.terms import Kind
from mechanics.refusal import Refusal, reworded

YES = "sí"
# No command has an option of this name: a corrected line names another command with it.
COMMAND = "comando"
_QUOTED = 40
_SECRET = r"(?:secret[oa]|ocult[oa]|privad[oa])\b"
# What leaves no doubt, so that a macro may keep it.
_PLAINLY = re.compile(
    r"\b(?:en (?:secreto|privado)|secret[oa] ?[:=] ?(?:si|true))\b|(?<=\d )secret[oa]$"
)
# Before a verb of knowing. To be seen is part of the story, unless it says what or by whom.
_LEST = r"(?:sin que|(?:para )?que (?:no|nadie(?: mas)?))(?: l[oa])? "
_KEPT = r"(?:la dif\w*|el gd|el resultado|la tirada|los demas|los otros|el resto|la mesa)\b"
# The word on its own asks for secrecy. After a noun, as in `la puerta secreta`, it is prose.
_ASKING = re.compile(
    r"(?:[(\[,;] ?)?(?:\b(?:en (?:secreto|privado)|a ciegas|secret[oa] ?[:=] ?(?!no)\w+)\b"
    r"|\bsolo (?:para|lo vea|la vea) (?:mi$|yo|(?:el |la )?(?:gm|dj|dm|master|narradora?)\b)"
    rf"|\b(?:sin (?:decir|mostrar)\w*|no (?:les? )?digas) {_KEPT}"
    rf"|\b{_LEST}(?:(?:sepan?|se enteren?)\b(?: {_KEPT})?|vean? {_KEPT})"
    rf"|\b(?:tirada|resultado|dif|dificultad) {_SECRET}(?! [0-9])"
    rf"|(?:(?<=[(\[,;])|(?<=[0-9,;] )|(?<=dif )|(?<=dificultad )){_SECRET})[)\],]?"
)
# An option as Discord writes it, with no space. No sentence has one.
_SECRECY_OPTION = re.compile(
    r"\b(?:(?:secret|privad|ocult)[oa]:(?:si|true)|oculta:(?:dificultad|resultado))\b"
)
_READERS_OPTION = re.compile(r"(?<!\S)para:[^\s/]+")
# The options with which a command hides what it does.
SECRECY_OPTIONS = ("secreta", "secreto", "oculta")
_OPENS_COMMENT = re.compile(_SECRET)
_ENDS_LINE = re.compile(rf"(?<= ){_SECRET}$")
_OPTIONS = "como|objetivo|contra|a"
_NAMING = re.compile(rf"(?<!\S)({_OPTIONS}):(.+?)(?= (?:{_OPTIONS}):| secreta:|$)")


def with_option(line: str, option: str, value: str) -> str:
    """A corrected line that also fills an option, unless it has filled it already."""
    if option in split_option(line)[1]:
        return line
    return reworded(line, f"{line} {PREVIEW_MARK} {option}: {value}")


def for_command(fix: str, command: str) -> str:
    """Return a corrected line that is for another command than the one that was typed."""
    return with_option(fix, COMMAND, command)


def split_option(fix: str) -> tuple[str, dict[str, str]]:
    line, *filled = fix.split(f" {PREVIEW_MARK} ")
    return line, {option: value for option, _, value in (each.partition(": ") for each in filled)}


def check_public(phrase: Phrase, option: str | None = None, *values: str) -> None:
    """As `check_unsecret`, for a line whose comment is known: its first word is on its own too."""
    line = phrase.line
    _refuse(line, _ASKING.search(line.body), option, values)
    for run in phrase.runs():
        start = next((t.start for t in run if t.kind is Kind.WORD), run[0].start)
        _refuse(line, _OPENS_COMMENT.match(line.body, start), option, values)


def check_unsecret(text: str, option: str | None = None, *values: str) -> None:
    """Refuses to post in public a line that asks for secrecy. `option` is what would grant it.

    It goes before the line is read, or the fix of another fault could make a comment of the words.
    """
    line = Line.read(text)
    # Only a roll's comment, or a thing's name, may well end in the word.
    last = option and not values and _ENDS_LINE.search(line.body)
    _refuse(line, _ASKING.search(line.body) or last or None, option, values or (YES,))


def _refuse(
    line: Line, found: re.Match[str] | None, option: str | None, values: Sequence[str]
) -> None:
    """Refuse the words that were found. No fix makes them a comment: one tap would publish it."""
    if found:
        fixes = [with_option(line.swap(*found.span(), " "), option, v) for v in values if option]
        text = line.typed[slice(*found.span())].strip(" ,;()[]")
        if option is None:
            raise Refusal("cannot-be-secret", text=text)
        raise Refusal("secret-in-line", text=text, option=option, fixes=fixes)


def asks_for_secrecy(text: str) -> bool:
    """Return whether a line asks for secrecy, in words before its `#` or as an option anywhere."""
    return bool(_ASKING.search(fold(text.partition("#")[0])) or secrecy_option_in(text))


def secrecy_option_in(text: str) -> re.Match[str] | None:
    """Return where a text has something like `secreto:sí`, if it does."""
    return _SECRECY_OPTION.search(fold(text))


def asks_for_secret_rolls(post: str) -> bool:
    """Return whether a post asks for secrecy as an option, or in words after its last `[[roll]]`.

    Earlier words, as in `le paso la nota en secreto [[agi]]`, are part of the story.
    """
    _, brackets, after = post.rpartition("]]")
    after = fold(after).strip() if brackets else ""
    return bool(secrecy_option_in(post) or asks_for_secrecy(after) or re.fullmatch(_SECRET, after))


def check_public_speech(prose: str) -> None:
    """Refuse to say aloud what is typed with an option for secrecy, or for its readers."""
    if found := secrecy_option_in(prose) or _READERS_OPTION.search(fold(prose)):
        raise Refusal("speech-is-public", text=prose[slice(*found.span())][:_QUOTED])


def without_secrecy(text: str) -> tuple[str, bool]:
    """The line without the words that plainly ask for secrecy, and whether it had them."""
    line = Line.read(text)
    found = _PLAINLY.search(line.body)
    return (line.swap(*found.span()), True) if found else (text, False)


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
