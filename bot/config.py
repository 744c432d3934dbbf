"""Settings: the environment first, then `.env` in the working directory."""

import difflib
import io
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from dotenv.parser import Binding, parse_stream

from bot.textfiles import open_text

NO_TOKEN = (
    "DISCORD_TOKEN is not set: copy .env.example to .env and paste the token from the Bot page "
    "of Discord's developer portal."
)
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
    warnings = _typo_warnings(given)
    literal = os.environ.get("ACES_UP_DATA_DIR", "").strip()
    if literal and literal != given.get("ACES_UP_DATA_DIR") and _exists(Path(literal)):
        given["ACES_UP_DATA_DIR"] = literal  # it may hold the games
        warnings.append(f"The data directory is {literal}, with its quotes or its # in its name.")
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
        warnings=tuple(warnings),
    )


def _read_env_file(path: Path) -> dict[str, str]:
    try:
        with open_text(path) as file:
            text = file.read()
    except (FileNotFoundError, IsADirectoryError):  # `python -m venv .env` is common
        return {}
    except OSError as error:
        raise SettingsError(
            f"Cannot read {path} ({error.strerror}): fix its permissions."
        ) from None
    except UnicodeError:
        raise SettingsError(f"Cannot read {path} as text: save it as UTF-8.") from None
    values = {}
    for binding in _bindings(text):
        if binding.error or (binding.key and binding.value is None):
            # The line itself is not quoted: it may be the token.
            source = binding.original.string
            line = binding.original.line + source[: -len(source.lstrip())].count("\n")
            raise SettingsError(f"Line {line} of {path} should read NAME=value, quotes closed.")
        if binding.key and binding.value and binding.value.strip():
            values[binding.key.upper()] = binding.value.strip()
    return values


def _read_environment() -> dict[str, str]:
    """Docker's and systemd's env files leave quotes and comments in, so read each as a line."""
    values = {}
    for typed, text in sorted(os.environ.items(), reverse=True):  # capitals last, to win
        name = typed.upper()
        if name in _NAMES:
            # systemd takes the quotes off `"a" # b`, and the space with them.
            text = re.sub(r"^([^\"'“‘].*?)#\s.*", r"\1", text.strip())
            binding = next(_bindings(f"{name}= {text}"))
            if binding.error and not (name == "ACES_UP_DATA_DIR" and _exists(Path(text))):
                raise SettingsError(f"{name} has a stray quote: close it, or remove it.")
            text = binding.value or ""
        if name.startswith((_PREFIX, "DISCORD_")) and text.strip():
            values[name] = text.strip()
    return values


def _bindings(text: str) -> Iterator[Binding]:
    """Parse NAME=value lines, allowing curly quotes, invisible characters and Windows paths."""
    text = re.sub("[\ufeff\u200b\x1a]", "", text)
    text = re.sub(r"(?m)(=[^\S\n]*)[‘’](.*?)[‘’](?=\s|$)", r"\1'\2'", re.sub("[“”]", '"', text))
    # In our values a backslash is part of a Windows path, never an escape such as \n.
    quoted = rf"(?im)^.*\b{_PREFIX}\w+[^\S\n]*=[^\S\n]*[\"'].*"
    return parse_stream(io.StringIO(re.sub(quoted, lambda m: m[0].replace("\\", "\\\\"), text)))


def _exists(path: Path) -> bool:
    return os.path.exists(path)  # noqa: PTH110 (`Path` raises on an overlong name)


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
    new = [part.name for part in (directory, *directory.parents) if not _exists(part)]
    if any(re.search(r"[\"#\x00-\x1f\xa0]|^'|'$", part) for part in new):
        raise SettingsError(
            f"{name} holds a quote, a #, a line break or a non-breaking space: remove it, or "
            "create that directory first."
        )
    return directory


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


def _typo_warnings(given: Mapping[str, str]) -> list[str]:
    return [
        f"{name} is not a setting. Is it {difflib.get_close_matches(name, _NAMES, 1, 0)[0]}?"
        for name in sorted(given)
        if name.startswith(_PREFIX) and name not in _NAMES
    ]
