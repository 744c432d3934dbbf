"""The words that are understood. Any other word is refused, so no other language is misread.

A phrase is spelt as its tokens: in lower case, without dots or apostrophes.
"""


def _phrases(text: str) -> frozenset[str]:
    return frozenset(text.split(", "))


def _meaning(texts: dict[int, str]) -> dict[str, int]:
    return {phrase: value for value, text in texts.items() for phrase in text.split(", ")}


def _counted(words: str, first: int, step: int = 1) -> dict[str, int]:
    return {word: first + step * index for index, word in enumerate(words.split())}


def _shortened(names: dict[str, int]) -> dict[str, int]:
    return {name[:end]: value for name, value in names.items() for end in range(3, len(name) + 1)}


# Numbers
_ONES = _counted("one two three four five six seven eight nine", 1)
_TENS = _counted("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
_FIRSTS = _counted("first second third fourth fifth sixth seventh eighth ninth", 1)
NUMBERS = {
    **_ONES,
    **_counted("ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen", 10),
    "nineteen": 19,
    **_TENS,
    **{f"{ten} {one}": _TENS[ten] + _ONES[one] for ten in _TENS for one in _ONES},
}
ORDINALS = {
    **_FIRSTS,
    **_counted("tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth", 10),
    **_counted("seventeenth eighteenth nineteenth twentieth", 17),
    **{f"twenty {word}": 20 + value for word, value in _FIRSTS.items()},
    **_counted("thirtieth", 30),
    "thirty first": 31,
}
ORDINAL_ENDINGS = _phrases("st, nd, rd, th")
ONE = _phrases("a, an")
QUARTERS = _meaning(
    {
        1: "quarter, a quarter, one quarter",
        2: "half, a half, one half",
        3: "three quarters, 3 quarters",
    }
)
AND = _phrases("and, &, +")
OF = _phrases("of")
THE = _phrases("the")

# Lengths
UNITS = _meaning(
    {
        1: "s, sec, secs, second, seconds",
        60: "m, mn, min, mins, minute, minutes",
        3600: "h, hr, hrs, hour, hours",
        86400: "d, day, days",
        604800: "w, wk, wks, week, weeks",
        1209600: "fortnight, fortnights",
    }
)
UNEVEN_UNITS = _phrases("mo, mos, mth, mths, month, months, y, yr, yrs, year, years")
ROUGHLY = _phrases("about, around, approx, approximately, roughly, exactly, ~")
BEFORE_LENGTH = ROUGHLY | _phrases("for, lasting")
AFTER_LENGTH = _phrases("long, ish, - ish, or so, please")
BEFORE_WAIT = _phrases("in, after, +, now +")
AFTER_WAIT = _phrases("from now, later, time")
FROM_TODAY = AFTER_WAIT | _phrases("from today")
AGO = _phrases("ago, back")

# Days
MONTHS = _shortened(
    _counted("january february march april may june july august september october", 1)
    | _counted("november december", 11)
)
WEEKDAYS = _shortened(_counted("monday tuesday wednesday thursday friday saturday sunday", 0))
WEEKDAYS |= {"weds": 2} | {f"{name}s": day for name, day in WEEKDAYS.items() if name[-3:] == "day"}
WEEKS = _meaning({-1: "last, past, this past, previous", 0: "this, coming, this coming", 1: "next"})
DAYS_AHEAD = _meaning(
    {
        -2: "day before yesterday",
        -1: "yesterday, yesterdays, yday",
        0: "today, todays",
        1: "tomorrow, tomorrows, tmr, tmrw, tmw, tomorow, tommorow, tommorrow",
        2: "day after tomorrow",
    }
)
NIGHTS_AHEAD = _meaning({-1: "last night, last nights", 0: "tonight, tonite, tonights"})
THIS = _phrases("this")
BEFORE_DATE = _phrases("the, on, of")
_PUNCTUATION = frozenset(",·-()")
AROUND_DAY = BEFORE_DATE | _PUNCTUATION | _phrases(":, daily, deal, from, for, easy, medium, hard")

# Times
NOW = _phrases("now, right now, immediately, asap, right away, straight away, at once")
AT = _phrases("at, @")
NOON = _phrases("noon, noonish, midday, mid day, 12 noon, twelve noon, 12:00 noon, 12 midday")
MIDNIGHT = _phrases("midnight, 12 midnight, twelve midnight, 12:00 midnight")
HALVES = _meaning({0: "am, a m", 12: "pm, p m, p"})
ISH = _phrases("ish, - ish")
OCLOCK = _phrases("oclock, o clock")
HOUR_LETTER = _phrases("h")
HOUR_WORDS = _phrases("hr, hrs, hour, hours")
SPELT_HOURS = _phrases("hour, hours")
MINUTE_WORDS = _phrases("min, mins, minute, minutes")
OH = _phrases("oh, o")
PAST_OR_TO = _meaning({1: "past, after", -1: "to, till, til, before"})
MORNING = _phrases("morning, in the morning")
AFTERNOON = _phrases("afternoon, in the afternoon")
EVENING = _phrases("evening, in the evening")
NIGHT = _phrases("night, in the night")
ISO_TIME_MARK = "t"
IN = _phrases("in")
SERVER_TIME = _phrases("server time, local time")
BEFORE_START = _phrases("start, starts, starting")
AROUND_START = (
    AT | BEFORE_DATE | ROUGHLY | _PUNCTUATION | _phrases("t, from, ish, sharp, or so, please")
)

# Zones
ZONE_ENDING = r"(?: standard| daylight(?: savings?)?| summer)? (?:time|time zone|timezone)$"
PLACE_SPELLINGS = {"&": "and", "saint": "st", "the": ""}
OFFSET_UNIT = r"(?: ?(?:h|hrs?|hours?))?"
TIME_NOW = r"· ?[0-9]{1,2}:[0-9]{2} now$"

# Deals and records
GAME = "game"
FINGERPRINT = "fingerprint"
NUMBER_SIGN = r"(?:#|no\b\.?|nr\b\.?|n°|number)"
SEED_LABEL = r"(?:practice|deal|seed)"
RECORD_LABEL = r"(?:record|moves)"
MOVE_ARROW = r"(?:-+ ?>|=>|>|-+|to)"
DEAL_MOVE = "deal"
