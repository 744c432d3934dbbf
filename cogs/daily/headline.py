"""A morning post's headline, in words."""

from bot.services.daily.headlines import Story
from bot.storage.results.bulletins import Bulletin
from bot.ui import text
from bot.ui.words import ordinal, say, say_count


def of(bulletin: Bulletin, player: str | None) -> str:
    """The headline in words. `player` is None for one who has been hidden or deleted."""
    name = say("A player") if player is None else text.plain(player)
    figure, other = bulletin.figure, bulletin.other_figure
    match Story(bulletin.headline or ""):
        case Story.NEW_LEADER:
            return say("👑 {name} takes the lead in the season", name=name)
        case Story.ONLY_WINNER:
            return say("🏆 {name} is the only one of {played} to win", name=name, played=figure)
        case Story.NEW_ROLE:
            return say(
                "🎖️ {name} earns the role for a streak of {days} days", name=name, days=figure
            )
        case Story.RECORD_TURNOUT:
            return say("📣 A server record: {played} players in one day", played=figure)
        case Story.FIRST_WIN:
            return say("🎉 {name} wins a daily for the first time", name=name)
        case Story.NOBODY_WON:
            return say("🧱 The cards beat all {played} players", played=figure)
        case Story.STREAK:
            return say("🔥 {name} reaches a streak of {days} days", name=name, days=figure)
        case Story.BACK:
            return say("👋 {name} is back after {days} days away", name=name, days=figure)
        case Story.CLIMB:
            return say(
                "📈 {name} climbs from {before} to {place} in the season",
                name=name,
                before=ordinal(figure),
                place=ordinal(other),
            )
        case Story.SOLE_FIRST:
            return say("🥇 {name} comes first of {played} players", name=name, played=figure)
        case Story.EVERYONE_WON:
            return say("🎊 All {played} players won", played=figure)
        case Story.DEBUT:
            return say(
                "🌱 {name} is new here, and comes {place} of {played}",
                name=name,
                place=ordinal(figure),
                played=other,
            )
        case Story.MOST_ACCURATE:
            return say(
                "🎯 {name} is the most accurate of the {tied} who came first",
                name=name,
                tied=figure,
            )
        case Story.MORE_WINS:
            return say("🏆 {name} has now won {wins} dailies", name=name, wins=figure)
        case Story.SHARED_FIRST:
            return say_count(
                "🥇 {name} shares first place with {count} other player",
                "🥇 {name} shares first place with {count} other players",
                figure,
                name=name,
            )
        case Story.PLAYED_ALONE:
            return say("🃏 {name} scores {score}, with no rival in sight", name=name, score=figure)
