"""Discord's Markdown, and keeping users' text out of it."""

import re
from functools import lru_cache

from bot.text.line import SPOILER, fold

NO_BREAK = "\u00a0"
_SPECIAL = re.compile(r"[\\*_~`|\[\]<]|^[#>-]")
_LIST_NUMBER = re.compile(r"^([0-9]+)\.(?= )")
# A backslash does not stop a mention, a link or an invite; an invisible space does.
_LIVE = re.compile(r"(?<=@)|(?<=:)(?=//)|(?<=\.gg)(?=/)|(?<=\.com)(?=/invite)")
_INVISIBLE_SPACE = "\u200b"
_MARKDOWN = re.compile(r"\\(.)|~~((?:\\.|[^\\])+?)~~|\*\*|`|^-# ", re.MULTILINE)
# Once it is escaped, and only in pairs within one line, so that none is left open.
_EMPHASIS = re.compile(
    r"(?<![\w\\])((?:\\\*){1,3}|(?:\\_){1,2}|(?:\\~){2})(?=\S)((?:\\.|[^\\]){1,400}?)(?<=\S)\1(?!\w)"
)
# An address, less the punctuation and emphasis after it. Its own brackets come in pairs.
_LINK = re.compile(
    r"(https?://(?:[^\s<>()\[\]|`\\\"«»“”]|\([\w%,.-]*\))+(?<![.,;:!?*_~'…]))", re.IGNORECASE
)
_INVITE = re.compile(r"discord(?:\.gg|(?:app)?\.com/invite)/", re.IGNORECASE)
_ESCAPED = re.compile(r"\\(.)")


class Markup(str):
    """Text that is already fit for a message, and must not be escaped again."""

    __slots__ = ()


def escape(text: str) -> Markup:
    """Return users' text with no Markdown but its spoilers, which stay covered."""
    return text if isinstance(text, Markup) else _escaped(text)


@lru_cache(maxsize=1024)
def _escaped(text: str) -> Markup:
    # Splitting leaves what is covered at the odd places, so bars only ever come in pairs.
    return Markup("||".join(map(_escape_all, SPOILER.split(text))))


def _escape_all(text: str) -> str:
    """Escape all Markdown, and disarm mentions, links and invites."""
    if text.replace(" ", "").isalnum():
        return text
    text = _LIST_NUMBER.sub(r"\1\\.", _SPECIAL.sub(r"\\\g<0>", text))
    return _LIVE.sub(_INVISIBLE_SPACE, text)


def quote(prose: str) -> list[Markup]:
    """Return someone's own words as a quote, which cannot pass for the bot's.

    They keep their emphasis, spoilers and links.
    """
    lines = []
    for line in spoilers_by_line(prose).splitlines():
        escaped = "||".join(map(_escape_but_links, SPOILER.split(line)))
        lines.append(Markup(f"> {_EMPHASIS.sub(_restore_emphasis, escaped) or _INVISIBLE_SPACE}"))
    return lines


def _escape_but_links(text: str) -> str:
    """Escape all but links. In angle brackets they get no preview, which their author may lack."""
    pieces = []
    for at, piece in enumerate(_LINK.split(text)):
        is_link = at % 2 == 1 and not _INVITE.search(piece)
        pieces.append(f"<{piece}>" if is_link else _escape_all(piece))
    return "".join(pieces)


def _restore_emphasis(found: re.Match[str]) -> str:
    """Return an escaped span of emphasis with its marks working again."""
    # Discord would leave a spoiler uncovered if emphasis took only one of its ends.
    if found[2].count("||") % 2:
        return found[0]
    mark = found[1].replace("\\", "")
    return f"{mark}{_EMPHASIS.sub(_restore_emphasis, found[2])}{mark}"


def spoilers_by_line(text: str) -> str:
    """Return the text with each line of a spoiler covered apart, so that any can be shown alone."""

    def cover(found: re.Match[str]) -> str:
        return "\n".join(f"||{line}||" if line.strip() else line for line in found[1].split("\n"))

    return SPOILER.sub(cover, text)


def without_spoilers(text: str) -> str:
    """Return the text with its spoilers blacked out, for where Discord would not cover them."""
    return SPOILER.sub("▮▮▮", text)


def excerpt(prose: str, room: int) -> Markup:
    """Return the start of a text on one line, fit for a menu too."""
    return escape(clip(" ".join(without_spoilers(prose).split()), room))


def unescape(text: str) -> str:
    """Return the text that was given to `escape`."""
    return _ESCAPED.sub(r"\1", text).replace(_INVISIBLE_SPACE, "")


def flatten(text: str) -> str:
    """Return the text without its Markdown. What was struck out goes in brackets."""

    def plain(found: re.Match[str]) -> str:
        return found[1] or (f"({flatten(found[2])})" if found[2] else "")

    return _MARKDOWN.sub(plain, text).replace(_INVISIBLE_SPACE, "")


def join(*parts: str | None, by: str = " · ") -> Markup:
    """Return the parts that are not empty, escaped and side by side."""
    return Markup(by.join([p if isinstance(p, Markup) else _escaped(p) for p in parts if p]))


def bold(text: str) -> Markup:
    return Markup(f"**{escape(text)}**")


def number(value: int) -> Markup:
    """Return a number, with a true minus sign if it is negative."""
    return Markup(value if value >= 0 else f"−{-value}")


def signed(value: int) -> Markup:
    """Return a number with its sign: `+2`, or `−1`."""
    return Markup(f"+{value}" if value >= 0 else number(value))


def mention(user_id: int) -> Markup:
    return Markup(f"<@{user_id}>")


def channel_link(channel_id: int) -> Markup:
    return Markup(f"<#{channel_id}>")


def width(text: str) -> int:
    """Return a text's length in UTF-16 units, the most that Discord may count. An emoji is two."""
    if text.isascii():
        return len(text)
    # Much quicker than "utf-16-le", but it begins with a byte order mark.
    return len(text.encode("utf-16", "surrogatepass")) // 2 - 1


def clip(text: str, room: int) -> str:
    """Return as much of the text as fits. A spoiler that would be cut open is left out whole."""
    if width(text) <= room:
        return text
    kept = text.encode("utf-16-le")[: 2 * (room - 1)].decode("utf-16-le", "ignore")
    for spoiler in SPOILER.finditer(text):
        if spoiler.start() < len(kept) < spoiler.end():
            kept = kept[: spoiler.start()]
    return kept + "…"


def moment(at: int) -> Markup:
    """Return a time that each reader sees in their own zone."""
    return Markup(f"<t:{at}:f>")


def file_stem(name: str) -> str:
    """Return a name that every file system takes, or "": `La Señal` gives `la-senal`."""
    return "-".join(re.findall("[a-z0-9]+", fold(name)))


def brief(text: Markup, room: int) -> Markup:
    """Return the text or, if it is too wide, its start with no Markdown."""
    # Escaping may double what is left.
    return text if width(text) <= room else escape(clip(flatten(text), room // 2))
