"""Small charts made of emoji, narrow enough for a phone."""

from collections.abc import Mapping

from bot.ui.words import decimal, say

_BANDS = ((48, 48), (44, 47), (40, 43), (36, 39), (32, 35), (28, 31), (0, 27))
_LONGEST_BAR = 5  # squares, which is what fits beside the label and the count


def scores(counts: Mapping[int, int], square: str, own: int | None = None) -> str:
    """How many games ended in each band of scores. Empty bands are left out."""
    totals = [sum(counts.get(score, 0) for score in range(low, high + 1)) for low, high in _BANDS]
    lines = []
    for (low, high), games in zip(_BANDS, totals, strict=True):
        if games:
            label = str(low) if low == high else f"{low}-{high}"
            bar = square * -(-games * _LONGEST_BAR // max(totals))
            mark = f" ◂ {say('you')}" if own is not None and low <= own <= high else ""
            lines.append(f"`{label.rjust(5, chr(0xA0))}` {bar} {decimal(games)}{mark}")
    return "\n".join(lines)
