"""Five weeks in a server of 30: how much the bot posts, and whether what it says is so."""

import re
from datetime import date, timedelta
from itertools import pairwise
from statistics import fmean

import pytest

from bot.engine.season import season_points
from tests.channel import DAYS, NAMES, REGULARS, Server
from tests.world import World

FIRST_DAY = date(2026, 1, 1)


class Facts:
    """What was so after a day, from the stored games and each day's points."""

    def __init__(self, world, day):
        self.day, self.month = day, f"{day:%Y-%m}"
        self.games = world.sql(
            """SELECT c.name, m.name, g.score, g.outcome, e.points, e.accuracy FROM games g
            JOIN contests c ON c.id = g.contest_id JOIN members m USING (server_id, player_id)
            JOIN entries e USING (contest_id, player_id) WHERE g.kind = 'daily' AND c.name <= ?""",
            str(day),
        )
        self.scores = {row[1]: row[2] for row in self.games if row[0] == str(day)}
        self.winners = [name for name, score in self.scores.items() if score == 48]
        self.first = [name for name in self.scores if self.place(name) == 1]

    def place(self, name):
        return 1 + sum(score > self.scores[name] for score in self.scores.values())

    def days(self, name, outcomes=("won", "over", "gave_up")):
        return sorted(row[0] for row in self.games if row[1] == name and row[3] in outcomes)

    def points(self, name, until):
        own = (row for row in self.games if row[1] == name and row[0].startswith(self.month))
        return season_points(row[4] for row in own if row[0] <= str(until))

    def season_place(self, name, days_ago=0):
        points = {it: self.points(it, self.day - timedelta(days_ago)) for it in NAMES}
        return 1 + sum(other > points[name] for other in points.values())

    def streak(self, name, until=None):
        played, days, freezes = self.days(name, ("won", "over")), 0, 0
        for day in range(1 + ((self.day - FIRST_DAY).days if until is None else until)):
            if str(FIRST_DAY + timedelta(day)) in played:
                days += 1
                freezes = min(freezes + (days % 7 == 0), 2)
            else:
                days, freezes = (days, freezes - 1) if freezes else (0, 0)
        return days

    def awards(self, name):
        """The figure that each of the finale's awards would give the player."""
        own = sorted(row for row in self.games if row[1] == name and row[0].startswith(self.month))
        ended = [row for row in own if row[3] in ("won", "over")]
        judged = [row[5] for row in ended if row[5] is not None]
        half, points = len(ended) // 2, [row[4] / 10 for row in ended]
        return {
            "Most accurate": int(fmean(judged)) if len(judged) >= 6 else 0,
            "Most improved": int(fmean(points[-half:]) - fmean(points[:half])) if half >= 3 else 0,
            "Longest streak": max(self.streak(name, until) for until in range(31)),
            "Most dailies won": sum(row[2] == 48 for row in own),
        }

    def figures(self, story, name):
        """The numbers that such a headline must hold. Fails if it is not true at all."""
        played, wins = len(self.scores), len(self.days(name, ["won"]))
        turnouts = [sum(row[0] == day for row in self.games) for day in {r[0] for r in self.games}]
        accuracy = {row[1]: row[5] for row in self.games if row[0] == str(self.day)}
        match story:
            case "new_leader":
                assert self.season_place(name) == 1 < self.season_place(name, 1)
                return []
            case "climb":
                return [self.season_place(name, 1), self.season_place(name)]
            case "only_winner" | "nobody_won" | "everyone_won":
                expected = {"only_winner": [name], "nobody_won": []}.get(story, list(self.scores))
                assert self.winners == expected
                return [played]
            case "record_turnout":
                assert sum(turnout >= played for turnout in turnouts) == 1
                return [played]
            case "first_win" | "more_wins":
                assert name in self.winners
                assert (wins == 1) == (story == "first_win")
                return [wins] * (wins > 1)
            case "streak" | "new_role":
                return [self.streak(name)]
            case "back":
                return [(self.day - date.fromisoformat(self.days(name)[-2])).days - 1]
            case "debut":
                assert self.days(name) == [str(self.day)]
                return [self.place(name), played]
            case "sole_first":
                assert self.first == [name]
                return [played]
            case "most_accurate":
                assert max(self.first, key=accuracy.get) == name
                return [len(self.first)]
        assert (story, name in self.first) == ("shared_first", True)
        return [len(self.first) - 1]


@pytest.mark.sweep
async def test_five_weeks_leave_few_messages_with_varied_and_true_news(tmp_path, errors):
    async with World(tmp_path).running() as world:
        server = Server(world, seed=1)
        await server.live()
        left = server.messages()
        assert len(left) <= 50
        assert not any("no results to show" in message.text for message in left)
        assert sum("🔔 Today's daily closes" in message.text for message in left) <= 1
        assert len(world.pings()) > DAYS, "there were reminders"
        assert all(len(message.stored.components) <= 3 for message in left)

        posts = [(post, text) for post, text in server.mornings if text.startswith("Daily")]
        stories = world.sql("SELECT headline FROM bulletins ORDER BY contest_id")
        assert len(posts) == len(stories) == DAYS
        told = []
        for number, ((post, text), (story,)) in enumerate(zip(posts[1:], stories[1:], strict=True)):
            facts, headline = Facts(world, FIRST_DAY + timedelta(number)), text.split("\n")[1]
            name = next((word for word in headline.split() if word in NAMES), None)
            assert list(map(int, re.findall(r"\d+", headline))) == facts.figures(story, name)
            assert headline in post.text, "the post still tells its own day's story"
            season = text.partition("Season points")[2].partition("\nToday")[0]
            leaders = re.findall(r"(\w+)\s\(\*\*([\d,.]+)\*\*", season)
            assert leaders or facts.day == date(2026, 1, 31)
            for leader, points in leaders:
                assert int(points.replace(",", "")) == round(facts.points(leader, facts.day) / 10)
            assert "[🏟️ League" in text or "[🏟️ Winter Cup]" in text
            told.append((story, name))
        assert len({story for story, _ in told}) >= 6
        assert len({name for _, name in told} & set(NAMES[:REGULARS])) >= REGULARS / 2
        for (story, name), (next_story, next_name) in pairwise(told):
            assert story != next_story
            assert name is None or name != next_name

        final = Facts(world, date(2026, 1, 31))
        (champion,) = (name for name in NAMES if final.season_place(name) == 1)
        (finale,) = (text for _, text in server.mornings if f"@{champion} is the champion" in text)
        given = re.findall(r"((?:Most|Longest) [a-z ]+): (.+) \(\D*(\d+)", finale)
        assert len(given) >= 3
        for award, names, figure in given:
            figures = {it: final.awards(it)[award] for it in NAMES if it != champion}
            assert int(figure) == max(figures.values())
            assert {it for it in figures if figures[it] == int(figure)} == set(
                re.split(", | and ", names)
            )
        countdown = re.findall(r"⏳ \*\*.*", "\n".join(text for _, text in posts))
        assert [champion in line for line in countdown] == [True] * 3
        assert await world.audit() == []
