"""The routes of a challenge and a duel's result."""

from typing import Annotated

from bot.engine.variants import Variant, variant_named
from bot.ui.routes import declare


@declare("rematch", irreversible=True)
def rematch(duel_id: int) -> None: ...
@declare("rematch3", irreversible=True)
def longer_rematch(duel_id: int) -> None: ...
@declare("rematch-as", irreversible=True)
def rematch_by_rules(duel_id: int, variant: Annotated[Variant, variant_named]) -> None: ...
@declare("accept", irreversible=True)
def accept(duel_id: int) -> None: ...
@declare("decline", irreversible=True)
def decline(duel_id: int) -> None: ...
