"""What becomes of the files that people really upload."""

import struct
import zlib
from io import BytesIO

import pytest
from PIL import Image

from bot.ui.uploads import check_kept, scaled_down
from mechanics.refusal import Refusal

RED, BLUE = (255, 0, 0), (0, 0, 255)


def saved(picture, kind, **options):
    file = BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def kept(content):
    scaled = scaled_down(content, 512)
    check_kept(scaled)
    return Image.open(BytesIO(scaled))


def is_near(colour, wanted):
    return all(abs(one - other) < 30 for one, other in zip(colour[:3], wanted, strict=True))


def phone_photo():
    """Return a photo that is red on its left, and is to be turned a quarter clockwise."""
    picture = Image.new("RGB", (2000, 1000), BLUE)
    picture.paste(RED, (0, 0, 1000, 1000))
    exif = Image.Exif()
    exif[0x0112] = 6
    exif[0x010F] = "zzmarca"
    exif.get_ifd(0x8825)[2] = (40.0, 25.0, 0.0)
    return saved(picture, "JPEG", exif=exif, comment="zzcomentario", xmp=b"<x>zzautora</x>")


def png_claiming(width, height):
    content = bytearray(saved(Image.new("1", (8, 8)), "PNG"))
    content[16:24] = struct.pack(">II", width, height)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    return bytes(content)


def test_a_phones_photo_is_turned_upright_scaled_down_and_stripped():
    picture = kept(phone_photo())
    assert picture.size == (256, 512)
    assert is_near(picture.getpixel((128, 10)), RED)
    assert is_near(picture.getpixel((128, 500)), BLUE)
    assert not picture.getexif()
    assert b"zzmarca" in phone_photo()
    for trace in b"zzmarca", b"zzcomentario", b"zzautora":
        assert trace not in scaled_down(phone_photo(), 512)


def test_what_is_transparent_stays_so_and_nothing_is_enlarged():
    picture = kept(saved(Image.new("RGBA", (40, 30), (*RED, 0)), "PNG"))
    assert (picture.size, picture.getpixel((0, 0))[3]) == ((40, 30), 0)


def test_an_animation_keeps_its_first_frame():
    frames = [Image.new("RGB", (20, 20), colour) for colour in (RED, BLUE)]
    for kind in "GIF", "WEBP", "PNG":
        picture = kept(saved(frames[0], kind, save_all=True, append_images=frames[1:]))
        assert is_near(picture.getpixel((5, 5)), RED)


@pytest.mark.parametrize(
    ("mode", "fill", "kind", "colour"),
    [
        ("CMYK", (0, 255, 255, 0), "JPEG", RED),
        ("I;16", 32768, "PNG", (128, 128, 128)),
        ("L", 128, "JPEG", (128, 128, 128)),
        ("1", 1, "PNG", (255, 255, 255)),
    ],
)
def test_other_kinds_of_colour_look_the_same(mode, fill, kind, colour):
    assert is_near(kept(saved(Image.new(mode, (20, 20), fill), kind)).getpixel((5, 5)), colour)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (phone_photo()[:9000], "picture-damaged"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "picture-heic"),
        (b"<svg></svg>", "picture-unknown"),
        (b"", "picture-unknown"),
        (saved(Image.new("RGB", (4, 4)), "TIFF"), "picture-unknown"),
        (png_claiming(8000, 8000), "picture-pixels"),
        (png_claiming(60_000, 60_000), "picture-pixels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_kept_is_refused_with_its_cause(content, reason):
    with pytest.raises(Refusal, match=reason):
        scaled_down(content, 512)


def test_a_campaigns_picture_must_be_as_the_bot_keeps_them():
    small, exif = Image.new("RGB", (8, 8)), Image.Exif()
    exif[0x010F] = "marca"
    large = saved(Image.new("RGB", (3000, 8)), "WEBP")
    for content in phone_photo(), saved(small, "WEBP", exif=exif), large, saved(small, "WEBP")[:25]:
        with pytest.raises(Refusal):
            check_kept(content)
