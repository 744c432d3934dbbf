"""Deals and game records, as people type and paste them."""

import re

from bot.engine.seeds import MAX_DEAL_NUMBER, BadSeedError, fingerprint, parse_seed
from bot.engine.variants import Variant
from bot.locales import ENGLISH
from bot.parsing.text import normalize
from bot.parsing.tokens import Cursor
from bot.parsing.vocabulary import vocabularies
from bot.sentences import Refusal, marked

_SIGN = r"(?:#|no\b\.?|nr\b\.?|n°|number)"
_RECORD = "(?:record|moves)"
_GAME = re.compile(rf"game[ :]*(?:{_SIGN} ?)?([0-9]{{1,12}})(?: ·.*)?")
# A contest's games are listed as `Game 1: seed`, and a duel's with the two scores.
_WHICH_GAME = r"game [0-9]{1,2}(?: \([0-9]+[-:][0-9]+\))? ?:"
_LABELS = re.compile(rf"(?:(?:{_WHICH_GAME}|practice|deal|shuffle|seed|{_RECORD}|{_SIGN})[ :·=]*)*")
_FINGERPRINT = re.compile(r"[0-9a-f]{64}|[0-9a-f]{16}|.*\bfingerprint\b.*\b[0-9a-f]{16,}")
_NUMBER = re.compile(r"-?[0-9]+|[1-9][0-9]{0,2}([ ,.'_])[0-9]{3}(?:\1[0-9]{3})*")
_GROUPED_SECRET = re.compile(r"(?:0x)?((?:[0-9a-f]{4}[ -]?){8})")

_CLEAN_RECORD = re.compile(r"[0-9a-f]++(?: (?:[1-4]-[1-4]|[1-4d]))*+\r?\n?")
_RULES = re.compile(r"firing[ -]?squad ?:? ?")
_THOUSANDS = re.compile(r"^[0-9]{1,3}(?:,[0-9]{3})+\b")
_SEED_TWICE = re.compile(rf"^([0-9a-f]+) {_RECORD}[ :]+(?=\1\b)")
_AFTER_SEED = re.compile(rf"^([0-9a-f]+)(?: ?[:·]| -(?= ))?(?: {_RECORD}\b ?:?)?")
_SHIFT = re.compile(r"(?<=[0-9r]) ?(?:-+ ?>|=>|>|-+|to) ?(?=[0-9]|r\b)")

_GAME_OR_DEAL = marked(
    "Do you mean game {number} or shuffle {number}? Use `/verify game:{number}` for the game that "
    "was played, or write `shuffle {number}` for the cards."
)


def parse_deal(text: str, language: str = ENGLISH) -> str:
    """The seed that the text names, as `bot.engine.seeds` spells it."""
    text = _with_english_labels(text, language)
    seed = _unlabelled(text)
    _refuse_lookalikes(text)
    before, _, after = (part.strip() for part in seed.partition("->"))
    if after and before.isalnum() and fingerprint(before).startswith(after):
        seed = before
    if secret := _GROUPED_SECRET.fullmatch(seed):
        return parse_seed(re.sub("[ -]", "", secret[1]))
    cursor = Cursor.over(seed, vocabularies(language)[-1])
    if (spelt := cursor.look_up(cursor.words.numbers)) and cursor.done:
        return str(spelt)
    if not _NUMBER.fullmatch(seed):
        raise Refusal(
            "A seed is a shuffle's number from 1 to {most}, or exactly 32 hex digits (0-9, a-f).",
            most=str(MAX_DEAL_NUMBER),
        )
    try:
        return parse_seed(re.sub("[ ,.'_]", "", seed))
    except BadSeedError:
        raise Refusal("Shuffle numbers run from 1 to {most}.", most=str(MAX_DEAL_NUMBER)) from None


def tidy_record(text: str) -> str:
    """A pasted record as `records.verify` takes it. A word that is no move keeps its place."""
    if _CLEAN_RECORD.fullmatch(text):
        return text
    text = _unlabelled(normalize(text))
    if rules := _RULES.match(text):
        return f"{Variant.FIRING_SQUAD}:{_tidy_moves(text[rules.end() :])}"
    return _tidy_moves(text)


def _tidy_moves(text: str) -> str:
    text = _SEED_TWICE.sub("", text)
    text = _THOUSANDS.sub(lambda number: number[0].replace(",", ""), text)
    text = " ".join(re.sub("[,;]", " ", text).split())
    text = _AFTER_SEED.sub(lambda it: it[1] if it[0] == it[1] else f"{it[1]} ", text)
    words = _SHIFT.sub("-", text).split()
    return " ".join("d" if word == "deal" else word for word in words)


def parse_record(text: str, language: str = ENGLISH) -> str:
    """A pasted record as `records.verify` takes it. Refuses a game's number or a fingerprint."""
    normalized = _with_english_labels(text, language)
    if number := re.fullmatch(
        rf"(?:{_SIGN} ?)?([0-9]{{1,12}}|[0-9]{{1,3}}(,[0-9]{{3}})+)", normalized
    ):
        raise Refusal(_GAME_OR_DEAL, number=number[1].replace(",", ""))
    _refuse_lookalikes(normalized)
    return tidy_record(normalized)


def _with_english_labels(text: str, language: str) -> str:
    """The text normalized, with `Blatt 617` as `deal 617`."""
    text = normalize(text)
    for label, word in vocabularies(language)[0].labels.items():
        text = re.sub(rf"\b{label}(?![^\W\d])", word, text)
    return text


def _unlabelled(text: str) -> str:
    if text[:1] + text[-1:] in ("()", "[]", "<>"):
        text = text[1:-1].strip()
    labels = _LABELS.match(text)
    return text[labels.end() :] if labels else text


def _refuse_lookalikes(text: str) -> None:
    """Refuse a fingerprint or a game's number, which get copied in place of the seed."""
    if _FINGERPRINT.fullmatch(_unlabelled(text)):
        raise Refusal(
            "That is a fingerprint, which proves a shuffle without giving it away. Use the seed: "
            "a shuffle's number, or 32 hex digits."
        )
    if game := _GAME.fullmatch(text):
        raise Refusal(_GAME_OR_DEAL, number=game[1])
