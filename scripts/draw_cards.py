"""Draw the card emoji into bot/ui/art. Run it after any change here, and commit the pictures.

A card is two emoji side by side, its rank and its suit, because one emoji is too small to read
on a phone. The lettering is drawn from strokes, so no font is needed.
"""

import math
import sys
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw

Point = tuple[float, float]
Stroke = list[Point]

SIZE = 128
SCALE = 4  # drawn large, then reduced, for smooth edges
INKS = {"c": "#08752f", "d": "#0b4fd6", "h": "#d3111f", "s": "#111318"}
# Paper, edge and edge width: a covered card, and the top card of a column.
FINISHES = {"": ("#c4c8d0", "#7d838f", 4), "t": ("#ffffff", "#f0a500", 10)}


def arc(x: float, y: float, rx: float, ry: float, start: float, end: float) -> Stroke:
    """Part of an ellipse, in degrees clockwise from three o'clock."""
    angles = (math.radians(start + (end - start) * step / 48) for step in range(49))
    return [(x + rx * math.cos(angle), y + ry * math.sin(angle)) for angle in angles]


SIX = [arc(0, 12, 21, 20, 0, 360), arc(8, 12, 29, 44, 180, 285)]
# Centred on the origin, 64 high.
RANKS: dict[str, list[Stroke]] = {
    "2": [[*arc(0, -14, 20, 18, 190, 395), (-20, 32), (22, 32)]],
    "3": [arc(-1, -17, 19, 15, 205, 450), arc(-1, 15, 22, 17, 270, 515)],
    "4": [[(12, 32), (12, -32), (-25, 15), (26, 15)]],
    "5": [[(18, -32), (-15, -32), *arc(-1, 12, 22, 20, 228, 505)]],
    "6": SIX,
    "7": [[(-21, -32), (22, -32), (-6, 32)]],
    "8": [arc(0, -17, 18, 15, 0, 360), arc(0, 15, 22, 17, 0, 360)],
    "9": [[(-x, -y) for x, y in stroke] for stroke in SIX],
    "t": [[(-38, -23), (-26, -32), (-26, 32)], arc(19, 0, 20, 32, 0, 360)],
    "j": [[(-4, -32), (16, -32), *arc(-2, 14, 18, 18, 0, 170)]],
    "q": [arc(0, -1, 27, 31, 0, 360), [(6, 12), (30, 35)]],
    "k": [[(-20, -32), (-20, 32)], [(22, -32), (-20, 9)], [(-4, -5), (24, 32)]],
    "a": [[(-27, 32), (0, -32), (27, 32)], [(-18, 14), (18, 14)]],
}


def heart(width: float, height: float, y: float) -> Stroke:
    angles = [math.tau * step / 120 for step in range(120)]
    return [
        (
            width * math.sin(t) ** 3,
            y - height * (13 * math.cos(t) - 5 * math.cos(2 * t) - 2 * math.cos(3 * t)) / 16,
        )
        for t in angles
    ]


STEM: Stroke = [(0, 0), (5, 28), (17, 42), (-17, 42), (-5, 28)]
SUITS: dict[str, list[Stroke]] = {
    "c": [
        *(arc(x, y, 19, 19, 0, 360) for x, y in ((0, -23), (-23, 10), (23, 10), (0, 0))),
        STEM,
    ],
    "d": [[(0, -44), (35, 0), (0, 44), (-35, 0)]],
    "h": [heart(41, 46, -6)],
    "s": [heart(39, -42, -2), STEM],
}


class Sheet:
    """Both halves of one card, or a button's face."""

    def __init__(
        self, paper: str | None, edge: str | None, width: int = 0, halves: int = 2
    ) -> None:
        self.image = Image.new("RGBA", (2 * SIZE * SCALE, SIZE * SCALE))
        self.pen = ImageDraw.Draw(self.image)
        box = [value * SCALE for value in (4, 2, halves * SIZE - 4, SIZE - 2)]
        self.pen.rounded_rectangle(box, 22 * SCALE, paper, edge, width * SCALE)

    def line(self, stroke: Stroke, centre: float, ink: str, width: int = 15) -> None:
        points, radius = self._placed(stroke, centre), width * SCALE / 2
        self.pen.line(points, ink, width * SCALE, joint="curve")
        for x, y in points:
            self.pen.ellipse((x - radius, y - radius, x + radius, y + radius), ink)

    def shape(self, outline: Stroke, centre: float, ink: str) -> None:
        self.pen.polygon(self._placed(outline, centre), ink)

    def half(self, index: int) -> Image.Image:
        side = SIZE * SCALE
        crop = self.image.crop((index * side, 0, (index + 1) * side, side))
        return crop.resize((SIZE, SIZE), Image.Resampling.BOX)

    @staticmethod
    def _placed(stroke: Stroke, centre: float) -> Stroke:
        return [((centre + x) * SCALE, (SIZE / 2 + y) * SCALE) for x, y in stroke]


def pictures() -> Iterator[tuple[str, Image.Image]]:
    for finish, style in FINISHES.items():
        for suit, ink in INKS.items():
            for rank, strokes in RANKS.items():
                sheet = Sheet(*style)
                for stroke in strokes:
                    sheet.line(stroke, 74, ink)
                yield f"{rank}{suit}{finish}", sheet.half(0)
            sheet = Sheet(*style)
            for outline in SUITS[suit]:
                sheet.shape(outline, 184, ink)
            yield f"x{suit}{finish}", sheet.half(1)

    gap = Sheet(None, "#868c98", 7)
    chosen = Sheet("#5865f2", "#f0a500", 10)
    chosen.line([(-36, -16), (0, 20), (36, -16)], SIZE, "#ffffff")
    back = Sheet("#4752c4", "#dfe2ff", 8)
    for centre in (62, SIZE, 194):
        back.shape([(x * 0.7, y * 0.7) for x, y in SUITS["d"][0]], centre, "#dfe2ff")
    for name, sheet in (("gap", gap), ("aim", chosen), ("back", back)):
        yield f"{name}0", sheet.half(0)
        yield f"{name}1", sheet.half(1)
    yield from _button_faces()
    yield "nil", Image.new("RGBA", (SIZE, SIZE))


def _button_faces() -> Iterator[tuple[str, Image.Image]]:
    """A whole card in one emoji. With no label beside it, every column's button is as wide."""
    for suit, ink in INKS.items():
        for rank, strokes in RANKS.items():
            sheet = Sheet("#ffffff", None, halves=1)
            size, left = (0.74, -18) if rank == "t" else (0.9, -26)
            for stroke in strokes:
                sheet.line([(x * size + left, y * 0.9 - 21) for x, y in stroke], 64, ink, 14)
            for outline in SUITS[suit]:
                sheet.shape([(x * 0.68 + 28, y * 0.68 + 29) for x, y in outline], 64, ink)
            yield f"b{rank}{suit}", sheet.half(0)
    yield "bgap", Sheet(None, "#b5bac1", 9, halves=1).half(0)
    chosen = Sheet("#5865f2", "#f0a500", 10, halves=1)
    chosen.line([(-30, -14), (0, 18), (30, -14)], 64, "#ffffff")
    yield "baim", chosen.half(0)


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, picture in pictures():
        picture.save(folder / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "bot" / "ui" / "art")
