"""What the engine says, by a short name."""

from bot.engine.cards import Card, face

NOT_A_SEED = "A seed is a deal number from 1 to {most}, or exactly 32 hex digits (0-9, a-f)."
NOT_A_MOVE = "A move is a column from 1 to 4, a pair like 1-2, or d."
NO_CARD = "Column {column} has no card."
NOT_A_GAP = "Column {column} is not a gap."
NOT_OUTRANKED = "No other column shows a higher card of that suit."
OPENS_GAP = "The {higher} outranks it, and that opens a gap."
UNCOVERS_LOWER = "That uncovers the {under}, which the {higher} clears."
UNCOVERS_HIGHER = "That uncovers the {under}, which clears the {lower}."
NOTHING_LEFT = "Every card that can go has gone, and this brings the game to its end."
ACE_TO_FOOT = "An ace never leaves, so it belongs at a column's foot."
NOT_A_SQUAD_MOVE = "A move is a column from 1 to 4, a pair like 1-2, 2-r or r-3, or d."
NO_RESERVE = "Only Firing Squad has a reserve."
RESERVE_FULL = "The reserve holds one card, which leaves only for a gap."
RESERVE_EMPTY = "The reserve is empty."
MAKES_GAP_FOR = "That opens a gap for the {card}."
RETURNS_TO_GO = "Back in a column, it can go: the {higher} outranks it."
RETURNS_TO_CLEAR = "Back in a column, it clears the {lower}."
FREES_RESERVE = "That frees the reserve for another card."
MAKES_GAP_TO_CLEAR = "That opens a gap for the {card}, on the way to clearing the {goal}."
DIGS_TO_CLEAR = "That uncovers the {under}, on the way to clearing the {goal}."
KEEPS_RESERVE = "More could be cleared, but only by leaving a card stuck in the reserve."
SAVES_A_USE = "Dealing saves a use: nothing more can be cleared without one."
NOTHING_TO_CLEAR = "No move leads to a discard before the next deal."
LEFT_DISCARD = "The {card} could go, and dealing covers it."
UNUSED_GAP = "The gap goes unused, and the deal fills it."
BURIED_ACE = "That leaves an ace on other cards, and they are stuck until it moves."
FEWER_DISCARDS = "Another move leads to more discards."
WASTED_GAP = "That clears nothing more, and uses up a gap."
HIGH_CARD_IN_GAP = "The {card} is high, so it shuts that gap for longer."
HOLD_TO_CLEAR = "Keep the {card} although it could go: later it clears the {lower}."
HOLD_BACK = "Keep the {card} although it could go, and let the {coming} land on it."
GAP_FOR_ACE = "Have a gap ready where the {ace} will land."
BACK_IN_VIEW = (
    "Put the {card} where the {coming} will land: it comes back into view in time to clear"
    " the {lower}."
)
BOTH_GO = "Put the {card} where the {coming} will land: both go, and that opens a gap."
GAP_FOR_CARD = "Have a gap ready where the {coming} will land, so that it covers nothing."
UNDER_COMING = "Put the {card} where the {coming} will land."
DIG = "Move the {card} into a gap to uncover the {under}."
ONLY_DISCARDS = "Take every discard: nothing more is needed."


def in_english(sentence):
    facts = {name: face(it) if isinstance(it, Card) else it for name, it in sentence.facts.items()}
    return sentence.message.format_map(facts)
