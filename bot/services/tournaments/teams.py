"""Teams: roles whose members play the same shuffles, and whose best results are added up."""

from typing import NamedTuple

from bot.storage import teams
from bot.storage.contests import Contest
from bot.storage.database import Connection
from bot.storage.games import Game
from bot.storage.teams import TeamMember


class Team(NamedTuple):
    place: int
    name: str
    counted: list[TeamMember]  # its best
    next_score: int  # of the best member who does not count

    @property
    def score(self) -> int:
        return sum(it.score for it in self.counted)

    @property
    def wins(self) -> int:
        return sum(it.wins for it in self.counted)

    @property
    def uses(self) -> int:
        return sum(it.uses for it in self.counted)

    def gain_from(self, game: Game) -> int:
        """How much lower its score would be without that game of one of its members."""
        own = next((it for it in self.counted if it.player_id == game.player_id), None)
        return min(game.score, own.score - self.next_score) if own else 0


async def table(db: Connection, contest: Contest) -> dict[int, Team]:
    """The teams by their roles' ids, best first. They compare as players do, and can tie."""
    if not contest.team_names:
        return {}
    size = contest.team_size
    best = await teams.best_members(db, contest, size + 1)
    found = {}
    for team_id, name in contest.team_names.items():
        own = [it for it in best if it.team_id == team_id]
        found[team_id] = Team(0, name, own[:size], sum(it.score for it in own[size:]))
    results = {team_id: _result(contest, team) for team_id, team in found.items()}
    return {
        team_id: found[team_id]._replace(place=1 + sum(it > result for it in results.values()))
        for team_id, result in sorted(results.items(), key=lambda it: it[1], reverse=True)
    }


def _result(contest: Contest, team: Team) -> tuple[int, ...]:
    """What teams are compared by, highest first."""
    completed = sum(contest.deals - it.unfinished for it in team.counted)
    return team.score, team.wins, completed if contest.counts_uses else 0, -team.uses
