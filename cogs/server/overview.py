"""A server's settings, in words."""

from bot.parsing import zones
from bot.services.server.configuration import Overview
from bot.storage.servers import Problem, Server
from bot.ui import permissions
from bot.ui.words import day_name, grade_name, listed, marked, moment, say, say_count


def describe(overview: Overview) -> list[str]:
    server, today = overview.server, overview.today
    posts = marked("**Daily posts:** off. Choose a channel to turn them on")
    if server.channel_id and server.post_due_at is None:
        posts = marked("**Daily posts:** {channel}, **paused**. Choose a channel again to resume")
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
    if overview.skipped:
        lines.append(
            say_count(
                "⚠️ Today keeps its time and runs on, so {dates} has no daily. No streak breaks.",
                "⚠️ Today keeps its time and runs on, so {dates} have no daily. No streak breaks.",
                len(overview.skipped),
                dates=listed(map(day_name, overview.skipped)),
            )
        )
    return [*lines, say("**Difficulty:** {grade}", grade=grade), _league(overview)]


def _league(overview: Overview) -> str:
    server = overview.server
    if not server.league:
        return say("**Weekly league:** off")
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


def problem_of(server: Server) -> list[str]:
    return [f"⚠️ {_problem(Problem.read(server.post_problem))}"] if server.post_problem else []


def _problem(problem: Problem | str) -> str:
    if isinstance(problem, str):
        return problem
    message = {
        "gone": marked("A post to {channel} failed: the channel no longer exists."),
        "absent": marked("A post to {channel} failed: my bot user is not in this server."),
        "unseen": marked("A post to {channel} failed: I can't see the channel."),
        "forbidden": marked("A post to {channel} failed: I lack a permission there."),
        "lacking": marked("A post to {channel} failed: I lack {detail}."),
        "refused": marked("A post to {channel} failed: Discord refused it (code {detail})."),
        "tries": marked("A post to {channel} failed: Discord did not take it after many tries."),
    }[problem.cause]
    detail = problem.detail
    if problem.cause == "lacking":
        detail = permissions.names(detail.split(","))
    return say(message, channel=f"<#{problem.place_id}>", detail=detail)
