"""Turn a file that a person has saved into text."""

# In this order, unless a byte order mark tells. The last is that of Excel's plain CSV.
_ENCODINGS = ["utf-8", "windows-1252"]


def decode_text(data: bytes) -> str:
    """Return a file's text, without its byte order mark."""
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(data, user_encodings=_ENCODINGS).unicode_markup or ""
