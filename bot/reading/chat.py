"""Tell what a chat message asks of the bot, if anything."""

import re
from itertools import islice
from typing import NamedTuple

from bot.reading.posts import speaker_label, without_prose
from bot.reading.secrecy import asks_for_secret_rolls, beginning, secrecy_option_in
from bot.reading.several import ATTACKS, INLINE, MAX_ROLLS, RollFinder, split_command
from bot.text.line import SPOILER, blank_spoilers
from bot.text.options import YES
from bot.text.words import word_set

# What someone quotes, or shows as an example, they do not roll.
_CITED = re.compile(r"```.*?```|`[^`\n]*`|^>>> .*|^> [^\n]*", re.DOTALL | re.MULTILINE)
# What stands for the bot's mention, so that nothing else need know its id. No text holds it.
_MENTION = "\0"


class Request(NamedTuple):
    """With no command, someone wants to know how to ask."""

    command: str | None
    line: str = ""


def may_ask(content: str) -> bool:
    """Say whether a message with no mention may ask for a roll. Nearly all stop here."""
    return "[[" in content or content.startswith("/")


def own_words(content: str, mentions: list[str]) -> str:
    """Return a message without what it cites, and with a mark for each mention of the bot."""
    own = _CITED.sub(" ", content.replace(_MENTION, "")).strip()
    for mention in mentions:
        own = own.replace(mention, _MENTION)
    return own


def read_message(own: str, finder: RollFinder, is_direct: bool) -> Request | None:
    """Return what a message asks for. A roll under a spoiler is asked for as a secret one."""
    request = _read(own, finder, is_direct)
    is_secret = asks_for_secret_rolls(own)
    if SPOILER.search(own):
        in_sight = _read(blank_spoilers(own).strip(), finder, is_direct)
        if not (in_sight and in_sight.command) or finder.covers_roll(own):
            request, is_secret = _read(SPOILER.sub(r"\1", own).strip(), finder, is_direct), True
            if not (request and request.command):
                return in_sight
            if request.command in ATTACKS:
                return Request(None)
    # What is written around a roll is left out of its line, but a wish for secrecy must not be.
    if request and request.command and is_secret and not secrecy_option_in(request.line):
        return Request(request.command, f"{request.line} secreta:{YES}")
    return request


def _read(own: str, finder: RollFinder, is_direct: bool) -> Request | None:
    text = own.replace(_MENTION, " ").strip().lstrip(",: ")
    if spans := finder.inline(text):
        first, line = text[slice(*spans[0])], without_prose(text, spans)
        if spans[1:]:
            return Request("tirar", line)
        if finder.is_deed(first):
            return Request(None)
        return _asked(first) if line == f"[[{first}]]" else Request(_usual_command(first), line)
    if text.startswith("/") and split_command(text)[0]:
        return _asked(text)
    if is_direct or own.startswith(_MENTION):
        return _asked(text) if finder.is_ordered(text) else Request(None)
    before, mention, after = own.rpartition(_MENTION)
    if mention and finder.is_begun(text):
        return Request(None)
    # At a message's end, or after some prose, a mention asks only for a line that begins as a roll.
    line = after.strip() or text
    if mention and finder.opens_with_roll(line):
        label = speaker_label(before) if after.strip() else ""
        if not label:
            return _asked(line)
        parts = [line[slice(*span)].strip() for span in finder.spans(line)] or [line]
        return Request(_usual_command(line), " ".join([label, *(f"[[{p}]]" for p in parts)]))
    return None


def may_name_macro(own: str) -> bool:
    """Say whether a message has, where a roll would be, what only its author's macros can tell."""
    own = SPOILER.sub(r"\1", own).strip()
    inline = [each[1] for each in islice(INLINE.finditer(own), MAX_ROLLS)]
    led = [own.replace(_MENTION, "")] if own.startswith(_MENTION) and not inline else []
    return any(each.strip() and not RollFinder().is_meant(each) for each in inline or led)


def _asked(text: str) -> Request:
    command, line = split_command(text)
    return Request(command or _usual_command(line), line) if line else Request(None)


def _usual_command(line: str) -> str:
    is_graded = any(token.text in word_set("post.grade") for token in beginning(line).tokens)
    return "chequeo" if is_graded and ";" not in line else "tirar"
