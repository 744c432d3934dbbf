"""What a press does to a shared board: anyone may press, and no one person can wreck it."""

from collections.abc import Callable
from typing import NamedTuple

from bot.engine.rules import DEAL, Discard, Position
from bot.sentences import Refusal, moment
from bot.services.play import presses
from bot.services.play.presses import GameState, Press
from bot.storage.games import Game, Outcome
from bot.storage.shared_boards import BoardRow, Participant, Proposal

PATIENCE_SECONDS = 600  # without a move, after which anyone may turn off taking turns


class SharedBoard(NamedTuple):
    """A channel's game, with everyone who has pressed it and is still stored."""

    state: GameState
    row: BoardRow
    people: list[Participant]
    earlier_best: Game | None = None  # looked up only for a finished game
    is_stalled: bool = False  # at the time of a press, nobody had moved for PATIENCE_SECONDS
    has_newcomer: bool = False  # the press was the first that stored its player

    @property
    def position(self) -> Position:
        return self.state.position

    @property
    def starter(self) -> Participant | None:
        return next((it for it in self.people if it.is_starter and not it.hidden), None)

    @property
    def last_mover(self) -> Participant | None:
        return next((it for it in self.people if it.last_turn == self.state.game.turn), None)

    @property
    def proposer(self) -> Participant | None:
        return next((it for it in self.people if it.proposal), None)

    @property
    def takes_turns(self) -> bool:
        """The rule goes with its starter, if they are hidden or delete their data."""
        return bool(self.row.take_turns and self.starter)

    @property
    def waiting(self) -> Participant | None:
        """Who made the last choice, and so may not make the next while players take turns."""
        made = {int(index): it for it in self.people for index in it.choices.split()}
        return made[max(made)] if made and self.takes_turns else None


Change = Callable[[SharedBoard, Participant], SharedBoard]
"""The board after that person's press. To end the game early, it gives the game its outcome."""


def look(board: SharedBoard, _person: Participant) -> SharedBoard:
    return board


def press(board: SharedBoard, person: Participant, pressed: Press) -> SharedBoard:
    """Make the press, or only propose it if it needs a second person."""
    after = presses.apply(board.state, pressed)
    proposal = _needs_second_person(board.state, after)
    if _is_choice(board.state, after) and not _is_seconding(board, person, proposal):
        _check_turn(board, person)
    if proposal and not (person.is_starter or _is_seconding(board, person, proposal)):
        return _propose(board, person, proposal)
    return _moved(board, person, after)


def propose_giving_up(board: SharedBoard, person: Participant) -> SharedBoard:
    """Propose giving up, which then takes a press on another button, even by the starter."""
    return board if _is_seconding(board, person, "quit") else _propose(board, person, "quit")


def agree(board: SharedBoard, person: Participant, proposal: Proposal) -> SharedBoard:
    """Carry out what was proposed, as a second person or as the starter."""
    if not (board.proposer and board.proposer.proposal == proposal):
        raise Refusal("That request has been withdrawn.")
    if not (person.is_starter or _is_seconding(board, person, proposal)):
        raise Refusal("That needs a second person, or whoever started this game.")
    if proposal == "quit":
        return ended(board, "gave_up")
    return _moved(board, person, presses.apply(board.state, Press(proposal)))


def undo_ending(board: SharedBoard, person: Participant) -> SharedBoard:
    """Take back the press that lost the game. That wrecks nothing, so anyone may."""
    return _moved(board, person, presses.undo_ending(board.state.game))


def turn_down(board: SharedBoard, _person: Participant) -> SharedBoard:
    """Withdraw the open proposal, whoever made it."""
    return board._replace(people=_not_proposing(board))


def set_take_turns(board: SharedBoard, person: Participant, wanted: bool) -> SharedBoard:
    """Choose whether someone may make two choices in a row. That is for the starter, who may
    have left: so anyone may turn it off once play has stalled.
    """
    if not person.is_starter and wanted:
        raise Refusal("Only whoever started this game can make players take turns.")
    if not (person.is_starter or board.is_stalled):
        raise Refusal(
            "Whoever started this game can turn that off. If nobody moves, anyone can {when}.",
            when=moment(board.row.moved_at + PATIENCE_SECONDS),
        )
    people = board.people
    if wanted and not board.takes_turns:  # choices made before the rule hold nobody back
        people = [it._replace(choices="") for it in people]
    return board._replace(row=board.row._replace(take_turns=wanted), people=people)


def ended(board: SharedBoard, outcome: Outcome) -> SharedBoard:
    state = board.state._replace(game=board.state.game._replace(outcome=outcome))
    return board._replace(state=state, people=_not_proposing(board))


def _needs_second_person(before: GameState, after: GameState) -> Proposal | None:
    """What the press would do, if that is to take back a deal or to deal over a discard."""
    if after.undone:
        return "undo" if after.undone[0][1] == DEAL else None
    return "deal" if after.last[0][1] == DEAL and before.position.discards else None


def _is_choice(before: GameState, after: GameState) -> bool:
    """Whether a press was a choice. A discard is not, nor a deal with nothing else to do."""
    if after.undone or isinstance(move := after.last[0][1], Discard):
        return False
    return move != DEAL or presses.useful_moves(before.position) != [DEAL]


def _is_seconding(board: SharedBoard, person: Participant, proposal: Proposal | None) -> bool:
    """Whether someone other than this person has proposed the same."""
    other = board.proposer
    return bool(other and other.proposal == proposal and other.player_id != person.player_id)


def _check_turn(board: SharedBoard, person: Participant) -> None:
    if board.waiting and board.waiting.player_id == person.player_id:
        raise Refusal(
            "Players take turns on this board, and you made the last choice. You can still "
            "discard, make a forced deal or undo. If nobody moves, you can turn **Take turns** "
            "off {when}.",
            when=moment(board.row.moved_at + PATIENCE_SECONDS),
        )


def _not_proposing(board: SharedBoard) -> list[Participant]:
    return [it._replace(proposal=None) if it.proposal else it for it in board.people]


def _propose(board: SharedBoard, person: Participant, proposal: Proposal) -> SharedBoard:
    others = [it for it in _not_proposing(board) if it.player_id != person.player_id]
    return board._replace(people=[*others, person._replace(proposal=proposal)])


def _moved(board: SharedBoard, person: Participant, after: GameState) -> SharedBoard:
    """The board with the moves, and with who made them.

    A choice that is agreed to is its proposer's. One that is taken back is nobody's any more.
    """
    made = len(after.game.moves.split())
    person = person._replace(presses=person.presses + 1, last_turn=after.game.turn)
    is_agreed = _is_seconding(board, person, _needs_second_person(board.state, after))
    chooser = board.proposer if is_agreed else person
    people = []
    for each in [*(it for it in board.people if it.player_id != person.player_id), person]:
        kept = " ".join(index for index in each.choices.split() if int(index) <= made)
        if each is chooser and _is_choice(board.state, after):
            kept = f"{kept} {made}".strip()
        people.append(each._replace(choices=kept, proposal=None))
    moved = SharedBoard(after, board.row._replace(undone=bool(after.undone)), people)
    if after.position.is_over:
        return ended(moved, "won" if after.position.is_won else "over")
    return moved
