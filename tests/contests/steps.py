"""What players and managers do on the way to the thing under test."""

from bot.engine.records import format_moves, replay
from bot.engine.reference import reference_scores
from bot.engine.rules import Discard
from bot.services import turns
from bot.services.contests import lifecycle
from bot.services.context import Player
from bot.services.daily import dailies
from tests.strategies import casual

HOUR, DAY = 3600, 86400
FANCY = "𝓐𝓫𝓬𝓭" * 8  # as long as a name can be, and each letter is two UTF-16 units


def moves_to(seed, cards):
    moves = casual(seed)
    discards = [made for made, move in enumerate(moves, start=1) if isinstance(move, Discard)]
    return moves[: [0, *discards][cards]]


def full_score(seed, style=0):
    return replay(seed, casual(seed, style)).score


def points_for(own, rivals, seed):
    """In tenths of the hundred that a day gives."""
    others = [*rivals, *reference_scores(seed)]
    beaten = sum((own > other) + (own == other) / 2 for other in others)
    return int(1000 * beaten / len(others) + 0.5)


async def stop_at(person, board, cards):
    """Give a game up at that many discards."""
    return await person.give_up(await person.skip_through(board, moves_to(board.seed, cards)))


async def score(person, cards, command="daily"):
    return await stop_at(person, await person.slash(command), cards)


async def duel_to(host, guest, host_cards, guest_cards):
    """The guest finishes first."""
    duel = await host.slash("duel", opponent=guest)
    if "Send my challenge" in duel.labels:
        duel = await host.press(duel, "Send my challenge")
    await stop_at(guest, await guest.press(duel, "Accept"), guest_cards)
    await stop_at(host, await host.press(duel, "Play"), host_cards)
    return duel


async def erase(person):
    screen = await person.slash("privacy")
    await person.press(screen, "Delete my data")
    return await person.press(screen, "Yes")


async def turn_on(world, channel=None, **settings):
    channel = channel or world.channel
    admin = world.person("Admin", channel, manage_guild=True)
    await admin.slash("server settings", channel=channel, **settings)
    return admin


async def housekeeping(world, rounds=1):
    """The scheduler's ten-minute work, without the sixty short rounds before it."""
    for _ in range(rounds):
        await world.wait(590)
        with world.env._bot_scope():  # so that settling waits for what it starts
            await world.env.bot.get_cog("Scheduler").housekeeping()
        await world.env.settle()


def give_up(ctx, state):
    return turns.give_up(ctx, turns.At(state.game.player_id, state.game.id, state.game.turn))


async def leave_open(ctx, server_id, scores, contest_id=None):
    """Players 1, 2 and so on leave a daily, or a contest's game, open at those scores."""
    for number, cards in enumerate(scores, start=1):
        player = Player(number, server_id, f"P{number}")
        entering = (
            lifecycle.play(ctx, player, contest_id) if contest_id else dailies.play(ctx, player)
        )
        game = (await entering).game
        async with ctx.db.exclusive() as db:
            moves = format_moves(moves_to(game.seed, cards))
            await db.run("UPDATE games SET moves = ? WHERE id = ?", (moves, game.id))
    return game


def crowd(world, contest_id, names, total, wins, finished):
    """Tied entries with no games behind them, for screens that have to fit."""
    for number, name in enumerate(names, start=1):
        world.sql(
            "INSERT OR IGNORE INTO members (server_id, player_id, name) VALUES (?, ?, ?)",
            *(world.channel.guild.id, number, name),
        )
        world.sql(
            """INSERT INTO entries (contest_id, player_id, score, wins, finished)
            VALUES (?, ?, ?, ?, ?)""",
            *(contest_id, number, total, wins, finished),
        )


def lines(seen):
    return seen.stored.embeds[0]["description"].split("\n")


def fields(seen):
    return {field["name"]: field["value"] for field in seen.stored.embeds[0].get("fields", ())}


def titles(posts):
    return [post.stored.embeds[0]["title"] for post in posts if post.stored.embeds]


def tables_holding(world, number):
    tables = [name for (name,) in world.sql("SELECT name FROM sqlite_master WHERE type = 'table'")]
    return [t for t in tables if any(number in row for row in world.sql(f"SELECT * FROM {t}"))]
