"""What the bot says when it cannot read what was typed, or could read it in two ways."""

from bot.parsing.reasons import InputReason
from bot.ui.words import Wordings, say

WORDINGS: Wordings = {
    InputReason.UNREAD_LENGTH: lambda: say(
        "I can't read that length. Try `90m`, `2 hours` or `1d12h`."
    ),
    InputReason.NEEDS_UNIT: lambda: say(
        "That length needs a unit: minutes, hours or days? Try `90m` or `2 hours`."
    ),
    InputReason.MONTHS_VARY: lambda: say(
        "Months and years vary in length. Count in days or weeks, such as `30 days`."
    ),
    InputReason.DECIMAL_OR_MINUTES: lambda hours, digits: say(
        "In the length `{hours}.{digits}h`, is `{digits}` minutes or a decimal? Write hours and "
        "minutes, such as `{hours}h {digits}m`.",
        hours=hours,
        digits=digits,
    ),
    InputReason.UNREAD_DAY: lambda today: say(
        "Give the day as `yesterday`, a weekday, `5 Jan`, or year first: `{today}`.", today=today
    ),
    InputReason.NOT_IN_CALENDAR: lambda: say("That date is not in the calendar."),
    InputReason.DAY_OR_MONTH: lambda one, other: say(
        "I can't tell which is the day and which the month: {one} or {other}? Name the month, or "
        "put the year first, as in `2027-01-05`.",
        one=one,
        other=other,
    ),
    InputReason.DAYS_DISAGREE: lambda day: say(
        "That names two different days: one of them is {day}. Give only the date, or only the "
        "weekday.",
        day=day,
    ),
    InputReason.WHICH_WEEK: lambda one, other: say(
        "Do you mean {one} or {other}? Give the date.", one=one, other=other
    ),
    InputReason.WEEKDAY_OR_MONTH: lambda word: say(
        "“{word}” could be a weekday or a month. Pick from the list, or put the year first, as in "
        "`2027-01-05`.",
        word=word,
    ),
    InputReason.UNREAD_START: lambda: say(
        "I can't read that start. Try `18:00`, `tomorrow 6pm`, `2027-01-05 6pm` or `in 2 hours`."
    ),
    InputReason.UNKNOWN_WORD: lambda typed: say(
        "I can't read the date or time in that start: I got as far as “{typed}”. Try `18:00`, "
        "`tomorrow 6pm`, `2027-01-05 6pm` or `in 2 hours`.",
        typed=typed,
    ),
    InputReason.NEEDS_TIME: lambda: say(
        "That start needs a time of day. Try `18:00`, `tomorrow 6pm` or `2027-01-05 6pm`."
    ),
    InputReason.NOT_A_TIME: lambda: say(
        "That is not a time of day. Try `18:00`, `tomorrow 6pm` or `in 2 hours`."
    ),
    InputReason.DATE_OR_TIME: lambda: say(
        "I can't tell which number is the date and which the time. Write it like `5 Jan 18:00`."
    ),
    InputReason.TIME_OR_WAIT: lambda wait, time: say(
        "`{wait}` could be a time or a wait. Write `{time}` or `in {wait}`.", wait=wait, time=time
    ),
    InputReason.MORNING_OR_EVENING: lambda time: say(
        "`{time}` could be morning or evening. Write `{time}am` or `{time}pm`.", time=time
    ),
    InputReason.WRONG_PART_OF_DAY: lambda time: say(
        "`{time}` is not in that part of the day. Give the day and the time alone, such as "
        "`tomorrow 6pm`.",
        time=time,
    ),
    InputReason.WHOSE_TODAY: lambda here, there: say(
        "Today is {here} on this server, but {there} in that time zone. Give the date.",
        here=here,
        there=there,
    ),
    InputReason.OUT_OF_SEASON: lambda day, zone, current, abbreviation: say(
        "On {day}, clocks in `{zone}` keep {current}, not {abbreviation}. Write `{current}` if "
        "you mean those clocks, or give an offset such as `UTC+2`.",
        day=day,
        zone=zone,
        current=current,
        abbreviation=abbreviation,
    ),
    InputReason.TIME_SKIPPED: lambda time, day: say(
        "{time} does not exist on {day}, as the clocks change. Pick another time.",
        time=time,
        day=day,
    ),
    InputReason.TIME_REPEATED: lambda time, day: say(
        "{time} comes twice on {day}, as the clocks change. Pick another time.", time=time, day=day
    ),
    InputReason.PASSED: lambda moment, zone: say(
        "That start, <t:{moment}:f>, has passed. This server's zone is `{zone}`: give a later "
        "time or date.",
        moment=moment,
        zone=zone,
    ),
    InputReason.UNKNOWN_ZONE: lambda: say(
        "I don't know that time zone. Try a large city near you, such as `Paris`."
    ),
    InputReason.NEAR_ZONE: lambda zone: say(
        "I don't know that time zone. If you don't mean `{zone}`, try a large city near you.",
        zone=zone,
    ),
    InputReason.SEVERAL_ZONES: lambda one, other: say(
        "That could be more than one time zone, such as `{one}` or `{other}`. Name a large city "
        "near you.",
        one=one,
        other=other,
    ),
    InputReason.PLACES_DISAGREE: lambda one, other: say(
        "Which time zone do you mean: `{one}` or `{other}`? Give one of those, or a large city "
        "near you.",
        one=one,
        other=other,
    ),
    InputReason.NO_SUCH_OFFSET: lambda: say(
        "No time zone has that offset. Try one like `UTC+2`, or a large city near you."
    ),
    InputReason.NOT_A_DEAL: lambda most: say(
        "A seed is a shuffle's number from 1 to {most}, or exactly 32 hex digits (0-9, a-f).",
        most=most,
    ),
    InputReason.DEAL_OUT_OF_RANGE: lambda most: say(
        "Shuffle numbers run from 1 to {most}.", most=most
    ),
    InputReason.FINGERPRINT: lambda: say(
        "That is a fingerprint, which proves a shuffle without giving it away. Use the seed: "
        "a shuffle's number, or 32 hex digits."
    ),
    InputReason.GAME_OR_DEAL: lambda number: say(
        "Do you mean game {number} or shuffle {number}? Use `/verify game:{number}` for the game "
        "that was played, or write `shuffle {number}` for the cards.",
        number=number,
    ),
}
