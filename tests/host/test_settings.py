"""Settings, `check`, and starting up."""

import logging
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bot import config
from bot.config import Settings, load_settings
from bot.host.logs import RedactingFormatter
from bot.storage.directory import claim
from tests.browser import ACES_UP

EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.mark.parametrize(
    "saved",
    [
        b"DISCORD_TOKEN=a.B-c\nACES_UP_DATA_DIR=C:\\new\\table",
        b'\xef\xbb\xbfDISCORD_TOKEN = "a.B-c" \r\n\r\n ACES_UP_DATA_DIR="C:\\new\\table"\r\n',
        b"export DISCORD_TOKEN='Bot a.B-c' # mine\races_up_data_dir=C:\\new\\table  ",
        "DISCORD_TOKEN='a.B-c'\nACES_UP_DATA_DIR=C:\\new\\table\n".encode("utf-16"),
    ],
)
def test_an_env_file_is_read_as_people_save_it(home, saved):
    (home / ".env").write_bytes(saved)
    assert load_settings() == Settings(token="a.B-c", data_dir=Path("C:\\new\\table"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_an_accented_data_directory_keeps_its_name(home, encoding):
    (home / ".env").write_bytes(f"{EXAMPLE.read_text()}ACES_UP_DATA_DIR=José".encode(encoding))
    assert load_settings().data_dir == Path("José")


@pytest.mark.parametrize("form", ["{}", '"{}"', "'{}' # the NAS"])
@pytest.mark.parametrize("path", ["\\\\nas\\new\\table", "C:\\games\\"])
def test_a_windows_path_keeps_every_backslash(home, form, path):
    (home / ".env").write_text(f'ACES_UP_DATA_DIR={form.format(path)}\nOTHER="a b"')
    assert load_settings().data_dir == Path(path)


@pytest.mark.parametrize(
    "form",
    ['"{}"', "'{}'", "{} # it's mine", '"{}"  #mine', "{}# by systemd", "{}\r"],
)
def test_quotes_and_comments_left_by_docker_or_systemd_are_taken_off(monkeypatch, form):
    given = {
        "DISCORD_TOKEN": "a.B-c",
        "ACES_UP_DATA_DIR": "my games",
        "ACES_UP_SYNCHRONOUS": "NORMAL",
        "aces_up_backups": "3",
        "ACES_UP_PRIVACY_URL": "https://example.org/a#privacy",
    }
    for name, value in given.items():
        monkeypatch.setenv(name, form.format(value))
    assert load_settings() == Settings(
        "a.B-c", Path("my games"), "NORMAL", backups=3, privacy_url=given["ACES_UP_PRIVACY_URL"]
    )


@pytest.mark.parametrize("nothing", ['""', "# none yet", " #none", "'' # none"])
def test_a_setting_of_only_quotes_or_a_comment_is_not_set(monkeypatch, nothing):
    for name in config._NAMES:
        monkeypatch.setenv(name, nothing)
    assert load_settings() == Settings()


@pytest.mark.parametrize(
    "mangled",
    [
        '"data',
        'data"',
        "data#mine",
        "my\xa0data",
        "~nobody-at-all/data",
        "“data”",
        "‘data’",
        "data\u200b",
    ],
)
def test_a_mangled_data_directory_is_refused_and_not_created(aces_up, home, monkeypatch, mangled):
    monkeypatch.setenv("ACES_UP_DATA_DIR", mangled)
    status, _, err = aces_up("check")
    assert (status, err.count("\n"), list(home.iterdir())) == (2, 1, [])
    assert "ACES_UP_DATA_DIR" in err


@pytest.mark.parametrize(
    ("name", "given"), [("C#", "C#"), ("games #2", '"games #2"'), ("Jo’s", "Jo’s")]
)
def test_a_data_directory_that_exists_under_an_odd_name_is_used(home, monkeypatch, name, given):
    (home / name).mkdir()
    monkeypatch.setenv("ACES_UP_DATA_DIR", given)
    assert load_settings().data_dir == Path(name)


@pytest.mark.parametrize("name", ["games #2", "'data'", "C# games"])
def test_a_directory_whose_name_reads_as_another_is_not_left_for_a_new_one(
    aces_up, home, monkeypatch, name
):
    (home / name).mkdir()
    monkeypatch.setenv("ACES_UP_DATA_DIR", name)
    status, _, err = aces_up("check")
    assert (status, [it.name for it in home.iterdir()]) == (2, [name])
    assert "a quote or a #" in err


@pytest.mark.parametrize("flags", [[], ["--or-demo"]])
@pytest.mark.parametrize(
    ("file", "name", "slip"),
    [
        (".env", "TOKEN", "but TOKEN is"),
        (".env", "discord_bot_token", "but DISCORD_BOT_TOKEN is"),
        (".env", "DISORD_TOKEN", "but DISORD_TOKEN is"),
        (None, "BOT_TOKEN", "but BOT_TOKEN is"),
        (".env.txt", "DISCORD_TOKEN", "in .env.txt: rename it"),
        (".env.example", "DISCORD_TOKEN", "in .env.example, which is not read"),
    ],
)
def test_a_token_in_the_wrong_place_is_named_and_starts_no_demo(
    aces_up, home, monkeypatch, flags, file, name, slip
):
    if file:
        (home / file).write_text(f"{name}=hunter2")
    else:
        monkeypatch.setenv(name, "hunter2")
    status, _, err = aces_up("run", *flags)
    assert (status, err.count("\n")) == (2, 1)
    assert slip in err
    assert "hunter2" not in err


def test_the_untouched_example_and_other_programs_tokens_are_no_slip(home, monkeypatch):
    for name in (".env", ".env.example"):
        (home / name).write_text(EXAMPLE.read_text())
    monkeypatch.setenv("GITHUB_TOKEN", "theirs")
    assert config.misplaced_token() is None


@pytest.mark.parametrize(
    ("arguments", "status", "said"), [([], 2, "DISCORD_TOKEN is not set"), (["deal", "1"], 0, "JD")]
)
def test_the_package_is_the_command_and_alone_runs_the_bot(arguments, status, said):
    done = subprocess.run([sys.executable, "-m", "bot", *arguments], capture_output=True, text=True)
    assert done.returncode == status
    assert said in done.stdout + done.stderr


def test_a_virtual_environment_named_dot_env_is_no_settings_file(home):
    (home / ".env").mkdir()
    assert load_settings() == Settings()


def test_the_environment_wins_and_the_token_is_not_printed(home, monkeypatch):
    (home / ".env").write_text("DISCORD_TOKEN=file\nACES_UP_BACKUPS=3")
    monkeypatch.setenv("DISCORD_TOKEN", "environment")
    assert (load_settings().token, load_settings().backups) == ("environment", 3)
    assert "environment" not in repr(load_settings())


def test_the_example_lists_every_setting_with_its_default(home):
    text = re.sub(r"# (?=ACES_UP)", "", EXAMPLE.read_text())
    assert sorted(re.findall(r"(?m)^(\w+)=", text)) == sorted(config._NAMES)
    (home / ".env").write_text(text)
    assert load_settings() == Settings()


@pytest.mark.parametrize(
    ("saved", "fix"),
    [
        ("", "DISCORD_TOKEN is not set"),
        ("\n\nhunter2.secret", "Line 3 of .env should read NAME=value"),
        ('DISCORD_TOKEN="hunter2', "Line 1 of .env"),
        ("DISCORD_TOKEN=hunter2 secret", "copy it again"),
        ("DISCORD_TOKEN=“hunter2”", "curly quote"),
        ("\n\u200bACES_UP_DATA_DIR=games", "Line 2 of .env"),
        ("ACES_UP_DATA_DIR: games", "Line 1 of .env"),
        ("ACES_UP_BACKUPS=many", "whole number from 0 to 365"),
        ("ACES_UP_LOG_LEVEL=loud", "one of INFO"),
        ("ACES_UP_PRIVACY_URL=here", "starts with https://"),
    ],
)
def test_a_bad_setting_gives_one_line_that_names_the_fix(aces_up, home, saved, fix):
    (home / ".env").write_text(saved)
    status, _, err = aces_up("run")
    assert (status, err.count("\n")) == (2, 1)
    assert fix in err
    assert "hunter2" not in err


def check():
    return subprocess.run([ACES_UP, "check"], capture_output=True, text=True, timeout=60)


def test_a_panel_that_runs_only_a_file_can_run_the_bot(home):
    (home / "main.py").write_text("import bot.__main__")
    done = subprocess.run([sys.executable, "main.py"], capture_output=True, text=True)
    assert (done.returncode, "DISCORD_TOKEN is not set" in done.stderr) == (2, True)


def test_check_migrates_and_loads_the_cogs_with_only_warnings(home):
    (home / ".env").write_text("ACES_UP_DATADIR=x")
    done = check()
    assert done.returncode == 0
    assert "/play" in done.stdout
    assert "DISCORD_TOKEN is not set" in done.stderr
    assert "Is it ACES_UP_DATA_DIR?" in done.stderr
    assert (home / "data" / "aces-up.db").exists()


@pytest.mark.sweep
@pytest.mark.parametrize(("given", "missing"), [("PRIVACY", "SUPPORT"), ("SUPPORT", "PRIVACY")])
def test_check_warns_of_a_missing_address_by_its_name(monkeypatch, given, missing):
    monkeypatch.setenv(f"ACES_UP_{given}_URL", "https://a.invalid")
    done = check()
    assert done.returncode == 0
    assert f"Warning: ACES_UP_{missing}_URL is not set" in done.stderr
    assert given not in done.stderr


def test_check_leaves_the_database_of_a_running_bot_alone(home):
    with claim(home / "data"):
        assert "scratch database" in check().stdout
    assert not (home / "data" / "aces-up.db").exists()


def test_an_unwritable_data_directory_gives_one_line(home):
    (home / ".env").write_text("DISCORD_TOKEN=x\nACES_UP_DATA_DIR=.env/data")
    done = check()
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "ACES_UP_DATA_DIR" in done.stderr


def test_logs_hide_tokens_and_seeds_even_in_a_trace():
    error = OSError(f"my.token {'0f' * 16} /webhooks/{10**18}/{'aW50' * 20}/messages")
    record = logging.makeLogRecord({"msg": "failed", "exc_info": (OSError, error, None)})
    assert (
        RedactingFormatter("my.token")
        .format(record)
        .endswith(f"[hidden] [hidden] /webhooks/{10**18}/[hidden]/messages")
    )
