"""The `aces-up` command. Each subcommand imports only what it needs."""

import argparse
import io
import os
import pkgutil
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from bot.config import Settings, SettingsError, load_settings, misplaced_token
from bot.engine.seeds import BadSeedError, is_secret, parse_seed
from bot.engine.variants import DEFAULT, VARIANTS
from bot.storage.errors import DamagedError, StorageError, fix_for

__all__ = ["main"]

CLOSED_PIPE = 141  # the status that a shell gives any tool whose reader has left


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command. The exit status is 0 if fine, 1 if a check failed, 2 for bad usage."""
    _prepare_streams()
    try:
        try:
            options = vars(_parser().parse_args(argv))
        finally:  # argparse ignores a failure to write its help
            sys.stdout.flush()
        if options.pop("needs_settings"):
            options["settings"] = _settings()
        return int(pkgutil.resolve_name(options.pop("handler"))(**options))
    except (SettingsError, StorageError) as error:
        _complain(str(error))
        return 1 if isinstance(error, DamagedError) else 2
    except BrokenPipeError:
        return CLOSED_PIPE
    except OSError as error:
        name = error.filename or "a file or the output"
        _complain(f"Cannot use {name} ({error.strerror or error}): {fix_for(error)}.")
        return 2
    except KeyboardInterrupt:
        return 130
    finally:
        _close_broken_streams()


def _prepare_streams() -> None:
    """Send a closed stream to the null device, and escape what the terminal cannot show."""
    sys.stdout = sys.stdout or Path(os.devnull).open("w")  # noqa: SIM115
    sys.stderr = sys.stderr or Path(os.devnull).open("w")  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        errors = "backslashreplace" if sys.stdout.errors == "strict" else None
        sys.stdout.reconfigure(line_buffering=True, errors=errors)


def _close_broken_streams() -> None:
    """Python would flush them again as it exits, with a trace and a status of its own."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                stream.close()


def _complain(text: str) -> None:
    with suppress(OSError):
        print(f"aces-up: {text}", file=sys.stderr)


def _settings() -> Settings:
    settings = load_settings()
    for warning in settings.warnings:
        _complain(f"Warning: {warning}")
    return settings


def _run(settings: Settings, or_demo: bool) -> int:
    if or_demo and not settings.token and not misplaced_token():
        print("No DISCORD_TOKEN is set, so this starts the demo instead.", file=sys.stderr)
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
    return demo(settings, port, not no_browser and sys.stdout.isatty(), group_dm)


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
    demo.add_argument("--port", type=_whole_number(0, 65535), help="a free one if left out")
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
    deal.add_argument("seed", type=_one_seed)
    verify = tool("verify", "replay records, one to a line")
    verify.add_argument("file", help="- for standard input")
    review = tool("review", "tell luck from skill in records, one line of JSON for each")
    review.add_argument("file", help="- for standard input")
    solve = tool("solve", "search for a winning line, knowing the stock")
    solve.add_argument("--thorough", action="store_true", help="also try holding discards back")
    solve.add_argument("--budget", type=_whole_number(1, 10**9), help="positions to try for a deal")
    autoplay = tool("autoplay", "print the games that following every hint gives")
    autoplay.add_argument("--rules", type=str.lower, choices=[*map(str, VARIANTS)], default=DEFAULT)
    for many in (solve, autoplay):
        many.add_argument(
            "seeds", nargs="+", type=_seed_or_range, metavar="SEED", help="or a range: 1-500"
        )
    pick = tool("pick", "print fresh secret seeds of one grade")
    pick.add_argument(
        "--difficulty", type=str.lower, choices=("easy", "medium", "hard"), default="easy"
    )
    pick.add_argument("--count", type=_whole_number(1, 100_000), default=1)
    puzzle = tool("puzzle", "print fresh puzzles, each as the record that leads to it")
    puzzle.add_argument("--level", type=_whole_number(1, 3), default=1, help="the deals left")
    puzzle.add_argument("--count", type=_whole_number(1, 100_000), default=1)
    return parser


def _one_seed(text: str) -> str:
    try:
        return parse_seed(text)
    except BadSeedError as error:
        raise argparse.ArgumentTypeError(f"{text[:40]!r}: {error}") from None


def _seed_or_range(text: str) -> list[str] | range:
    if not (match := re.fullmatch(r"(.+?)(?:[-–]|\.\.)(.+)", text)):
        return [_one_seed(text)]
    first, last = _one_seed(match[1]), _one_seed(match[2])
    if is_secret(first) or is_secret(last) or int(first) > int(last):
        raise argparse.ArgumentTypeError(
            "A range runs from a lower deal number to a higher, as in 1-500."
        )
    return range(int(first), int(last) + 1)


def _whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        digits = text.strip().replace(",", "").replace("_", "")
        if not (digits.isdecimal() and len(digits) < 12 and least <= int(digits) <= most):
            raise argparse.ArgumentTypeError(f"give a whole number from {least} to {most}")
        return int(digits)

    return read
