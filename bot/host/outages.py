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
    """One that we notice ourselves. The message is one line for the host, and names the fix."""


FAULTS = (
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


def name_the_cause(record: logging.LogRecord) -> bool:
    """A log filter. discord.py logs a trace at each try to reconnect, where a line says more."""
    if record.exc_info and isinstance(error := record.exc_info[1], FAULTS):
        record.msg = f"{describe(error)} {record.getMessage()}"
        record.args = record.exc_info = None
    return True
