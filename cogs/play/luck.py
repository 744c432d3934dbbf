"""A game's analysis in words: its choices, and its luck or else how others did on its cards.

No sentence says "you", as others can read them.
"""

from collections import Counter
from itertools import accumulate, pairwise

from bot.engine.analysis import CARD, Analysis, accuracy_of
from bot.engine.records import parse_moves
from bot.engine.rules import DEAL
from bot.storage.games import Game
from bot.storage.results.analyses import AnalysisSummary
from bot.ui.words import current_language, decimal, percent, say, say_count


def describe(summary: AnalysisSummary, game: Game) -> str:
    """Lines on the game's choices, and on its luck where that means something."""
    lines = [_choices(summary)]
    if game.begun_after:
        lines.append(say("*Counted from the position at which this game began.*"))
    if has_luck(summary, game):
        lines.append(_luck(summary))
    return "\n".join(lines)


def has_luck(summary: AnalysisSummary, game: Game) -> bool:
    """Whether to show luck: only on a plain shuffle, played alone from start to end.

    A shared or graded one was picked, so its luck would nearly always be good.
    """
    return summary.coach_score is None and game.is_whole


def rivals(summary: AnalysisSummary, game: Game, field_average: float | None) -> list[str]:
    """What the coach and the other players scored with the same cards."""
    if summary.coach_score is None or not game.is_whole:
        return []
    coach = say(
        "🤖 The coach, who can't see the stock either, scored **{score}**.",
        score=summary.coach_score,
    )
    if field_average is None:
        return [coach]
    return [coach, say("👥 The other players average **{score}**.", score=decimal(field_average))]


def accuracy_note() -> str:
    """The footnote that explains accuracy, to go under any figure of it."""
    return say(
        "*Accuracy rates the choices, not the score. It starts at 100%, and falls to {one} if "
        "mistakes cost one card, or {five} if they cost five.*",
        one=percent(accuracy_of(CARD)),
        five=percent(accuracy_of(5 * CARD)),
    )


def cost(cards: float) -> str:
    return say_count("cost {cards} card", "cost {cards} cards", _form(cards), cards=decimal(cards))


def chart(analysis: Analysis, summary: AnalysisSummary, game: Game) -> str:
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
    legend = say("🟩 good luck and 🟧 bad luck, about a card each · ▫️ even luck · ❌ a mistake")
    return "\n".join([say("**Deal by deal** (0 is the opening)"), *lines, legend])


def _choices(summary: AnalysisSummary) -> str:
    if not summary.choices:
        return say("🎯 No choice came up, so there is none to judge.")
    counted = say_count(
        "🎯 Best move in **{best} of {count}** choice.",
        "🎯 Best move in **{best} of {count}** choices.",
        summary.choices,
        best=summary.best,
    )
    if summary.best == summary.choices:
        return counted
    charged = say_count(
        "Mistakes cost about **{cards} card** in all.",
        "Mistakes cost about **{cards} cards** in all.",
        _form(summary.choice_cost),
        cards=decimal(summary.choice_cost),
    )
    return f"{counted} {charged}"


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
