"""A server's settings, in words."""

from bot.engine.variants import DEFAULT, VARIANTS
from bot.parsing import zones
from bot.sentences import marked, moment
from bot.services.server.configuration import DAILY_RULES, Overview
from bot.services.streaks import LONG_STREAK
from bot.storage.servers import Problem, Server
from bot.ui import permissions
from bot.ui.words import grade_name, language_name, say

DAILY_RULES_NAMES = {
    "classic": marked("Classic"),
    "weekends": marked("Firing Squad at weekends"),
    "firing-squad": marked("Firing Squad always"),
}


def daily_rules(server: Server) -> str:
    """The server's choice, as a key of `DAILY_RULES`."""
    variants = server.weekday_variant, server.weekend_variant
    return next(name for name, chosen in DAILY_RULES.items() if chosen == variants)


def describe(overview: Overview) -> list[str]:
    server, today = overview.server, overview.today
    posts = marked("**Daily posts:** off. Choose a channel to turn them on")
    if server.channel_id and server.post_due_at is None:
        posts = marked("**Daily posts:** {channel}, **paused**. Choose a channel again to resume")
    elif server.is_resting:
        posts = marked("**Daily posts:** {channel}, **resting** until somebody plays")
    elif server.channel_id:
        posts = marked("**Daily posts:** {channel}")
    grade = grade_name(server.difficulty) if server.difficulty else say("rising through the week")
    lines = [
        say(posts, channel=f"<#{server.channel_id}>"),
        say("**Time zone:** `{zone}`", zone=zones.label(server.zone)),
        say(
            "**New day at:** {hour}. The next begins {when}",
            hour=f"{server.hour:02}:00",
            when=moment(today.ends_at, "f"),
        ),
    ]
    rules = marked("**Rules of the daily:** {rules}")
    if overview.daily_keeps_rules:
        rules = marked("**Rules of the daily:** {rules}, from the next one on")
    difficulty = marked("**Difficulty:** {grade}")
    if not VARIANTS[server.weekend_variant].has_grades:
        difficulty = marked("**Difficulty of classic dailies:** {grade}")
    return [
        *lines,
        say(rules, rules=say(DAILY_RULES_NAMES[daily_rules(server)])),
        say(difficulty, grade=grade),
        _league(overview),
        *_league_rules(overview),
        say("**Language of posts:** {language}", language=language_name(overview.language)),
        *_extras(server),
    ]


def _league(overview: Overview) -> str:
    server = overview.server
    if not server.league:
        return say("**Weekly league:** off")
    if overview.league_waits and server.is_resting:
        return say("**Weekly league:** on, and resting with the posts")
    if overview.league_waits:
        when = moment(server.league_due_at, "f")
        return say(
            "**Weekly league:** on. This week's was stopped; the next starts {when}", when=when
        )
    if server.post_due_at is None:
        return say(
            "**Weekly league:** on, but not announced until posts have a channel. "
            "Players find it with `/tournament list`"
        )
    return say("**Weekly league:** on")


def _league_rules(overview: Overview) -> list[str]:
    server, message = overview.server, marked("**Rules of the league:** {rules}")
    if overview.league_keeps_rules:
        message = marked("**Rules of the league:** {rules}, from the next one on")
    is_shown = server.league or server.league_variant != DEFAULT
    return [say(message, rules=say(VARIANTS[server.league_variant].title))] if is_shown else []


def _extras(server: Server) -> list[str]:
    """A line for each optional setting that is on."""
    lines = []
    if server.confined:
        lines.append(
            say("**Kept to its channel:** elsewhere, boards and leaderboards are private")
            if server.channel_id
            else say("**Kept to its channel:** once daily posts have one")
        )
    for message, role_id in (
        (marked("**Posts mention:** {role}"), server.ping_role_id),
        (marked("**Season's champion:** {role}"), server.champion_role_id),
        (marked("**Streaks of {days} days:** {role}"), server.streak_role_id),
    ):
        lines += [say(message, role=f"<@&{role_id}>", days=LONG_STREAK)] * bool(role_id)
    return lines


def problems(server: Server) -> list[str]:
    stored = filter(None, (server.post_problem, server.role_problem))
    return [f"⚠️ {problem(Problem.read(each))}" for each in stored]


def problem(found: Problem | str) -> str:
    """The sentence on why a post or a role failed."""
    if isinstance(found, str):
        return found
    message = {
        "gone": marked("A post to {channel} failed: the channel no longer exists."),
        "absent": marked("A post to {channel} failed: my bot user is not in this server."),
        "unseen": marked("A post to {channel} failed: I can't see the channel."),
        "forbidden": marked("A post to {channel} failed: I lack a permission there."),
        "lacking": marked("A post to {channel} failed: I lack {detail}."),
        "refused": marked("A post to {channel} failed: Discord refused it (code {detail})."),
        "tries": marked("A post to {channel} failed: Discord did not take it after many tries."),
        "role-gone": marked("A role that I used was deleted, so that setting is off."),
        "role-power": marked("{role} has moderation powers, so I give it to nobody."),
        "role-order": marked("To give {role}, my own role must be above it in the server's list."),
        "role-lacking": marked("To give {role}, I need the **Manage Roles** permission."),
        "role-2fa": marked(
            "I can't give {role}: this server requires two-factor authentication for moderation, "
            "and the Discord account that owns this bot has not turned it on."
        ),
    }[found.cause]
    detail = (
        permissions.names(found.detail.split(",")) if found.cause == "lacking" else found.detail
    )
    return say(message, channel=f"<#{found.place_id}>", role=f"<@&{found.place_id}>", detail=detail)
