"""Draw a bar chart, on a background of its own so that it reads the same on either theme."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from math import ceil
from pathlib import Path

# In pixels. A phone shows it at about 40 %, where this text is as large as a message's.
_WIDTH, _HEIGHT = 840, 460
_MARGIN = 24
_TEXT_SIZE = 32
_WIDEST_BAR = 110
# Where the tallest bar ends, and where every bar begins.
_TOP, _BASE = 116, 396
# Pillow's own font has no accents.
_FONT = Path(__file__).with_name("fonts") / "DejaVuSans.ttf"

_BACKGROUND = "#1f2430"
_INK = "#f2f4f8"
_PLAIN = "#6f86b3"
_MARKED = "#ffc857"
_BAND = "#3d465c"


@dataclass(frozen=True, slots=True)
class Bar:
    """One bar, with its label below it and its caption above."""

    label: str
    height: float
    caption: str
    # The part of its height that stands out.
    marked: float = 0


@dataclass(frozen=True, slots=True)
class Chart:
    """A bar chart. It is plain data, so that another process can draw it."""

    title: str
    bars: Sequence[Bar]
    # Heights to shade between, behind the bars.
    band: tuple[float, float] | None = None

    def png(self) -> bytes:
        """Return the chart as a PNG file."""
        from PIL import Image, ImageDraw, ImageFont

        image = Image.new("RGB", (_WIDTH, _HEIGHT), _BACKGROUND)
        pen = ImageDraw.Draw(image)
        font = ImageFont.truetype(_FONT, _TEXT_SIZE, layout_engine=ImageFont.Layout.BASIC)

        heights = [bar.height for bar in self.bars]
        scale = (_BASE - _TOP) / max([*heights, *(self.band or ())])
        spacing = (_WIDTH - 2 * _MARGIN) / len(self.bars)
        centres = [_MARGIN + spacing * (index + 0.5) for index in range(len(self.bars))]

        def draw_box(centre: float, width: float, low: float, high: float, colour: str) -> None:
            top, bottom = _BASE - high * scale, _BASE - low * scale
            pen.rectangle((centre - width / 2, top, centre + width / 2, bottom), colour)

        def write_row(texts: list[str], levels: list[float]) -> None:
            """Write as many of the bars' texts as fit side by side, always the tallest bar's."""
            widest = max(map(font.getlength, texts))
            step = ceil((widest + _TEXT_SIZE / 3) / spacing)
            for index in range(heights.index(max(heights)) % step, len(texts), step):
                text = texts[index]
                centre = min(max(centres[index], widest / 2 + 4), _WIDTH - widest / 2 - 4)
                # A text that is wider than its bar must clear the bars beside it too.
                reach = font.getlength(text) / 2 + spacing * 0.4
                under = [y for x, y in zip(centres, levels, strict=True) if abs(x - centre) < reach]
                place = centre, min(under)
                pen.text(place, text, _INK, font, "ms", stroke_width=3, stroke_fill=_BACKGROUND)

        pen.text((_MARGIN, _MARGIN - 6), self.title, _MARKED, font)
        if self.band:
            draw_box(_WIDTH / 2, _WIDTH - 2 * _MARGIN, *self.band, _BAND)

        bar_width = min(spacing * 0.8, _WIDEST_BAR)
        for centre, bar in zip(centres, self.bars, strict=True):
            draw_box(centre, bar_width, 0, bar.height, _PLAIN)
            if bar.marked:
                draw_box(centre, bar_width, 0, bar.marked, _MARKED)

        write_row([bar.label for bar in self.bars], [_BASE + _TEXT_SIZE + 10] * len(heights))
        write_row([bar.caption for bar in self.bars], [_BASE - h * scale - 12 for h in heights])

        file = BytesIO()
        image.save(file, "PNG")
        return file.getvalue()
