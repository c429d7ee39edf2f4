"""Check the link of a character's portrait, and tell it from the key of an uploaded picture."""

import re

from mechanics.refusal import Refusal

_HOST = r"(?:[a-z0-9](?:[a-z0-9-]*[a-z0-9])?\.)+[a-z]{2,}"
_PORTRAIT = re.compile(rf"https://{_HOST}(?::[0-9]+)?/[!-;=?-~]+", re.IGNORECASE | re.ASCII)
_UPLOADS = ("https://cdn.discordapp.com/attachments/", "https://media.discordapp.net/attachments/")
# An uploaded picture goes by this and the hash of its content, which nobody can type or guess.
UPLOAD_PREFIX = "upload:"


def is_upload(portrait: str) -> bool:
    return portrait.startswith(UPLOAD_PREFIX)


def checked_portrait(url: str) -> str:
    """Return the link to keep, or refuse one that Discord would not show."""
    if url and not _PORTRAIT.fullmatch(url):
        raise Refusal("portrait-url")
    # An upload's signature expires in a day, and Discord signs anew a link that has none.
    return url.partition("?")[0] if url.startswith(_UPLOADS) else url
