"""The commands that look after the data: backup, restore, audit and health."""

import asyncio
from pathlib import Path

from bot.config import Settings
from bot.host import health as heartbeat
from bot.host import progress
from bot.services.results.audit import audit_directory
from bot.storage import backups


def backup(settings: Settings, target: Path | None) -> int:
    named = backups.fresh_name(settings.data_dir, "manual")
    if target:
        named = target / named.name if target.is_dir() else target
    print(backups.back_up(settings.data_dir, named))
    return 0


def restore(settings: Settings, file: Path) -> int:
    kept = backups.restore(settings.data_dir, file)
    print(f"Restored {file}." + (f" The database that it replaced is at {kept}." if kept else ""))
    return 0


def audit(settings: Settings) -> int:
    found = asyncio.run(audit_directory(settings.data_dir, lambda n: progress.show(f"{n} games")))
    progress.show()
    for problem in found.problems:
        print(problem)
    print(f"Games replayed: {found.games}. Disagreements: {len(found.problems)}.")
    return 1 if found.problems else 0


def health(settings: Settings) -> int:
    problem = heartbeat.problem(settings.data_dir)
    print(f"unhealthy: {problem}" if problem else "healthy")
    return 1 if problem else 0
