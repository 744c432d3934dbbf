"""How long a deal takes to show its cards in the demo, in Chromium at a phone's width."""

import statistics
import tempfile

from benchmarks.targets import Targets
from tests.browser import demo

MOST_SECONDS = 0.5
DEALS = 12

# From the click to the first frame in which the board has grown and all its pictures are there.
_TIME_A_DEAL = """async board => {
    const pictures = () => [...board.querySelectorAll('.embed-description img')];
    const before = pictures().length, began = performance.now();
    [...board.querySelectorAll('button')].findLast(it => /Deal/.test(it.textContent)).click();
    do await new Promise(requestAnimationFrame);
    while (pictures().length <= before || pictures().some(picture => !picture.naturalWidth));
    return (performance.now() - began) / 1000;
}"""


def main() -> None:
    seconds = []
    with tempfile.TemporaryDirectory() as directory, demo(directory, 360, 740) as shown:
        shown.slash("play", deal="1")
        for _ in range(DEALS):
            seconds.append(shown.last.evaluate(_TIME_A_DEAL))
            shown.settle()
    targets = Targets()
    targets.check(
        f"{DEALS} deals show their cards in a median of {statistics.median(seconds):.2f} s, "
        f"and at most {max(seconds):.2f} s",
        f"each under {MOST_SECONDS} s",
        max(seconds) < MOST_SECONDS,
    )
    targets.exit()


if __name__ == "__main__":
    main()
