"""Turn an uploaded file into the picture that is kept. It is slow, so a worker does it."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import TYPE_CHECKING

from mechanics.refusal import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_MEGABYTES = 20
MAX_MEGAPIXELS = 50
# The longest side that is kept, in pixels.
PORTRAIT_SIDE = 512
NOTE_SIDE = 2048

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_METADATA = {"exif", "xmp", "icc_profile"}
# More than pure noise takes at the longest side.
_MOST_KEPT_BYTES = 8 << 20
# What follows the length in the first box of a HEIC or an AVIF file.
_HEIF_MARK = b"ftyp"


def scaled_down(content: bytes, longest_side: int) -> bytes:
    """Return a picture as a still WebP: upright, no larger than asked, and with no metadata."""
    from PIL import ImageOps

    with _opened(content) as picture:
        # A JPEG can be decoded at a fraction of its size.
        picture.draft("RGB", (longest_side, longest_side))
        if picture.mode.startswith("I"):
            # Converting sixteen bits of grey would clip them to white.
            picture = picture.point(lambda grey: grey / 256)
        picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
        picture.thumbnail((longest_side, longest_side))
        picture = ImageOps.exif_transpose(picture)
        picture.info.clear()
        kept = BytesIO()
        picture.save(kept, "WEBP", quality=85)
    return kept.getvalue()


def check_kept(content: bytes) -> None:
    """Refuse a picture of a campaign's file, unless it is such as `scaled_down` returns."""
    with _opened(content) as picture:
        is_small = max(picture.size) <= NOTE_SIDE and len(content) <= _MOST_KEPT_BYTES
        is_still_webp = picture.format == "WEBP" and not getattr(picture, "is_animated", False)
        if not (is_small and is_still_webp) or _METADATA & picture.info.keys():
            raise Refusal("campaign-inconsistent")
        picture.load()


@contextmanager
def _opened(content: bytes) -> Iterator["Image"]:
    """Yield a picture that is yet to be decoded. Refuse one that is too large, or that fails to."""
    from PIL import Image, UnidentifiedImageError

    too_large = Refusal("picture-pixels", limit=MAX_MEGAPIXELS)
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(BytesIO(content), formats=_FORMATS) as picture,
        ):
            if picture.width * picture.height > MAX_MEGAPIXELS << 20:
                raise too_large
            yield picture
    except Refusal:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        is_heif = content.startswith(_HEIF_MARK, 4)
        raise Refusal("picture-heic" if is_heif else "picture-unknown") from None
    except Exception:
        # A damaged file can make a decoder raise nearly anything.
        raise Refusal("picture-damaged") from None
