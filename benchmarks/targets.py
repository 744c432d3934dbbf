"""Print each figure beside its target."""

import sys


class Targets:
    """Collects verdicts, so that one miss does not hide the figures after it."""

    missed = False

    def check(self, figure: str, target: str, met: bool) -> None:
        print(f"{'ok  ' if met else 'MISS'} {figure} (target: {target})", flush=True)
        self.missed |= not met

    def aim(self, figure: str, aim: str, met: bool) -> None:
        """Missing an aim fails nothing."""
        print(f"{'ok  ' if met else 'over'} {figure} (aim: {aim})", flush=True)

    def exit(self) -> None:
        sys.exit(int(self.missed))
