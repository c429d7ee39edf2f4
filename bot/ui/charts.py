"""A bar chart as a picture.

It brings its own background, so it reads the same on either theme.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from math import ceil
from pathlib import Path

# A phone shows it at about 40 %, where this text is as large as a message's.
_WIDTH, _HEIGHT, _MARGIN, _TEXT = 840, 460, 24, 32
_TOP, _BASE = 116, 396
# Pillow's own font has no accents.
_FONT = Path(__file__).with_name("fonts") / "DejaVuSans.ttf"
_PAPER, _INK, _PLAIN, _MARKED, _BAND = "#1f2430", "#f2f4f8", "#6f86b3", "#ffc857", "#3d465c"


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    height: float
    caption: str
    # The part of its height that stands out.
    marked: float = 0


@dataclass(frozen=True, slots=True)
class Chart:
    title: str
    bars: Sequence[Bar]
    # Heights to shade between, behind the bars.
    band: tuple[float, float] | None = None

    def png(self) -> bytes:
        from PIL import Image, ImageDraw, ImageFont

        image = Image.new("RGB", (_WIDTH, _HEIGHT), _PAPER)
        pen = ImageDraw.Draw(image)
        font = ImageFont.truetype(_FONT, _TEXT, layout_engine=ImageFont.Layout.BASIC)
        heights = [bar.height for bar in self.bars]
        scale = (_BASE - _TOP) / max([*heights, *(self.band or ())])
        slot = (_WIDTH - 2 * _MARGIN) / len(self.bars)
        centres = [_MARGIN + slot * (at + 0.5) for at in range(len(self.bars))]

        def fill(centre: float, width: float, low: float, high: float, colour: str) -> None:
            top, bottom = _BASE - high * scale, _BASE - low * scale
            pen.rectangle((centre - width / 2, top, centre + width / 2, bottom), colour)

        def write(texts: list[str], levels: list[float]) -> None:
            """As many as fit side by side, the tallest bar's among them, and clear of any bar."""
            widest = max(map(font.getlength, texts))
            step = ceil((widest + _TEXT / 3) / slot)
            for at in range(heights.index(max(heights)) % step, len(texts), step):
                centre = min(max(centres[at], widest / 2 + 4), _WIDTH - widest / 2 - 4)
                reach = font.getlength(texts[at]) / 2 + slot * 0.4
                under = [y for x, y in zip(centres, levels, strict=True) if abs(x - centre) < reach]
                place = centre, min(under)
                pen.text(place, texts[at], _INK, font, "ms", stroke_width=3, stroke_fill=_PAPER)

        pen.text((_MARGIN, _MARGIN - 6), self.title, _MARKED, font)
        if self.band:
            fill(_WIDTH / 2, _WIDTH - 2 * _MARGIN, *self.band, _BAND)
        for centre, bar in zip(centres, self.bars, strict=True):
            fill(centre, min(slot * 0.8, 110), 0, bar.height, _PLAIN)
            if bar.marked:
                fill(centre, min(slot * 0.8, 110), 0, bar.marked, _MARKED)
        write([bar.label for bar in self.bars], [_BASE + _TEXT + 10] * len(heights))
        write([bar.caption for bar in self.bars], [_BASE - h * scale - 12 for h in heights])
        file = BytesIO()
        image.save(file, "PNG")
        return file.getvalue()
