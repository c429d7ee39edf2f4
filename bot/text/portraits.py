"""Check the link of a character's portrait."""

import re

from mechanics.refusal import Refusal

_HOST = r"(?:[a-z0-9](?:[a-z0-9-]*[a-z0-9])?\.)+[a-z]{2,}"
_PORTRAIT = re.compile(rf"https://{_HOST}(?::[0-9]+)?/[!-;=?-~]+", re.IGNORECASE | re.ASCII)
_UPLOADS = ("https://cdn.discordapp.com/attachments/", "https://media.discordapp.net/attachments/")


def checked_portrait(url: str) -> str:
    """Return the link to keep, or refuse one that Discord would not show."""
    if url and not _PORTRAIT.fullmatch(url):
        raise Refusal("portrait-url")
    # An upload's signature expires in a day, and Discord signs anew a link that has none.
    return url.partition("?")[0] if url.startswith(_UPLOADS) else url
