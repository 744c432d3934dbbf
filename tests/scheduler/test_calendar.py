"""A server's days, through changes of zone and hour."""

from hypothesis import given
from hypothesis import strategies as st

from bot.services import calendar
from bot.storage.servers import Server

NOW = 1_798_203_600.0
ZONES = ["UTC", "Pacific/Kiritimati", "Pacific/Pago_Pago", "America/Havana", "Australia/Lord_Howe"]
changes = st.tuples(st.integers(0, 9 * 86400), st.sampled_from(ZONES), st.integers(0, 23))


@given(st.integers(0, 365 * 86400), st.lists(changes, max_size=6))
def test_days_follow_without_a_skipped_date_a_repeat_or_an_earlier_close(offset, plan):
    server, now = Server(1), NOW + offset
    day = first = calendar.day_at(server, now)
    for wait, zone, hour in [*plan, (3 * 86400, "UTC", 0)]:
        now += wait
        while day.ends_at <= now:
            following = calendar.day_at(server, day.ends_at)
            assert (following.number, following.starts_at) == (day.number + 1, day.ends_at)
            assert following.date == day.date + calendar.ONE_DAY
            assert day.ends_at - day.starts_at >= 12 * 3600
            day = first = following
        assert calendar.day_at(server, now) == day
        server = calendar.carry_over(server._replace(zone=zone, hour=hour), day, now)
        assert calendar.day_at(server, now)[:3] == day[:3]
        assert calendar.day_at(server, now).ends_at >= first.ends_at
        day = calendar.day_at(server, now)


@given(st.integers(0, 365 * 86400), st.lists(changes, min_size=1, max_size=5))
def test_several_changes_at_once_come_to_the_last_alone(offset, plan):
    def moved(server, zone, hour):
        day = calendar.day_at(server, now)
        return calendar.carry_over(server._replace(zone=zone, hour=hour), day, now)

    server, now = Server(1), NOW + offset
    for _, zone, hour in plan:
        server = moved(server, zone, hour)
    assert server == moved(Server(1), zone, hour)
    for later in (now, now + 86400, now + 9 * 86400):
        assert calendar.day_at(moved(server, "UTC", 0), later) == calendar.day_at(Server(1), later)
