"""Logging, with everything that looks like a token or a secret seed blanked out."""

import logging
import re
import time
from collections import Counter

from bot.config import Settings

_SECRETS = r"\b[0-9a-f]{32}\b|(?<=[0-9]{15}/)[\w.-]{30,}"  # a seed; an interaction's token in a URL


class RedactingFormatter(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = re.compile(f"{re.escape(token)}|{_SECRETS}" if token else _SECRETS)

    def format(self, record: logging.LogRecord) -> str:
        return self._secrets.sub("[hidden]", super().format(record))


class ErrorCounter(logging.Handler):
    """Counts the last 24 hours' warnings and errors by kind. It keeps none of their text."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._by_hour: dict[int, Counter[str]] = {}

    def emit(self, record: logging.LogRecord) -> None:
        mentioned = [*(record.exc_info or ()), *(record.args or ())]
        error = next((each for each in mentioned if isinstance(each, Exception)), None)
        kind = type(error).__name__ if error else record.levelname.capitalize()
        if status := getattr(error, "status", None):
            kind += f" {status}"
        counts = self._by_hour.setdefault(int(record.created // 3600), Counter())
        counts[f"{kind} in {record.name}"] += 1

    def counts(self) -> dict[str, int]:
        """The commonest first. Older hours are forgotten."""
        oldest = time.time() // 3600 - 24
        self.acquire()  # threads log too
        try:
            self._by_hour = {hour: n for hour, n in self._by_hour.items() if hour >= oldest}
            return dict(sum(self._by_hour.values(), Counter[str]()).most_common())
        finally:
            self.release()


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(settings.token))
    # The libraries stay above DEBUG, where they would log whole payloads and SQL parameters.
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for name in ("bot", "cogs"):
        logging.getLogger(name).setLevel(settings.log_level)
    logging.getLogger("discord.client").addFilter(_not_about_voice)


def _not_about_voice(record: logging.LogRecord) -> bool:
    return "voice will NOT be supported" not in record.getMessage()
