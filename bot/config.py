"""Settings: the environment first, then `.env` in the working directory."""

import difflib
import io
import logging
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values

from bot.storage.directory import is_there

_PREFIX = "ACES_UP_"
_NAMES = (
    "DISCORD_TOKEN",
    "ACES_UP_DATA_DIR",
    "ACES_UP_SYNCHRONOUS",
    "ACES_UP_LOG_LEVEL",
    "ACES_UP_BACKUPS",
    "ACES_UP_POOL_SIZE",
    "ACES_UP_PRIVACY_URL",
    "ACES_UP_SUPPORT_URL",
)
_USUAL_TOKEN_NAMES = ("TOKEN", "BOT_TOKEN", "DISCORD_BOT_TOKEN")
_WORD_PROCESSED = re.compile("^[“”‘’\u200b\ufeff]|[“”‘’\u200b\ufeff]$")


class SettingsError(Exception):
    """A setting or an argument cannot be used. The message names the fix, in one line."""


@dataclass(frozen=True)
class Settings:
    token: str = field(default="", repr=False)
    data_dir: Path = Path("data")
    synchronous: str = "FULL"
    log_level: str = "INFO"
    backups: int = 7
    pool_size: int = 12
    privacy_url: str = ""
    support_url: str = ""
    warnings: tuple[str, ...] = ()


def load_settings() -> Settings:
    """Read and validate the settings. Raises `SettingsError` at the first bad one."""
    given = _read_env_file(Path(".env")) | _read_environment()
    for name in _NAMES:
        if _WORD_PROCESSED.search(given.get(name, "")):
            raise SettingsError(
                f"{name} starts or ends with a curly quote or an invisible character: retype it."
            )
    default = Settings()
    return Settings(
        token=_token(given.get("DISCORD_TOKEN", "")),
        data_dir=_directory(given, "ACES_UP_DATA_DIR", default.data_dir),
        synchronous=_choice(given, "ACES_UP_SYNCHRONOUS", ("FULL", "NORMAL")),
        log_level=_choice(given, "ACES_UP_LOG_LEVEL", ("INFO", "DEBUG", "WARNING", "ERROR")),
        backups=_number(given, "ACES_UP_BACKUPS", default.backups, most=365),
        pool_size=_number(given, "ACES_UP_POOL_SIZE", default.pool_size, most=10_000),
        privacy_url=_url(given, "ACES_UP_PRIVACY_URL"),
        support_url=_url(given, "ACES_UP_SUPPORT_URL"),
        warnings=tuple(_typo_warnings(given)),
    )


def misplaced_token() -> str | None:
    """For a host with no DISCORD_TOKEN: the slip that they seem to have made, and its fix."""
    for name in (*_read_env_file(Path(".env")), *_read_environment()):
        if name in _USUAL_TOKEN_NAMES or difflib.get_close_matches(name, _NAMES[:1], cutoff=0.8):
            return f"DISCORD_TOKEN is not set, but {name} is: rename it to DISCORD_TOKEN."
    for name in (".env.txt", "env.txt"):
        if is_there(Path(name)):
            return f"The settings seem to be in {name}: rename it to .env, with no ending."
    if "DISCORD_TOKEN" in _read_env_file(Path(".env.example")):
        return "The token is in .env.example, which is not read: move it to a file named .env."
    return None


def require_token(settings: Settings) -> None:
    if not settings.token:
        raise SettingsError(
            misplaced_token()
            or "DISCORD_TOKEN is not set: copy .env.example to .env and paste the token from the "
            "Bot page of Discord's developer portal."
        )


def lines_of(data: bytes, name: object) -> list[str]:
    """The lines of a text file, however it was saved. `name` is for the message if it is none."""
    from ftfy import guess_bytes  # megabytes, which a bot with no .env is spared

    not_text = SettingsError(f"Cannot read {name} as text: save it as UTF-8.")
    try:
        text: str = guess_bytes(data)[0]
    except UnicodeError:
        raise not_text from None
    if "\0" in text:
        raise not_text
    return text.removeprefix("\ufeff").splitlines()


