"""The demo's days go by under every setting. No browser is needed."""

import discord
import pytest
import simcord

from bot.client import create_bot
from bot.config import Settings
from bot.engine.variants import Variant
from bot.host.demo import controls, samples, stage
from bot.locales import LANGUAGES
from bot.services.context import Player
from bot.services.results.audit import audit_directory
from bot.services.server import configuration
from cogs.server.settings import DAILY_RULES, RISING
from tests.world import QUICK, sql

SETTINGS = [
    *({"daily_rules": rules} for rules in DAILY_RULES),
    *({"league": True, "league_rules": str(rules)} for rules in Variant),
    *({"daily_rules": "classic", "difficulty": it} for it in ("easy", "medium", "hard", RISING)),
    {"timezone": "Sydney", "hour": 8},
    {"timezone": "Honolulu", "hour": 23},
    *({"language": language} for language in LANGUAGES),
]


@pytest.mark.parametrize("variant", Variant)
async def test_the_sample_players_finish_a_daily_under_any_rules(ctx, variant):
    await configuration.configure(
        ctx, samples.SERVER_ID, weekday_variant=variant, weekend_variant=variant
    )
    players = [Player(n, samples.SERVER_ID, name) for n, name in enumerate(samples.SKILLS, 1)]
    await samples.play_todays_daily(ctx, players)
    finished = "SELECT count(*) FROM games WHERE variant = ? AND outcome IN ('won', 'over')"
    assert sql(ctx.settings.data_dir, finished, variant) == [(len(players),)]


@pytest.mark.sweep
async def test_evening_and_tomorrow_come_under_each_setting(home, errors):
    def latest_daily():
        return sql(home, "SELECT max(day_number) FROM contests")[0][0]

    settings = Settings(data_dir=home, **QUICK)
    bot = create_bot(settings, clock=lambda: discord.utils.utcnow().timestamp())
    async with stage._simulation(bot, settings) as (env, players):
        manager, channel = players[0], await stage._open_channel(bot, env, players)
        (welcome,) = (it for it in channel.history() if "demo-evening" in str(it.components))

        async def press(route):
            stored = env.backend.get_message(channel.id, welcome.id)
            stored.edited_timestamp = env.backend.iso_after(-5)  # not a second tap
            env.backend.advance_clock(5)
            await manager.click(simcord.ResponseMessage(env, stored), custom_id=route.id())
            await env.settle()

        for options in SETTINGS:
            assert (await manager.slash(channel, "server settings", **options)).acknowledged
            day = latest_daily()
            await press(controls.evening)
            await press(controls.skip)
            assert latest_daily() == day + 1, options
        await press(controls.skip)
    env.raise_errors()
    played = "SELECT DISTINCT variant FROM games WHERE kind = 'daily' AND outcome = 'over'"
    assert {variant for (variant,) in sql(home, played)} == set(Variant)
    assert (await audit_directory(home)).problems == []
