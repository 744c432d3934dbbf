"""One run of the benchmark: its options, what its parts share, and its verdicts."""

import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from benchmarks.rig import crowd, histories, stage
from benchmarks.rig.crowd import Notes
from benchmarks.targets import Targets
from bot.engine.season import RATED_DAYS

T = TypeVar("T")
USUAL_DAYS = RATED_DAYS + 4  # enough to fill every rating, and to close a season
ESTABLISHED = stage.SERVERS[:3]  # the servers that have a history


@dataclass
class Run(Targets):
    work: Path
    settings: Mapping[str, str]  # for every real bot
    quick: bool = False
    soak: bool = False

    def size(self, full: T, quick: T) -> T:
        return quick if self.quick else full

    def check_bystanders(self, rounds: Sequence[Notes]) -> None:
        notes = crowd.together(rounds)
        self.check(
            f"Others' presses meanwhile: 99th percentile {crowd.typical(rounds, 99):,.0f} ms, "
            f"longest {notes.percentile(100):,.0f} ms; {notes.mishaps}",
            "under 1 s",
            notes.percentile(100) < 1000,
        )

    def note(self, figure: str) -> None:
        print(f"     {figure}", flush=True)

    @property
    def regulars(self) -> int:
        """In each server that has a history."""
        return self.size(histories.PLAYERS, 30)

    @property
    def bystanders(self) -> int:
        """Who each press once a second, while something else is measured."""
        return self.size(100, 10)

    @cached_property
    def format_1(self) -> Path:
        """Over 1,000,000 games. To be copied, not changed."""
        directory = self.work / "format-1"
        histories.write_format_1(directory, ESTABLISHED, 10 * USUAL_DAYS, self.regulars)
        return directory

    @cached_property
    def short_history(self) -> Path:
        histories.add(self.work / "short-history", ESTABLISHED, USUAL_DAYS, self.regulars)
        return self.work / "short-history"

    @cached_property
    def long_history(self) -> Path:
        """Those games in today's format, with the ways of playing that came later."""
        directory = shutil.copytree(self.format_1, self.work / "long-history")
        histories.bring_up_to_date(directory)
        return directory
