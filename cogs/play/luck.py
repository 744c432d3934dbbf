"""A game's analysis in words: its choices, and its luck or else how others did on its cards.

No sentence says "you", as others can read them.
"""

from collections import Counter
from itertools import accumulate, pairwise

from bot.engine.analysis import Analysis
from bot.engine.records import parse_moves
from bot.engine.rules import DEAL
from bot.storage.games import Game
from bot.storage.results.analyses import AnalysisSummary
from bot.ui.words import current_language, decimal, say, say_count


def best_moves(summary: AnalysisSummary, game: Game) -> list[str]:
    """How many of the game's choices were best: a screen's one figure for its skill."""
    lines = [say("🎯 No choice came up.")]
    if summary.choices:
        lines = [
            say_count(
                "🎯 Best move in **{best} of {count}** choice.",
                "🎯 Best move in **{best} of {count}** choices.",
                summary.choices,
                best=summary.best,
            )
        ]
    if game.begun_after:
        lines.append(say("*Counted from the position at which this game began.*"))
    return lines


def fortune(summary: AnalysisSummary, game: Game) -> list[str]:
    """A line on what the cards allowed: their luck, or the coach's score. None for a part game."""
    if has_luck(summary, game):
        return [_luck(summary)]
    if beat_the_coach(summary, game):
        return [say("🏅 Better than the coach, who scored **{score}**.", score=summary.coach_score)]
    if game.is_whole:
        return [say("🤖 The coach scored **{score}** with these cards.", score=summary.coach_score)]
    return []


def beat_the_coach(summary: AnalysisSummary, game: Game) -> bool:
    return game.is_whole and summary.coach_score is not None and game.score > summary.coach_score


def has_luck(summary: AnalysisSummary, game: Game) -> bool:
    """Whether to show luck: only on a random shuffle, played alone from start to end.

    A shared or graded one was picked, so its luck would nearly always be good.
    """
    return summary.coach_score is None and game.is_whole


def cost(cards: float) -> str:
    return say_count("cost {cards} card", "cost {cards} cards", _form(cards), cards=decimal(cards))


def chart(analysis: Analysis, summary: AnalysisSummary, game: Game) -> list[str]:
    """A line for the opening and for each deal, with a square for about each card of luck.

    The running total is what is rounded, so that the squares add up to the game's luck.
    """
    moves = parse_moves(game.moves)
    mistakes = Counter(moves[:made].count(DEAL) for made in summary.mistake_costs)
    totals = accumulate((stage.luck for stage in analysis.stages), initial=0.0)
    lines = []
    for number, (before, after) in enumerate(pairwise(round(round(it, 2)) for it in totals)):
        luck = ("🟩" if after > before else "🟧") * abs(after - before)
        lines.append(f"`{str(number).rjust(2, chr(0xA0))}` {luck + '❌' * mistakes[number] or '▫️'}")
    legend = say("0 is the opening. 🟩 good and 🟧 bad luck, a card each. ❌ a mistake.")
    return [*lines, legend]


def _luck(summary: AnalysisSummary) -> str:
    cards, usual = round(abs(summary.luck)), decimal(summary.expected, 0)
    if not cards:
        return say("🎲 Luck was even. Good play usually scores {usual}.", usual=usual)
    if summary.luck > 0:
        return say_count(
            "🍀 Luck added **{count} card** to the {usual} that good play usually scores.",
            "🍀 Luck added **{count} cards** to the {usual} that good play usually scores.",
            cards,
            usual=usual,
        )
    return say_count(
        "🌧️ Luck took **{count} card** off the {usual} that good play usually scores.",
        "🌧️ Luck took **{count} cards** off the {usual} that good play usually scores.",
        cards,
        usual=usual,
    )


def _form(cards: float) -> int:
    """The count that picks a message's form. French has the singular for anything under 2."""
    shown = round(cards, 1)
    return 1 if shown == 1 or (shown < 2 and current_language() == "fr") else 2
