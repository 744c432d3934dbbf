"""The `aces-up` command. Each subcommand imports only what it needs."""

import argparse
import importlib.util
import os
import sys
from collections.abc import Callable, Sequence
from importlib import metadata
from pathlib import Path

from bot.config import Settings, SettingsError, load_settings
from bot.host import tools
from bot.storage.errors import DamagedError, StorageError

__all__ = ["main"]


def main(argv: Sequence[str] | None = None) -> int:
    """Returns the exit status: 0 fine, 1 a check failed, 2 wrong usage or settings."""
    arguments = _parser().parse_args(argv)
    try:
        return _dispatch(arguments)
    except (SettingsError, StorageError) as error:
        print(f"aces-up: {error}", file=sys.stderr)
        return 1 if isinstance(error, DamagedError) else 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as in `aces-up solve 1-500 | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _dispatch(a: argparse.Namespace) -> int:
    match a.command:
        case "deal":
            return tools.deal(a.seed)
        case "verify":
            return tools.verify(a.file)
        case "solve":
            return tools.solve(a.seeds, a.thorough, a.budget)
        case "autoplay":
            return tools.autoplay(a.seeds)
        case "pick":
            return tools.pick(a.difficulty, a.count)
    settings = load_settings()
    for warning in settings.warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    if a.command == "demo":
        return _demo(settings, a.port, not a.no_browser)
    if a.command == "run" and a.or_demo and not settings.token:
        print("No DISCORD_TOKEN is set, so this starts the demo instead.", file=sys.stderr)
        return _demo(settings, None, True)
    if a.command in ("run", "check"):
        from bot.host import run

        return run.run(settings) if a.command == "run" else run.check(settings)
    from bot.host import upkeep

    match a.command:
        case "backup":
            return upkeep.backup(settings, a.file)
        case "restore":
            return upkeep.restore(settings, a.file)
        case "audit":
            return upkeep.audit(settings)
    return upkeep.health(settings)


def _demo(settings: Settings, port: int | None, open_browser: bool) -> int:
    if importlib.util.find_spec("simcord") is None:
        raise SettingsError(
            'The demo needs its extra: run `pip install ".[demo]"` in the checkout.'
        )
    from bot.host.demo import demo

    return demo(settings, port, open_browser and sys.stdout.isatty())


def _whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        digits = text.strip().replace(",", "").replace("_", "")
        if not (digits.isdecimal() and len(digits) < 12 and least <= int(digits) <= most):
            raise argparse.ArgumentTypeError(f"give a whole number from {least} to {most}")
        return int(digits)

    return read


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="aces-up", description="Aces Up solitaire for Discord.")
    parser.add_argument("--version", action="version", version=metadata.version("aces-up"))
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary)

    run = command("run", "connect to Discord and serve")
    run.add_argument("--or-demo", action="store_true", help="start the demo if no token is set")
    demo = command("demo", "play in a simulated channel in the browser, with no token")
    demo.add_argument("--port", type=_whole_number(0, 65535), help="a free one if left out")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    command("check", "validate the settings, migrate and load every cog, offline")
    command("health", "exit with 0 if the bot is running and connected")
    backup = command("backup", "copy the database, even while the bot runs")
    backup.add_argument("file", nargs="?", type=Path, help="in the data directory if left out")
    restore = command("restore", "check a backup and put it in place of the database")
    restore.add_argument("file", type=Path)
    command("audit", "replay every stored result and report any that disagree")

    deal = command("deal", "print a seed's 52 cards in the order dealt")
    deal.add_argument("seed", type=tools.one_seed)
    verify = command("verify", "replay records, one to a line")
    verify.add_argument("file", help="- for standard input")
    solve = command("solve", "search for a winning line, knowing the stock")
    solve.add_argument("--thorough", action="store_true", help="also try holding discards back")
    solve.add_argument("--budget", type=_whole_number(1, 10**9), help="positions to try for a deal")
    for many in (solve, command("autoplay", "print the games that following every hint gives")):
        many.add_argument(
            "seeds", nargs="+", type=tools.seed_or_range, metavar="SEED", help="or a range: 1-500"
        )
    pick = command("pick", "print fresh secret seeds of one grade")
    pick.add_argument(
        "--difficulty", type=str.lower, choices=("easy", "medium", "hard"), default="easy"
    )
    pick.add_argument("--count", type=_whole_number(1, 100_000), default=1)
    return parser
