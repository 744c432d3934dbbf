"""`aces-up status`, and the daily line in the log. Neither holds a name or an id."""

import json
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from importlib import metadata
from pathlib import Path
from typing import Any

from bot.config import Settings
from bot.host import health
from bot.host.health import HealthReport
from bot.storage import activity, backups
from bot.storage.directory import database_path, is_claimed, with_logs

DAYS = 14


def show(settings: Settings, as_json: bool) -> int:
    status = collect(settings.data_dir, time.time())
    print(json.dumps(status, indent=2) if as_json else _as_text(status, settings.data_dir))
    return 0


def collect(directory: Path, now: float) -> dict[str, Any]:
    """The object that `--json` prints. docs/hosting.md lists its keys."""
    found = activity.read(directory, now, DAYS)
    running, report = is_claimed(directory), health.read_report(directory)
    live = report if running and report and report.is_fresh(now) else None
    return {
        "version": live.version if live else metadata.version("aces-up"),
        "running": running,
        "problem": health.problem(directory) if running else None,
        "uptime_seconds": max(round(now - live.started_at), 0) if live else None,
        "servers": found.servers,
        "servers_joined": live.servers_joined if live else None,
        "days": [day._asdict() for day in found.days],
        "reported_at": _iso(report.written_at) if report else None,
        "reply_times": report.reply_times if report else None,
        "errors": report.errors if report else {},
        "outbox": found.outbox._asdict(),
        "database_bytes": _size(directory),
        "last_backup": _iso(at) if (at := backups.last_taken_at(directory)) else None,
    }


def daily_summary(directory: Path, report: HealthReport) -> str:
    """One line on the UTC day before the report's."""
    found = activity.read(directory, report.written_at, days=2)
    day = found.days[0]
    return (
        f"Summary of {day.date}. Players: {day.players:,}. Games ended: {day.games:,}. "
        f"Servers that use it: {found.servers:,}. Replies: {_replies(report.reply_times)}. "
        f"Warnings and errors: {sum(report.errors.values()):,}. "
        f"Waiting in the outbox: {found.outbox.waiting:,}."
    )


def _as_text(status: dict[str, Any], directory: Path) -> str:
    state = "running" if status["running"] else "not running"
    if status["uptime_seconds"] is not None:
        state += f", up for {timedelta(seconds=status['uptime_seconds'])}"
    if status["problem"]:
        state += f", but unhealthy: {status['problem']}"
    outbox, size, joined = status["outbox"], status["database_bytes"], status["servers_joined"]
    in_servers = "" if joined is None else f" (it has been added to {joined:,})"
    oldest = f", the oldest for {timedelta(seconds=outbox['oldest_seconds'])}"
    lines = [
        f"Aces Up {status['version']}: {state}",
        f"Servers that use it: {status['servers']:,}{in_servers}",
        f"Database: {size / 2**20:,.1f} MB" if size else f"Database: none in {directory}",
        f"Last backup: {status['last_backup'] or f'none in {backups.folder(directory)}'}",
        f"Outbox: {outbox['waiting']:,} waiting{oldest if outbox['waiting'] else ''}",
    ]
    if status["reported_at"]:
        lines += [
            "",
            f"As the bot reported at {status['reported_at']}",
            f"Replies: {_replies(status['reply_times'])}",
            f"Warnings and errors in 24 hours: {sum(status['errors'].values()):,}",
            *(f"{count:>8,}  {kind}" for kind, count in status["errors"].items()),
        ]
    lines += ["", "Day (UTC)    Players  Games ended"]
    lines += ["{date}{players:>10,}{games:>13,}".format(**day) for day in status["days"]]
    return "\n".join(lines)


def _replies(times: dict[str, int] | None) -> str:
    if not times:
        return "none since the bot started"
    return (
        "median {median_ms:,} ms, 99th percentile {p99_ms:,} ms, longest {longest_ms:,} ms, "
        "of the last {replies:,}"
    ).format(**times)


def _size(directory: Path) -> int:
    size = 0
    for part in with_logs(database_path(directory)):
        with suppress(FileNotFoundError):
            size += part.stat().st_size
    return size


def _iso(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%dT%H:%M:%SZ}"
