"""Draw every screen, 360 pixels wide, into one picture: `make sheet`. It needs Chromium."""

import argparse
import asyncio
import io
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from tests import phone
from tests.tour import Tour
from tests.world import World, stock_pool

CAPTION = 22
BACKGROUND = "#313338"


async def pictures(only: list[str], scale: int, locale: str) -> list[tuple[str, Image.Image]]:
    with tempfile.TemporaryDirectory() as directory:
        stock_pool(Path(directory))
        async with World(Path(directory)).running() as world:
            tour = Tour(world, locale)
            shots = await tour.take()
            shots = [shot for name in only for shot in shots if shot.name == name] or shots
            drawn = await phone.draw(world, tour.ann, shots, pictures=True, scale=scale)
    images = [Image.open(io.BytesIO(each["picture"])) for each in drawn]
    return [(shot.name, image) for shot, image in zip(shots, images, strict=True)]


def sheet(named: list[tuple[str, Image.Image]], columns: int, captions: bool) -> Image.Image:
    """Each screen goes under the shortest column so far."""
    width, heights, places = named[0][1].width, [0] * columns, []
    for _, image in named:
        column = heights.index(min(heights))
        places.append((column * width, heights[column]))
        heights[column] += image.height + CAPTION
    whole = Image.new("RGB", (width * columns, max(heights) + CAPTION // 2), BACKGROUND)
    for (name, image), (left, top) in zip(named, places, strict=True):
        whole.paste(image, (left, top + CAPTION))
        if captions:
            ImageDraw.Draw(whole).text((left + 8, top + 4), name, "#f0a500", font_size=15)
    return whole


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--only", action="append", default=[], help="a screen; may be repeated")
    parser.add_argument("--locale", default="en-US", help="as Discord names it, such as pt-BR")
    parser.add_argument("--columns", type=int, default=10)
    parser.add_argument("--scale", type=int, default=1)
    options = parser.parse_args()
    named = asyncio.run(pictures(options.only, options.scale, options.locale))
    options.file.parent.mkdir(parents=True, exist_ok=True)
    columns = min(options.columns, len(named))
    sheet(named, columns, captions=not options.only).save(options.file, optimize=True)


if __name__ == "__main__":
    main()
