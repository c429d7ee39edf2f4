"""Tell what a chat message asks of the bot, if anything."""

import re
from typing import NamedTuple

from bot.reading.finding_rolls import ATTACKS, MAX_ROLLS, Likeness, RollFinder, split_command
from bot.reading.posts import speaker_label, without_prose
from bot.reading.secrecy import asks_for_secret_rolls, prose_line, secrecy_option_in
from bot.text.line import SPOILER, blank_spoilers
from bot.text.options import YES
from bot.text.words import word_set

# Code and quotations. What someone shows as an example, they do not roll.
_CITED = re.compile(r"```.*?```|`[^`\n]*`|^>>> .*|^> [^\n]*", re.DOTALL | re.MULTILINE)
# Stands for the bot's mention, so that nothing else need know its id. No text holds it.
_MENTION = "\0"
_NO_ROLL = (Likeness.PROSE, Likeness.DEED)


class Request(NamedTuple):
    """The command that a message stands for, and its line."""

    command: str
    line: str


# The message is for the bot, but is not understood.
HELP = Request("", "")


def own_words(content: str, mentions: list[str]) -> str:
    """Return a message without what it cites, and with a mark for each mention of the bot."""
    own = _CITED.sub(" ", content.replace(_MENTION, "")).strip()
    for mention in mentions:
        own = own.replace(mention, _MENTION)
    return own


def blank_citations(text: str) -> str:
    """Return a text with spaces in place of its code and quotations, so that positions match."""
    return _CITED.sub(lambda found: " " * len(found[0]), text)


def read_message(own: str, finder: RollFinder, is_direct: bool) -> Request | None:
    """Return what the `own_words` of a message ask for, or None if they are only conversation.

    `Salto [[agi gd9]] @Cubilete` is `Request("chequeo", "agi gd9")`. A roll under a spoiler is
    asked for as a secret one.
    """
    in_sight = _read_text(blank_spoilers(own).strip(), finder, is_direct)
    is_covered = "||" in own and (in_sight in (None, HELP) or finder.covers_roll(own))
    request = _read_text(SPOILER.sub(r"\1", own).strip() if is_covered else own, finder, is_direct)
    if request is None or request is HELP:
        return in_sight
    if is_covered and request.command in ATTACKS:
        return HELP

    # The prose around a roll is left out of its line, but a wish for secrecy must not be.
    if (is_covered or asks_for_secret_rolls(own)) and not secrecy_option_in(request.line):
        return Request(request.command, f"{request.line} secreta:{YES}")
    return request


def _read_text(own: str, finder: RollFinder, is_direct: bool) -> Request | None:
    text = own.replace(_MENTION, " ").strip().lstrip(",: ")
    if spans := finder.inline(text):
        first, post = text[slice(*spans[0])], without_prose(text, spans)
        if len(spans) == 1 and finder.likeness(first) is Likeness.DEED:
            return HELP
        return _request_for(first if post == f"[[{first}]]" else post)

    if text.startswith("/") and split_command(text)[0]:
        return _request_for(text)
    if is_direct or own.startswith(_MENTION):
        likeness = finder.likeness(text)
        # A question such as «¿cómo tiro agi?» is about a roll, and asks for none.
        is_question = ("?" in text or "¿" in text) and likeness is not Likeness.PLAIN
        return HELP if is_question or likeness in _NO_ROLL else _request_for(text)

    before, mention, after = own.rpartition(_MENTION)
    if not mention:
        return None
    # Brackets that are left open, or that may have been meant for a roll.
    bracketed = [part.partition("]")[0] for part in text.split("[[")[1:MAX_ROLLS]]
    if any(finder.likeness(part) is not Likeness.PROSE for part in bracketed):
        return HELP

    line = after.strip() or text
    if finder.likeness(line) < Likeness.PLAIN:
        return None
    if after.strip() and (label := speaker_label(before)):
        rolls = [line[slice(*span)].strip() for span in finder.spans(line)] or [line]
        line = " ".join([label, *(f"[[{roll}]]" for roll in rolls)])
    return _request_for(line)


def missing_step(text: str) -> str | None:
    """Return what a message that is no roll asks to make: `no-sheet` for «crear personaje»."""
    words = {token.text for token in prose_line(text).tokens}
    if words & word_set("post.new-character"):
        return "no-sheet"
    return "no-table" if words & word_set("post.new-table") else None


def _request_for(text: str) -> Request:
    """Return the command that a text names or, failing that, the one that its roll belongs to."""
    command, line = (None, text) if "[[" in text else split_command(text)
    if not line:
        return HELP
    has_grade = any(token.text in word_set("post.grade") for token in prose_line(line).tokens)
    is_check = has_grade and ";" not in line and line.count("[[") < 2
    return Request(command or ("chequeo" if is_check else "tirar"), line)
