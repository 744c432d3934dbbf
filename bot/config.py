"""Settings: the environment first, then `.env` in the working directory."""

import difflib
import io
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from dotenv.parser import parse_stream

from bot.textfiles import decode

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


class SettingsError(Exception):
    """The message is one line for the host, and names the fix."""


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
    given = _read_env_file(Path(".env"))
    given |= {name: value.strip() for name, value in os.environ.items() if value.strip()}
    default = Settings()
    return Settings(
        token=_token(given.get("DISCORD_TOKEN", "")),
        data_dir=Path(given.get("ACES_UP_DATA_DIR", default.data_dir)).expanduser(),
        synchronous=_choice(given, "ACES_UP_SYNCHRONOUS", ("FULL", "NORMAL")),
        log_level=_choice(given, "ACES_UP_LOG_LEVEL", ("INFO", "DEBUG", "WARNING", "ERROR")),
        backups=_number(given, "ACES_UP_BACKUPS", default.backups, most=365),
        pool_size=_number(given, "ACES_UP_POOL_SIZE", default.pool_size, most=10_000),
        privacy_url=_url(given, "ACES_UP_PRIVACY_URL"),
        support_url=_url(given, "ACES_UP_SUPPORT_URL"),
        warnings=tuple(_misspelt(given)),
    )


def _read_env_file(path: Path) -> dict[str, str]:
    try:
        text = decode(path.read_bytes())
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise SettingsError(
            f"Cannot read {path} ({error.strerror}): fix its permissions."
        ) from None
    # Backslashes in double quotes are a Windows path here, never an escape such as \n.
    text = re.sub(r'(?m)(=[ \t]*)"([^"\'\n]*\\[^"\'\n]*)"', r"\1'\2'", re.sub("[“”]", '"', text))
    values = {}
    for binding in parse_stream(io.StringIO(text)):
        if binding.error or (binding.key and binding.value is None):
            # The line itself is not quoted: it may be the token.
            source = binding.original.string
            line = binding.original.line + source[: -len(source.lstrip())].count("\n")
            raise SettingsError(f"Line {line} of {path} should read NAME=value, quotes closed.")
        if binding.key and binding.value and binding.value.strip():
            values[binding.key.upper()] = binding.value.strip()
    return values


def _token(text: str) -> str:
    token = text.strip("'\"").removeprefix("Bot ").strip()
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


def _misspelt(given: Mapping[str, str]) -> list[str]:
    return [
        f"{name} is not a setting. Is it {difflib.get_close_matches(name, _NAMES, 1, 0)[0]}?"
        for name in sorted(given)
        if name.startswith(_PREFIX) and name not in _NAMES
    ]
