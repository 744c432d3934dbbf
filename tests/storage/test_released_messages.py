"""Messages, queued posts and challenges that format 15 stored, under today's bot."""

from dataclasses import replace

from bot.services import calendar
from bot.storage import schema, servers
from bot.storage.directory import database_path
from tests.world import Seen, sql


async def test_a_queued_reminder_goes_out_and_an_old_challenge_forgets_its_guest(world, ann, bob):
    server, channel, backend = world.channel.guild.id, world.channel.id, world.env.backend
    card = backend.create_message(channel, backend.bot_user.id, "Ann challenged Bob")
    today = calendar.day_at(await servers.find(world.env.bot.ctx.db.reader, server), world.now())
    directory = world.settings.data_dir / "released"
    directory.mkdir()
    schema.migrate(database_path(directory), 0, schema.migrations()[:15])
    for statement in (
        f"INSERT INTO servers (id) VALUES ({server})",
        f"INSERT INTO members (server_id, player_id, name) VALUES ({server}, {ann.id}, 'Ann')",
        f"""INSERT INTO contests (id, server_id, kind, name, deals, seeds, state, starts_at,
            ends_at, host_id, guest_id) VALUES (1, {server}, 'duel', '', 1, '', 'declined', 0, 0,
            {ann.id}, {bob.id})""",
        f"""INSERT INTO messages (id, server_id, contest_id, kind, channel_id)
            VALUES ({card.id}, {server}, 1, 'announcement', {channel})""",
        f"""INSERT INTO outbox (id, kind, server_id, channel_id, message_id, urgency, due_at,
            touched_at) VALUES (7, 'reminder', {server}, {channel}, NULL, 1, 0, 0),
            (8, 'edit', {server}, {channel}, {card.id}, 2, 0, 0)""",
        f"""INSERT INTO reminders (server_id, player_id, channel_id, day_number, item_id)
            VALUES ({server}, {ann.id}, {channel}, {today.number}, 7)""",
    ):
        sql(directory, statement)
    world.settings = replace(world.settings, data_dir=directory)
    await world.restart()
    await world.wait()
    assert sql(directory, "SELECT guest_id FROM contests") == [(None,)]
    assert "Ann offered a duel" in Seen(world, channel, card.id).text
    assert world.posts()[-1].text.endswith(f"<@{ann.id}>")
    await world.wait(until=today.ends_at)
    assert [post.id for post in world.posts()] == [card.id]
