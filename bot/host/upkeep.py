"""The commands that look after the data: backup, restore and audit."""

import asyncio
from pathlib import Path

from tqdm import tqdm

from bot.config import Settings
from bot.services.results.audit import audit_directory
from bot.storage import backups


def backup(settings: Settings, file: Path | None) -> int:
    named = backups.fresh_name(settings.data_dir, "manual")
    if file:
        named = file / named.name if file.is_dir() else file
    print(str(backups.back_up(settings.data_dir, named)))
    return 0


def restore(settings: Settings, file: Path) -> int:
    kept = backups.restore(settings.data_dir, file)
    print(f"Restored {file}." + (f" The database that it replaced is at {kept}." if kept else ""))
    return 0


def audit(settings: Settings) -> int:
    with tqdm(unit=" games", disable=None, leave=False) as bar:

        def advance(games: int) -> None:
            bar.update(games - bar.n)

        found = asyncio.run(audit_directory(settings.data_dir, advance))
    for problem in found.problems:
        print(problem)
    print(f"Games replayed: {found.games}. Disagreements: {len(found.problems)}.")
    return 1 if found.problems else 0
