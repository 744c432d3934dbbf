"""The ways in which Discord cannot be reached, and what a host can do about each."""

import logging
import ssl

import aiohttp
import discord

REJECTED = (
    "Discord rejected DISCORD_TOKEN: reset the token on the Bot page of the developer portal, "
    "and paste the new one into .env."
)


class Outage(Exception):
    """An outage that discord.py raises nothing for. Its message names the fix, in one line."""


ERRORS = (
    Outage,
    aiohttp.ClientError,
    ConnectionError,
    TimeoutError,
    discord.ConnectionClosed,
    discord.GatewayNotFound,
    discord.HTTPException,
    discord.LoginFailure,
)


def rejects_token(error: BaseException) -> bool:
    closed = isinstance(error, discord.ConnectionClosed) and error.code == 4004
    return closed or isinstance(error, discord.LoginFailure)


def describe(error: BaseException) -> str:
    """One line for the host on why Discord cannot be reached, and what to do."""
    if rejects_token(error):
        return REJECTED
    match error:
        case Outage():
            return str(error)
        case ssl.CertificateError():
            cause = getattr(error.__cause__ or error, "verify_message", "it is not valid")
            return (
                f"Discord's certificate cannot be verified ({cause}): check this machine's clock "
                "and its CA certificates, and any proxy that inspects HTTPS."
            )
        case discord.HTTPException():  # its text may be a whole web page
            return f"Discord answers with status {error.status}: see https://discordstatus.com."
        case discord.GatewayNotFound() if error.__cause__:
            return describe(error.__cause__)
    cause = " ".join(str(error).split()) or "no answer in time"
    return f"Cannot reach Discord ({cause}): check the network."


def shorten_outage_trace(record: logging.LogRecord) -> bool:
    """A log filter: replaces the trace that discord.py logs at each reconnection with one line."""
    if record.exc_info and isinstance(error := record.exc_info[1], ERRORS):
        record.msg = f"{describe(error)} {record.getMessage()}"
        record.args = record.exc_info = None
    return True
