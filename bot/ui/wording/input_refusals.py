"""What the bot says when it cannot read what was typed, or could read it in two ways."""

from bot.parsing.reasons import InputReason
from bot.ui.words import Wordings, marked

WORDINGS: Wordings = {
    InputReason.UNREAD_LENGTH: marked("I can't read that length. Try `90m`, `2 hours` or `1d12h`."),
    InputReason.NEEDS_UNIT: marked(
        "That length needs a unit: minutes, hours or days? Try `90m` or `2 hours`."
    ),
    InputReason.MONTHS_VARY: marked(
        "Months and years vary in length. Count in days or weeks, such as `30 days`."
    ),
    InputReason.DECIMAL_OR_MINUTES: marked(
        "In the length `{hours}.{digits}h`, is `{digits}` minutes or a decimal? Write hours and "
        "minutes, such as `{hours}h {digits}m`."
    ),
    InputReason.UNREAD_DAY: marked(
        "Give the day as `yesterday`, a weekday, `5 Jan`, or year first: `{today}`."
    ),
    InputReason.NOT_IN_CALENDAR: marked("That date is not in the calendar."),
    InputReason.DAY_OR_MONTH: marked(
        "I can't tell which is the day and which the month: {one} or {other}? Name the month, or "
        "put the year first, as in `2027-01-05`."
    ),
    InputReason.DAYS_DISAGREE: marked(
        "That names two different days: one of them is {day}. Give only the date, or only the "
        "weekday."
    ),
    InputReason.WHICH_WEEK: marked("Do you mean {one} or {other}? Give the date."),
    InputReason.WEEKDAY_OR_MONTH: marked(
        "“{word}” could be a weekday or a month. Pick from the list, or put the year first, as in "
        "`2027-01-05`."
    ),
    InputReason.UNREAD_START: marked(
        "I can't read that start. Try `18:00`, `tomorrow 6pm`, `2027-01-05 6pm` or `in 2 hours`."
    ),
    InputReason.UNKNOWN_WORD: marked(
        "I can't read the date or time in that start: I got as far as “{typed}”. Try `18:00`, "
        "`tomorrow 6pm`, `2027-01-05 6pm` or `in 2 hours`."
    ),
    InputReason.NEEDS_TIME: marked(
        "That start needs a time of day. Try `18:00`, `tomorrow 6pm` or `2027-01-05 6pm`."
    ),
    InputReason.NOT_A_TIME: marked(
        "That is not a time of day. Try `18:00`, `tomorrow 6pm` or `in 2 hours`."
    ),
    InputReason.DATE_OR_TIME: marked(
        "I can't tell which number is the date and which the time. Write it like `5 Jan 18:00`."
    ),
    InputReason.TIME_OR_WAIT: marked(
        "`{wait}` could be a time or a wait. Write `{time}` or `in {wait}`."
    ),
    InputReason.MORNING_OR_EVENING: marked(
        "`{time}` could be morning or evening. Write `{time}am` or `{time}pm`."
    ),
    InputReason.WRONG_PART_OF_DAY: marked(
        "`{time}` is not in that part of the day. Give the day and the time alone, such as "
        "`tomorrow 6pm`."
    ),
    InputReason.WHOSE_TODAY: marked(
        "Today is {here} on this server, but {there} in that time zone. Give the date."
    ),
    InputReason.OUT_OF_SEASON: marked(
        "On {day}, clocks in `{zone}` keep {current}, not {abbreviation}. Write `{current}` if "
        "you mean those clocks, or give an offset such as `UTC+2`."
    ),
    InputReason.TIME_SKIPPED: marked(
        "{time} does not exist on {day}, as the clocks change. Pick another time."
    ),
    InputReason.TIME_REPEATED: marked(
        "{time} comes twice on {day}, as the clocks change. Pick another time."
    ),
    InputReason.PASSED: marked(
        "That start, <t:{moment}:f>, has passed. This server's zone is `{zone}`: give a later "
        "time or date."
    ),
    InputReason.UNKNOWN_ZONE: marked(
        "I don't know that time zone. Try a large city near you, such as `Paris`."
    ),
    InputReason.NEAR_ZONE: marked(
        "I don't know that time zone. If you don't mean `{zone}`, try a large city near you."
    ),
    InputReason.SEVERAL_ZONES: marked(
        "That could be more than one time zone, such as `{one}` or `{other}`. Name a large city "
        "near you."
    ),
    InputReason.PLACES_DISAGREE: marked(
        "Which time zone do you mean: `{one}` or `{other}`? Give one of those, or a large city "
        "near you."
    ),
    InputReason.NO_SUCH_OFFSET: marked(
        "No time zone has that offset. Try one like `UTC+2`, or a large city near you."
    ),
    InputReason.NOT_A_DEAL: marked(
        "A seed is a shuffle's number from 1 to {most}, or exactly 32 hex digits (0-9, a-f)."
    ),
    InputReason.DEAL_OUT_OF_RANGE: marked("Shuffle numbers run from 1 to {most}."),
    InputReason.FINGERPRINT: marked(
        "That is a fingerprint, which proves a shuffle without giving it away. Use the seed: "
        "a shuffle's number, or 32 hex digits."
    ),
    InputReason.GAME_OR_DEAL: marked(
        "Do you mean game {number} or shuffle {number}? Use `/verify game:{number}` for the game "
        "that was played, or write `shuffle {number}` for the cards."
    ),
}
