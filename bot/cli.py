"""The `aces-up` command. Each subcommand imports only what it needs."""

import argparse
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from bot.config import Settings, SettingsError, load_settings
from bot.engine.variants import DEFAULT, VARIANTS
from bot.host.arguments import one_seed, seed_or_range, whole_number
from bot.host.output import print_notice, print_result
from bot.storage.errors import DamagedError, StorageError, fix_for

__all__ = ["main"]


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command. The exit status is 0 if fine, 1 if a check failed, 2 for bad usage."""
    _prepare_streams()
    try:
        try:
            options = vars(_parser().parse_args(argv))
        finally:  # argparse leaves its help and its complaints unflushed
            print_notice("", end="")
            print_result("", end="")
        if options.pop("needs_settings"):
            options["settings"] = _settings()
        return int(pkgutil.resolve_name(options.pop("handler"))(**options))
    except (SettingsError, StorageError) as error:
        print_notice(f"aces-up: {error}")
        return 1 if isinstance(error, DamagedError) else 2
    except OSError as error:
        name = error.filename or "a file"
        print_notice(f"aces-up: Cannot use {name} ({error.strerror or error}): {fix_for(error)}.")
        return 2
    except KeyboardInterrupt:
        return 130


def _prepare_streams() -> None:
    """Send a closed stream to the null device, and escape what the terminal cannot show."""
    sys.stdout = sys.stdout or Path(os.devnull).open("w")  # noqa: SIM115
    sys.stderr = sys.stderr or Path(os.devnull).open("w")  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors == "strict":
        sys.stdout.reconfigure(errors="backslashreplace")


def _settings() -> Settings:
    settings = load_settings()
    for warning in settings.warnings:
        print_notice(f"Warning: {warning}")
    return settings


def _run(settings: Settings, or_demo: bool) -> int:
    if or_demo and not settings.token:
        print_notice("No DISCORD_TOKEN is set, so this starts the demo instead.")
        return _demo(settings, port=None, no_browser=False, group_dm=False)
    from bot.host.run import run

    return run(settings)


def _demo(settings: Settings, port: int | None, no_browser: bool, group_dm: bool) -> int:
    try:
        from bot.host.demo.stage import demo
    except ModuleNotFoundError as error:
        raise SettingsError(
            f'The demo needs its extra, as {error.name} is missing: run `pip install ".[demo]"` '
            "in the checkout."
        ) from None
    try:
        return demo(settings, port, not no_browser and sys.stdout.isatty(), group_dm)
    finally:
        print_result("", end="")  # names the cause, if it was its address that could not be written


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="aces-up", description="Aces Up solitaire for Discord.")
    parser.add_argument("--version", action="version", version=metadata.version("aces-up"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, handler: str, summary: str, settings: bool) -> argparse.ArgumentParser:
        """Add a subcommand. Its handler is imported if chosen, and gets the options by name."""
        chosen = commands.add_parser(name, help=summary, description=summary)
        chosen.set_defaults(handler=handler, needs_settings=settings)
        return chosen

    def hosting(name: str, handler: str, summary: str) -> argparse.ArgumentParser:
        return command(name, f"bot.{handler}", summary, settings=True)

    def tool(name: str, summary: str) -> argparse.ArgumentParser:
        return command(name, f"bot.host.tools:{name}", summary, settings=False)

    run = hosting("run", "cli:_run", "connect to Discord and serve")
    run.add_argument("--or-demo", action="store_true", help="start the demo if no token is set")
    demo = hosting("demo", "cli:_demo", "play in a simulated channel in the browser, with no token")
    demo.add_argument("--port", type=whole_number(0, 65535), help="a free one if left out")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.add_argument("--group-dm", action="store_true", help="play among friends, with no server")
    check = hosting(
        "check", "host.check:check", "validate the settings, migrate and load every cog"
    )
    check.add_argument(
        "--online", action="store_true", help="also ask Discord, read-only, how the app is set up"
    )
    hosting("health", "host.health:show", "exit with 0 if the bot is connected and answering")
    status = hosting("status", "host.status:show", "show use, reply times, errors and backups")
    status.add_argument("--json", dest="as_json", action="store_true", help="as one JSON object")
    backup = hosting("backup", "host.upkeep:backup", "copy the database, even while the bot runs")
    backup.add_argument("file", nargs="?", type=Path, help="in the data directory if left out")
    restore = hosting(
        "restore", "host.upkeep:restore", "check a backup and put it in place of the database"
    )
    restore.add_argument("file", type=Path)
    hosting("audit", "host.upkeep:audit", "replay every stored result and report any that disagree")

    deal = tool("deal", "print a seed's 52 cards in the order dealt")
    deal.add_argument("seed", type=one_seed)
    verify = tool("verify", "replay records, one to a line")
    verify.add_argument("file", help="- for standard input")
    review = tool("review", "tell luck from skill in records, one line of JSON for each")
    review.add_argument("file", help="- for standard input")
    solve = tool("solve", "search for a winning line, knowing the stock")
    solve.add_argument("--thorough", action="store_true", help="also try holding discards back")
    solve.add_argument("--budget", type=whole_number(1, 10**9), help="positions to try for a deal")
    autoplay = tool("autoplay", "print the games that following every hint gives")
    autoplay.add_argument("--rules", type=str.lower, choices=[*map(str, VARIANTS)], default=DEFAULT)
    for many in (solve, autoplay):
        many.add_argument(
            "seeds", nargs="+", type=seed_or_range, metavar="SEED", help="or a range: 1-500"
        )
    pick = tool("pick", "print fresh secret seeds of one grade")
    pick.add_argument(
        "--difficulty", type=str.lower, choices=("easy", "medium", "hard"), default="easy"
    )
    pick.add_argument("--count", type=whole_number(1, 100_000), default=1)
    puzzle = tool("puzzle", "print fresh puzzles, each as the record that leads to it")
    puzzle.add_argument("--level", type=whole_number(1, 3), default=1, help="the deals left")
    puzzle.add_argument("--count", type=whole_number(1, 100_000), default=1)
    return parser
