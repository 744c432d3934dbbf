"""Refusals: things that a player asked for and cannot have."""


class Refusal(Exception):
    """Not a fault. The message is a sentence for the player."""


class NotYourGame(Refusal):
    def __init__(self) -> None:
        super().__init__("That board is someone else's. Start your own game here:")


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__("I'm busy right now. Nothing was changed: try again in a moment.")
