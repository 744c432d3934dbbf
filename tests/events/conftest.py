import pytest


@pytest.fixture
def org(world):
    return world.person("Org", manage_events=True)


@pytest.fixture
def red(world):
    return world.channel.guild.create_role("Red")


@pytest.fixture
def blue(world):
    return world.channel.guild.create_role("Blue Jays")
