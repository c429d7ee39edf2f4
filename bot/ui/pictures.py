"""Draw the faces of a six-sided die, which the bot uploads as its own emojis."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from io import BytesIO
from typing import NamedTuple


class Look(StrEnum):
    """The style of a die. Its value begins the emoji's name, which a screen reader says."""

    PLAIN = "dado"
    LUCK = "suerte"
    DROPPED = "descartado"


class Face(NamedTuple):
    """One face of a die, in one style."""

    look: Look
    value: int

    @property
    def name(self) -> str:
        return f"{self.look}_{self.value}"


# What to write in a message for each face.
Pictures = Mapping[tuple[Look, int], str]

FACES = [Face(look, value) for look in Look for value in range(1, 7)]
# More would not fit on a phone's line.
MOST_PICTURED = 8

_SIDE = 128
# A face is drawn this many times larger and then reduced, which smooths its edges.
_SMOOTHING = 4
# The body, the rim and the pips. Each look has a shape of its own too, for the colour-blind.
_COLOURS = {
    Look.PLAIN: ("#fbf6e9", "#4a4234", "#1d1a14"),
    Look.LUCK: ("#1f9d55", "#0c4a27", "#ffffff"),
    Look.DROPPED: ("#80848e", "#4e5058", "#3f4147"),
}
_DIAGONAL = [(-1, 1), (1, -1)]
_CORNERS = [*_DIAGONAL, (-1, -1), (1, 1)]
# Where the pips of each face are, from its centre.
_PIPS = (
    [(0, 0)],
    _DIAGONAL,
    [*_DIAGONAL, (0, 0)],
    _CORNERS,
    [*_CORNERS, (0, 0)],
    [*_CORNERS, (-1, 0), (1, 0)],
)


def emojis_for(pictures: Pictures, look: Look, values: Iterable[int]) -> list[str]:
    """Return the emoji of each of these faces."""
    return [pictures[look, value] for value in values]


def png(face: Face) -> bytes:
    """Return a face as a PNG file."""
    from PIL import Image, ImageDraw

    side = _SIDE * _SMOOTHING
    body, rim, pips = _COLOURS[face.look]
    is_round = face.look is Look.LUCK
    image = Image.new("RGBA", (side, side))
    pen = ImageDraw.Draw(image)

    radius = side * (0.38 if is_round else 0.16)
    pen.rounded_rectangle((4, 4, side - 4, side - 4), radius, body, rim, side // 24)
    spread = side * (0.22 if is_round else 0.25)
    for x, y in _PIPS[face.value - 1]:
        pen.circle((side / 2 + x * spread, side / 2 + y * spread), side * 0.098, pips)
    if face.look is Look.DROPPED:
        pen.line((0, side * 0.68, side, side * 0.32), "#d83c3e", side // 12)

    file = BytesIO()
    image.reduce(_SMOOTHING).save(file, "PNG")
    return file.getvalue()
