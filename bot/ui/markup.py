"""Discord's Markdown, and keeping users' text out of it."""

import re
from functools import lru_cache

from bot.text.line import fold

NO_BREAK = "\u00a0"
_SPECIAL = re.compile(r"[\\*_~`|\[\]<]|^[#>-]")
_LIST_NUMBER = re.compile(r"^([0-9]+)\.(?= )")
# A backslash does not stop a mention, a link or an invite; an invisible space does.
_LIVE = re.compile(r"(?<=@)|(?<=:)(?=//)|(?<=\.gg)(?=/)|(?<=\.com)(?=/invite)")
_INVISIBLE_SPACE = "\u200b"
_MARKDOWN = re.compile(r"\\(.)|~~((?:\\.|[^\\])+?)~~|\*\*|`|^-# ", re.MULTILINE)
# Once it is escaped, and only in pairs within one line, so that none is left open.
_EMPHASIS = re.compile(
    r"(?<![\w\\])((?:\\\*){1,3}|(?:\\_){1,2}|(?:\\~){2}|(?:\\\|){2})(?=\S)((?:\\.|[^\\]){1,400}?)(?<=\S)\1(?!\w)"
)
_SPOILER = re.compile(r"\|\|.+?\|\|")
_ESCAPED = re.compile(r"\\(.)")


class Markup(str):
    """Text that is already fit for a message, and must not be escaped again."""

    __slots__ = ()


def escape(text: str) -> Markup:
    return text if isinstance(text, Markup) else _escaped(text)


@lru_cache(maxsize=1024)
def _escaped(text: str) -> Markup:
    text = _LIST_NUMBER.sub(r"\1\\.", _SPECIAL.sub(r"\\\g<0>", text))
    return Markup(_LIVE.sub(_INVISIBLE_SPACE, text))


def quote(prose: str) -> list[Markup]:
    """Someone's own words, with their emphasis. As a quote, they cannot pass for the bot's."""
    return [Markup(f"> {_emphasised(line) or _INVISIBLE_SPACE}") for line in prose.splitlines()]


def _emphasised(line: str) -> str:
    def kept(found: re.Match[str]) -> str:
        mark = found[1].replace("\\", "")
        return f"{mark}{_EMPHASIS.sub(kept, found[2])}{mark}"

    return _EMPHASIS.sub(kept, escape(line))


def without_spoilers(markup: str) -> str:
    """For where Discord would not cover them, as in a menu."""
    return _SPOILER.sub("▮▮▮", markup)


def unescape(text: str) -> str:
    """The text that was given to `escape`."""
    return _ESCAPED.sub(r"\1", text).replace(_INVISIBLE_SPACE, "")


def flatten(text: str) -> str:
    """The text without its Markdown. What was struck out goes in brackets."""

    def plain(found: re.Match[str]) -> str:
        return found[1] or (f"({flatten(found[2])})" if found[2] else "")

    return _MARKDOWN.sub(plain, text).replace(_INVISIBLE_SPACE, "")


def join(*parts: str | None, by: str = " · ") -> Markup:
    """The parts that are not empty, side by side."""
    return Markup(by.join([p if isinstance(p, Markup) else _escaped(p) for p in parts if p]))


def bold(text: str) -> Markup:
    return Markup(f"**{escape(text)}**")


def number(value: int) -> Markup:
    return Markup(value if value >= 0 else f"−{-value}")


def signed(value: int) -> Markup:
    return Markup(f"+{value}" if value >= 0 else number(value))


def mention(user_id: int) -> Markup:
    return Markup(f"<@{user_id}>")


def channel_link(channel_id: int) -> Markup:
    return Markup(f"<#{channel_id}>")


def width(text: str) -> int:
    """The one measure of length: UTF-16 units, the most that Discord may count. An emoji is two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def clip(text: str, room: int) -> str:
    if width(text) <= room:
        return text
    return text.encode("utf-16-le")[: 2 * (room - 1)].decode("utf-16-le", "ignore") + "…"


def moment(at: int) -> Markup:
    """A time that each reader sees in their own zone."""
    return Markup(f"<t:{at}:f>")


def file_stem(name: str) -> str:
    """A name in what every file system takes. It may come out empty."""
    return "-".join(re.findall("[a-z0-9]+", fold(name)))


def brief(text: Markup, room: int) -> Markup:
    """Cut, without its Markdown, only if it is too wide. Escaping may double what is left."""
    return text if width(text) <= room else escape(clip(flatten(text), room // 2))
