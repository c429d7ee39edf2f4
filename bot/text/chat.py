"""What a chat message asks of the bot, if anything."""

import re
from itertools import islice
from typing import NamedTuple

from bot.text import spanish
from bot.text.line import SPOILER, blank_spoilers, fold, key
from bot.text.options import asks_for_secret_rolls, secrecy_option_in
from bot.text.several import INLINE, MAX_ROLLS, Reader, split_command
from mechanics.dice.limits import MAX_LENGTH

# What someone quotes, or shows as an example, they do not roll.
_CITED = re.compile(r"```.*?```|`[^`\n]*`|^>>> .*|^> [^\n]*", re.DOTALL | re.MULTILINE)
# Both games have a MEN, and with no table only the difficulty tells them apart.
_GRADE = re.compile(r"^[^#]*\bgd ?[0-9]", re.IGNORECASE)
_QUESTION = re.compile(r"¿[^#]*|[^#¿]*\?")
_ORDERS = ("tira", "tirame", "lanza", "lanzame", "roll")
_HELP = re.compile(
    r"^(?:/?ayuda|help|\?|)$|\bcomo (?:se )?(?:jueg[ao]|funciona|empiezo)"
    r"|^(?:cuant[ao]s?|que hago)\b"
)


class Request(NamedTuple):
    """With no command, someone wants to know how to ask."""

    command: str | None
    line: str = ""


def may_ask(content: str) -> bool:
    """Of a message that does not mention the bot. Nearly all stop here."""
    return "[[" in content or content.startswith("/")


def read_message(
    content: str, mention: re.Pattern[str], reader: Reader, is_direct: bool
) -> Request | None:
    """Return what a message asks for. A roll under a spoiler is asked for as a secret one."""
    own = _CITED.sub(" ", content).strip()
    if SPOILER.search(own):
        in_sight = _read(blank_spoilers(own).strip(), mention, reader, is_direct)
        if not (in_sight and in_sight.command) or reader.covers_roll(own):
            covered = _read(SPOILER.sub(r"\1", own).strip(), mention, reader, is_direct)
            if covered and covered.command in ("tirar", "chequeo"):
                return Request(covered.command, f"{covered.line} secreta:sí")
            # An attack cannot be secret.
            return Request(None) if covered and covered.command else in_sight
    request = _read(own, mention, reader, is_direct)
    if not (request and request.command) or secrecy_option_in(request.line):
        return request
    # What is written around a roll is left out of its line, but a wish for secrecy must not be.
    if asks_for_secret_rolls(own):
        return Request(request.command, f"{request.line} secreta:sí")
    return request


def _read(own: str, mention: re.Pattern[str], reader: Reader, is_direct: bool) -> Request | None:
    text = mention.sub(" ", own).strip().lstrip(",: ")
    if inline := [each[1] for each in reader.inline(text)]:
        if not inline[1:] and reader.is_deed(inline[0]):
            return Request(None)
        several = " ".join(f"[[{each}]]" for each in inline)
        return Request("tirar", several) if inline[1:] else _asked(inline[0])
    is_addressed = is_direct or mention.match(own) is not None
    if text.startswith("/") and split_command(text)[0]:
        return _asked(text)
    if is_addressed and reader.is_meant(text):
        # `como tiro agi?` asks about a roll, and `agi gd9 ¿llego?` makes one.
        is_question = _QUESTION.fullmatch(text) and not reader.is_roll(text, must_lead=True)
        return Request(None) if is_question else _asked(text)
    # At a message's end, a mention asks only for a line that begins as a roll.
    if mention.fullmatch(own.rpartition(" ")[2]) and reader.is_roll(text, must_lead=True):
        return _asked(text)
    # As after some prose, or after the prefix that calls a Tupperbox character.
    if (after := mention.split(own)[1:]) and reader.is_roll(after[-1], must_lead=True):
        return _asked(after[-1])
    # Talk about the bot gets no answer, but whoever tried to do something must not wait for one.
    first = key(text.partition(" ")[0])
    is_deed = first in spanish.OPENING or first in _ORDERS or reader.is_meant(first)
    is_lost = is_direct or is_deed or text.startswith("/") or _HELP.search(fold(text[:MAX_LENGTH]))
    is_begun = any(reader.is_meant(word) for word in re.findall(r"\[\[(\w+) ", text))
    is_unread = (is_begun or ("[[" in text and "]]" not in text)) and mention.search(own)
    return Request(None) if (is_addressed and is_lost) or is_unread else None


def may_name_macro(content: str, mention: re.Pattern[str], reader: Reader) -> bool:
    """Whether it has, where a roll would be, something that only its author's macros could tell."""
    own = SPOILER.sub(r"\1", _CITED.sub(" ", content)).strip()
    inline = [each[1] for each in islice(INLINE.finditer(own), MAX_ROLLS)]
    led = [mention.sub("", own).strip()] if mention.match(own) and not inline else []
    return any(each.strip() and not reader.is_meant(each) for each in inline or led)


def _asked(text: str) -> Request:
    command, line = split_command(text)
    usual = "chequeo" if _GRADE.search(line) and ";" not in line else "tirar"
    return Request(command or usual, line) if line else Request(None)
