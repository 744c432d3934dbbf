"""A player's preferences, which are the same in every server."""

from bot.services.context import Context
from bot.storage import members
from bot.storage.members import Preferences

AS_DISCORD = "auto"  # as a language


async def change(
    ctx: Context,
    player_id: int,
    auto_discard: bool | None = None,
    plain_board: bool | None = None,
    language: str | None = None,
) -> Preferences:
    """Change the preferences that are not None, and return them all."""
    if (auto_discard, plain_board, language) == (None, None, None):
        return await members.preferences(ctx.db.reader, player_id)
    async with ctx.db.exclusive() as db:
        old = await members.preferences(db, player_id)
        new = Preferences(
            old.auto_discard if auto_discard is None else auto_discard,
            old.plain_board if plain_board is None else plain_board,
            None if language == AS_DISCORD else language or old.language,
            old.auto_discard_answered or auto_discard is not None,
        )
        if new != old:
            await members.save_preferences(db, player_id, new)
        ctx.languages.pop(player_id, None)
        if new.language:
            ctx.languages[player_id] = new.language
        return new
