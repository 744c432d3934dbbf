"""A database that the first release wrote.

It stops just after midnight on 1 January 2026, with the day's post and a podium still unsent.
Cy is hidden, and Ed, who duelled with Ann and Bob, has deleted their data.
"""

import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from bot.storage.directory import database_path
from tests.world import World, sql

DUMP = (Path(__file__).parents[1] / "cases" / "format-1-week.sql").read_text(encoding="utf-8")
FIRST_ID = 900000000000000001


def load(directory, dump=DUMP):
    directory.mkdir(exist_ok=True)
    with closing(sqlite3.connect(database_path(directory))) as db:
        db.executescript(dump)


class Released(World):
    """Its servers and people take the places of those in the dump."""

    def populate(self):
        self.people = [self.person(name) for name in ("Ann", "Bob", "Cy", "Di")]
        self.elsewhere = self.add_server()

    async def upgrade(self):
        places = [self.channel.guild, self.channel, self.elsewhere.guild, self.elsewhere]
        dump = DUMP
        for number, thing in enumerate([*places, *self.people], start=FIRST_ID):
            dump = dump.replace(str(number), str(thing.id))
        self.settings = replace(self.settings, data_dir=self.settings.data_dir / "released")
        load(self.settings.data_dir, dump)
        await self.restart(at="2026-01-01 00:05")
        await self.wait()

    def sql(self, statement, *parameters):
        return sql(self.settings.data_dir, statement, *parameters)