def _read_env_file(path: Path) -> dict[str, str]:
    try:
        data = path.read_bytes()
    except (FileNotFoundError, IsADirectoryError):  # `python -m venv .env` is common
        return {}
    except OSError as error:
        raise SettingsError(
            f"Cannot read {path} ({error.strerror}): fix its permissions."
        ) from None
    values = {}
    for number, line in enumerate(lines_of(data, path), start=1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        if not (setting := _parse_line(line)):
            # The line itself is not quoted: it may be the token.
            raise SettingsError(f"Line {number} of {path} should read NAME=value, quotes closed.")
        name, value = setting
        if value:
            values[name] = value
    return values


def _read_environment() -> dict[str, str]:
    """Docker's and systemd's env files leave quotes and comments in, so read each as a line."""
    values = {}
    for typed, text in sorted(os.environ.items(), reverse=True):  # capitals last, to win
        name, value = typed.upper(), text.strip()
        if name in _NAMES:
            # systemd takes the quotes off `"a" # b`, and the space with them.
            if not (setting := _parse_line(f"{name}= {value.replace('# ', ' # ')}")):
                raise SettingsError(f"{name} has a stray quote: close it, or remove it.")
            if name == "ACES_UP_DATA_DIR" and setting[1] != value and is_there(Path(value)):
                raise SettingsError(
                    f"{name} names a directory with a quote or a # in its name: rename it."
                )
            value = setting[1]
        if value and (name.startswith((_PREFIX, "DISCORD")) or name in _USUAL_TOKEN_NAMES):
            values[name] = value
    return values


def _parse_line(line: str) -> tuple[str, str] | None:
    """The name and the value of a NAME=value line, or None if it is no such line."""
    logging.getLogger("dotenv").setLevel(logging.ERROR)  # it would call every line the first
    # A backslash here is part of a Windows path, which dotenv would take for an escape.
    found = dotenv_values(stream=io.StringIO(line.replace("\\", "\0")), interpolate=False)
    for name, value in found.items():
        if value is not None and name.isascii():
            return name.upper(), value.replace("\0", "\\").strip()
    return None


def _directory(given: Mapping[str, str], name: str, default: Path) -> Path:
    try:
        directory = Path(given.get(name, default)).expanduser()
        os.fsencode(directory)
    except UnicodeError:
        raise SettingsError(
            f"{name} has a letter that this locale lacks: set PYTHONUTF8=1."
        ) from None
    except (RuntimeError, ValueError):
        raise SettingsError(f"{name} names no user's home: give the whole path.") from None
    # What is left of a quote, a comment or a paste would quietly name a new, empty directory.
    new = [part.name for part in (directory, *directory.parents) if not is_there(part)]
    if any(re.search(r"[\"#\x00-\x1f\xa0\u200b]|^'|'$", part) for part in new):
        raise SettingsError(
            f"{name} holds a quote, a # or an invisible character: remove it, or create that "
            "directory first."
        )
    return directory


def _token(text: str) -> str:
    token = text.removeprefix("Bot ").strip()
    if not re.fullmatch(r"[!-~]*", token):
        raise SettingsError(
            "DISCORD_TOKEN holds a space or an odd character: copy it again from the Bot page "
            "of Discord's developer portal."
        )
    return token


def _choice(given: Mapping[str, str], name: str, choices: Sequence[str]) -> str:
    value = given.get(name, choices[0]).upper()
    if value not in choices:
        raise SettingsError(f"{name} must be one of {', '.join(choices)}.")
    return value


def _number(given: Mapping[str, str], name: str, default: int, *, most: int) -> int:
    text = given.get(name, str(default))
    if not re.fullmatch(r"[0-9]{1,9}", text) or int(text) > most:
        raise SettingsError(f"{name} must be a whole number from 0 to {most}.")
    return int(text)


def _url(given: Mapping[str, str], name: str) -> str:
    url = given.get(name, "")
    if url and not re.fullmatch(r"https?://[^\s/.]+\.\S{1,400}", url):
        raise SettingsError(f"{name} must be a web address that starts with https://.")
    return url


def _typo_warnings(given: Mapping[str, str]) -> list[str]:
    return [
        f"{name} is not a setting. Is it {difflib.get_close_matches(name, _NAMES, 1, 0)[0]}?"
        for name in sorted(given)
        if name.startswith(_PREFIX) and name not in _NAMES
    ]
