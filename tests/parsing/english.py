"""What people type in English, by what it means. A bar parts the ways to type it."""

from tests.parsing.setting import Refused

LENGTHS = {
    15: "quarter of an hour | a quarter hour | 0.25h | ¼ hour | 900 seconds | fifteen mins",
    30: "half an hour | half-hour | a half hour | 30 min. | .5h | ½h | 1/2 hour | ３０ｍ"
    " | 30\xa0min",
    45: "forty-five minutes | three quarters of an hour | “45m” | ||45m|| | **45m**",
    60: "an hour | one hour | for 1h | 1-hour | about an hour or so | 1 hour long",
    90: "90m | 1.5h | 1,5 h | 1h30 | 1 h 30 | 1hr30min | 1½ hours | 1 1/2 hours | 1:30h | 1:30:00"
    " | an hour and a half | one and a half hours | 1 hour & 30 minutes | 1 hour 30",
    120: "2 hours | two hours | 2H! | `2h` | 2h-ish",
    1565: " 1 Day, 2 hrs and 5 min  | 1 day, 2 hours and 5 minutes | 1d 2h 5m | 1d,2h,5m",
    2160: "1d12h | a day and a half | 36 hours",
    10080: "a week | 7 days | 1w",
    20160: "a fortnight",
    Refused.NEEDS_UNIT: "90 | 1:30 | two | 1.5 | 90.",
    Refused.MONTHS_VARY: "1 month | 2 months | a year | 1mo",
    Refused.DECIMAL_OR_MINUTES: "1.30h | 2,45 hours",
    Refused.UNREAD_LENGTH: " | -1h | 1h soon | 1,000m | 1.000m | 1-2 hours | 1h-2h | 1h 2h"
    " | 1d12 | 2 heures | 3 Tage | 10²m | 1h5 | ~~2h~~ 3h | 2 hours ago | 1/0 h",
}
STARTS = {
    "2026-12-25 14:00": "now | Right now! | 14:00 | starting now",
    "2026-12-25 14:05": "in five minutes | 5 min | +5m | in about 5 mins",
    "2026-12-25 16:00": "2h | in 2 hours | 2 hours from now | in two hours' time | 2 hours later",
    "2026-12-25 17:45": "quarter to six pm | a quarter to 6 in the evening | 15 mins to 6pm",
    "2026-12-25 18:00": "18:00 | 18 | 1800 | 1800 hrs | 1800 hours | 18:00h | 18.00 | at 18h"
    " | 6pm-ish | 6ish pm | around 6 p.m. | six pm | 6 o’clock this evening | 6pm tonight"
    " | this friday 6pm | １８：００ | 6\u202fPM | 6pm CET | 5pm UTC | 5pm GMT | 12pm EST | 9am PT"
    " | 19:00 UTC+2 | 22:30 UTC+5:30 | 6pm Paris time | 5pm in London | noon (America/New_York)"
    " | 6pm server time | 2026-12-25T17:00:00.000Z | 2026-12-25T12:00-05:00 | 19:00 +0200"
    " | 12:00 GMT−5 | friday 6pm | 6p",
    "2026-12-25 18:30": "6.30 P.M. | 6:30 pm | 630pm | 6 30 pm | six thirty pm | half six tonight"
    " | half past six in the evening | today 18h30 | 18.30h today | 18:30 hrs",
    "2026-12-25 23:30": "tonight 11:30 | 11:30 at night",
    "2026-12-26 00:00": "midnight | 00:00 | 24:00 | 12am | tomorrow 12am | tonight at 12"
    " | friday midnight | midnight tonight | tonight 12am | 12 midnight",
    "2026-12-26 01:00": "tonight at 1 | 1am tonight | friday night at 1am | 1 in the morning",
    "2026-12-26 08:30": "in 18h30",
    "2026-12-26 09:30": "tomorrow 9h30 | 9:30am | 09:30 | 0930 hrs | tomorrow morning 9:30 | 09h30",
    "2026-12-26 12:00": "tomorrow at noon | noon tomorrow | sat 12 noon | tomorrow 12 noon"
    " | noon | 12pm",
    "2026-12-26 13:00": "13:00 | 1pm",
    "2026-12-26 18:00": "6pm tomorrow | 6pm on sat | tmrw @6pm | Sat. 26th, 6pm | sat 26 6pm"
    " | Sat 26 Dec 2026, 18:00 (Europe/Paris) | Sat 26 Dec 2026, 19:00 (UTC+2) | 26.12. 18:00"
    " | 2026-12-26 18:00 | 26.12.2026 18.00 | 12/26/26 6pm | Saturday – 6pm | the 26th at 6pm"
    " | tomorrow, Saturday, at 6 in the evening | 26-Dec-26 18:00 | Dec 26 1800"
    " | 18h 26 Dec | 18h 26th",
    "2026-12-26 20:00": "Sat 20:00 | tomorrow night 8pm | tomorrow night at eight",
    "2026-12-27 18:00": "in 2 days at 6pm | the day after tomorrow at 6pm | this sunday 6pm",
    "2026-12-31 23:00": "31/12 23:00 | 12/31 11pm | the thirty-first at 11pm",
    "2027-01-01 01:00": "<t:1798761600:f> | <t:1798761600> | `<t:1798761600:R>`",
    "2027-01-01 09:00": "friday 9am | 1/1 9am",
    "2027-01-01 18:00": "next friday 6pm | a week from today at 6pm",
    "2027-01-05 09:00": "2027-01-05T09:00:00",
    "2027-01-05 18:00": "2027-01-05 6pm | Jan 5th, 6pm | 5 January 2027 18:00 | 18:00 2027-01-05"
    " | Tue 5 Jan 6pm | the 5th of January at 6pm | January the fifth, 2027 at six pm | 5jan 18h"
    " | Tue 5/1 6pm | 2027/1/5 6pm | 6pm on Jan. 5 | 5. Jan 18:00 | 5 Jan 18",
    "2026-12-30 14:00": "120 hours | 5 days",
    "2026-12-26 18:30": "sat 6 30 pm | 26 Dec 26 18:30 | 26.12 18.30 | 18h30 Dec 26",
    "2027-01-05 20:30": "5 Jan 2030 hrs",
    "2027-03-05 18:00": "mar 5 6pm",
    "2027-07-01 18:00": "1 July 12pm EDT | 1 July noon ET | 1 July 4pm GMT",
    Refused.PASSED: "today 13:00 | yesterday 6pm | 2025-12-31 6pm | 25 Dec 9am | <t:1:f>"
    " | this morning at 9 | last friday 6pm",
    Refused.TIME_OR_WAIT: "18h30 | 20 h 30 | 18h | 20 hrs | 1h30 | 900 hrs | 18.30h",
    Refused.MORNING_OR_EVENING: "6 | tomorrow 6:30 | half past six | six o'clock | 6ish | 630"
    " | tonight at 4",
    Refused.WRONG_PART_OF_DAY: "tomorrow morning 6pm | tonight 9am | this afternoon 23:00",
    Refused.DAY_OR_MONTH: "01/05/2027 6pm | 5/1 6pm | 26/12/27 6pm",
    Refused.DAYS_DISAGREE: "Friday 5 Jan 6pm | tomorrow sunday 6pm | today 26 Dec 6pm",
    Refused.WHICH_WEEK: "next saturday 6pm",
    Refused.DATE_OR_TIME: "18.10 20.12 | 20.01",
    Refused.TIME_SKIPPED: "2027-03-28 02:30",
    Refused.TIME_REPEATED: "2027-10-31 02:30",
    Refused.NOT_IN_CALENDAR: "2027-02-30 6pm | 31 April 6pm | 13/13 6pm",
    Refused.NOT_A_TIME: "25:00 | 18:60 | 18am | 24:30 | 2500 hrs",
    Refused.NEEDS_TIME: " | 2027-01-05 | tomorrow | tonight | 5 Jan 2027 | the 18 | friday 13th"
    " | 26.12",
    Refused.UNREAD_START: "2027 | 6pm 7pm",
    Refused.NEEDS_UNIT: "in 5",
    Refused.OUT_OF_SEASON: "1 July 6pm EST | 6pm CEST",
    Refused.SEVERAL_ZONES: "6pm IST | 6pm Australia",
    Refused.WHOSE_TODAY: "tomorrow 6pm NZDT",
    Refused.UNKNOWN_WORD: "someday 6pm | demain 18h | 5 mai 18:00 | mar. 5 janv. 18:00 | 18 Uhr"
    " | 6pm christmas | easter 6pm | not friday 6pm | every day 6pm | 5 déc 18:00",
}
DAYS = {
    "2026-12-25": "today | friday | 25/12 | today’s daily",
    "2026-12-24": "yesterday | 24 december | Yesterday. | last night | a day ago | thurs",
    "2026-12-23": "2 days ago | two days ago | the day before yesterday | weds",
    "2026-12-22": "22/12 | 12/22 | 22.12. | 22/12/26 | Tue 22 Dec 2026 | 2026-12-22 | 20261222"
    " | Daily · Tue 22 Dec 2026 · medium | the 22nd | Tuesday, December 22nd, 2026 | 22 Dec 26"
    " | twenty-second of December | **Daily • Tue 22 Dec 2026** | Tuesday's",
    "2026-12-21": "last mon | this monday",
    "2026-12-18": "last friday | a week ago",
    "2026-12-26": "tomorrow | 2026-12-26",
    "2026-11-30": "the 30th",
    "2026-03-05": "mar 5",
    "2026-01-01": "Thu 1 Jan 2026 · medium",
    "2025-12-26": "Dec 26",
    Refused.DAY_OR_MONTH: "01/02/2026 | 5/12 | 26-12-22",
    Refused.DAYS_DISAGREE: "Mon 22 Dec 2026",
    Refused.NOT_IN_CALENDAR: "30 Feb | 2026-13-01",
    Refused.UNREAD_DAY: " | 22 | december | last week | 5 mai | mar. 5 janv. | hier | 2 days"
    " | 22 Dec · 23 Dec | daily | mar 22 dec | morning",
}
ZONES = {
    "Europe/Paris": "europe/PARIS | Paris, France | Paris France | France | Paris. | “Paris”"
    " | Europe/Paris · 14:00 now | Paris time | Paris (CET) | Europe / Paris | Lyon, FR"
    " | France, Paris | (UTC+01:00) Paris | Ｐａｒｉｓ",
    "America/New_York": "new york | EST | Eastern Time | Eastern Standard Time | New York, NY, USA"
    " | Atlanta, Georgia | Washington, D.C. | Ohio | Eastern Time (US & Canada) | Portland, Maine"
    " | EST (UTC-5)",
    "America/Chicago": "CST | Austin, TX | Texas | Saint Louis | Birmingham, Alabama",
    "America/Los_Angeles": "PST | LA | Seattle, Washington | Portland OR | San Jose, CA",
    "America/Toronto": "Toronto, Ontario | Montréal | Toronto, CA | Ontario",
    "America/Sao_Paulo": "São Paulo | Rio de Janeiro, Brazil",
    "Europe/London": "UK | United Kingdom | London, England | BST | British Summer Time | Belfast",
    "Europe/Berlin": "Germany | CET | Central European Time | München | Europe/Munich",
    "Europe/Madrid": "Spain | Cordoba, Spain",
    "Europe/Amsterdam": "The Netherlands | Holland",
    "Europe/Kyiv": "Kiev | Ukraine",
    "Europe/Moscow": "MSK | Saint Petersburg, Russia",
    "Europe/Zurich": "Zürich",
    "Africa/Abidjan": "Côte d’Ivoire",
    "Africa/Johannesburg": "South Africa | SAST",
    "Asia/Tbilisi": "Tbilisi, Georgia",
    "Asia/Tokyo": "Japan | JST | Japan Standard Time",
    "Asia/Seoul": "KST | South Korea | Korea",
    "Asia/Kolkata": "mumbai | India | UTC+5:30 | GMT+0530 | UTC+5.5 | Calcutta",
    "Asia/Kathmandu": "UTC+5:45 | Nepal",
    "Australia/Perth": "Perth, WA | AWST | Western Australia",
    "Pacific/Auckland": "NZ | New Zealand | NZDT",
    "Atlantic/Reykjavik": "reykj | Iceland",
    "UTC": "UTC±0 | utc | GMT | Etc/UTC | UTC+0 | Z | Greenwich Mean Time"
    " | Coordinated Universal Time",
    "Etc/GMT-2": "UTC+2 | Etc/GMT-2 | +02:00 | UTC + 2 | UTC+2 · 15:00 now | (GMT+2)",
    "Etc/GMT+5": "gmt -05:00 | UTC–5 | UTC/GMT -5 hours",
    "Etc/GMT-13": "UTC+13",
    Refused.SEVERAL_ZONES: "america | USA | Georgia | IST | Australia | Brazil | Cordoba"
    " | Portland | Florida | Washington | CA | Samoa | Central America | San Juan",
    Refused.PLACES_DISAGREE: "London, Ontario | Paris, Texas | Paris TX | Vancouver, WA"
    " | Perth, Scotland | Athens, Georgia | Europe/Tokyo | Central Australia",
    Refused.NEAR_ZONE: "West | Berlni | Smallville, Kansas | UTC-3:30 | Grand | Paris blorp",
    Refused.NO_SUCH_OFFSET: "UTC-13 | UTC+2:10 | UTC+1:30",
    Refused.UNKNOWN_ZONE: " | xyzzy | 東京",
}
