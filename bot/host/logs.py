"""Logging, with everything that looks like a token or a secret seed blanked out."""

import logging
import re

from bot.config import Settings

_SECRETS = r"\b[0-9a-f]{32}\b|(?<=[0-9]{15}/)[\w.-]{30,}"  # a seed; an interaction's token in a URL


class Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = re.compile(f"{re.escape(token)}|{_SECRETS}" if token else _SECRETS)

    def format(self, record: logging.LogRecord) -> str:
        return self._secrets.sub("[hidden]", super().format(record))


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(settings.token))
    # The libraries stay above DEBUG, where they would log whole payloads and SQL parameters.
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for name in ("bot", "cogs"):
        logging.getLogger(name).setLevel(settings.log_level)
    logging.getLogger("discord.client").addFilter(_not_about_voice)


def _not_about_voice(record: logging.LogRecord) -> bool:
    return "voice will NOT be supported" not in record.getMessage()
