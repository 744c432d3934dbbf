"""deal, verify, solve, autoplay and pick."""

import os
import subprocess
import sys

import pytest

from bot.engine.grading import grade
from bot.engine.records import verify
from tests.browser import ACES_UP
from tests.cases import rows


@pytest.mark.parametrize(("seed", "cards"), rows("decks"))
def test_deal_prints_the_deck(aces_up, seed, cards):
    assert aces_up("deal", seed.upper()) == (0, f"{cards}\n", "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n\r\n", "\r"])
def test_verify_reads_records_as_people_save_them(aces_up, home, encoding, newline):
    text = newline.join(f'  "{record.upper()}" ' for _, _, record in rows("records"))
    (home / "records").write_bytes(text.encode(encoding))
    status, out, _ = aces_up("verify", "records")
    assert status == 1
    assert [line.split()[:2] for line in out.splitlines()] == [
        r[1].split() for r in rows("records")
    ]


def test_verify_reads_standard_input():
    done = subprocess.run([ACES_UP, "verify", "-"], input=b"1 2\n24\n", capture_output=True)
    assert (done.returncode, done.stdout.split()) == (0, b"unfinished 1 unfinished 0".split())


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_verify_reads_a_word_processors_dashes(aces_up, home, encoding):
    (home / "records").write_bytes("1 2 d 4 3 2 1–2\n".encode(encoding))
    assert aces_up("verify", "records") == (0, "unfinished 4\n", "")


@pytest.mark.parametrize("arrow", "→–—−⇒")
@pytest.mark.parametrize("lines_before", [0, 2**18])
def test_utf_8_is_never_taken_for_another_encoding(aces_up, home, arrow, lines_before):
    (home / "records").write_bytes(("   \n" * lines_before + f"1 2 d 4 3 2 1{arrow}2").encode())
    assert aces_up("verify", "records") == (0, "unfinished 4\n", "")


def test_a_file_past_the_limit_is_refused(aces_up, home, monkeypatch):
    monkeypatch.setattr("bot.host.tools.MOST_BYTES", 100)
    (home / "records").write_text("1 2\n" * 50)
    status, out, err = aces_up("verify", "records")
    assert (status, out) == (2, "")
    assert "pipe it in" in err


def test_verify_does_not_judge_what_is_not_text(aces_up, home):
    (home / "records").write_bytes(bytes(range(256)) * 4)
    assert aces_up("verify", "records") == (
        2,
        "",
        "aces-up: Cannot read records as text: save it as UTF-8.\n",
    )


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_verify_answers_each_record_before_the_next_arrives(encoding):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([ACES_UP, "verify", "-"], **pipes) as checker:
        for record, score in (("1 2\n", b"1"), ("1 2 d 4 3 2 1–2\r\n", b"4")):
            checker.stdin.write(record.encode(encoding))
            assert checker.stdout.readline().split() == [b"unfinished", score]
    assert checker.returncode == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["deal", "0"], "run from 1"),
        (["verify", "missing"], "Cannot read missing"),
        (["verify", "x" * 300], "use a shorter name"),
        (["verify", os.devnull], "No record is in"),
        (["solve", "9-1"], "lower deal number"),
        (["autoplay", "1", "x"], "A seed is"),
        (["autoplay", "--rules", "russian", "1"], "firing-squad"),
        (["pick", "--count", "0"], "whole number"),
        (["pick", "--difficulty", "brutal"], "invalid choice"),
    ],
)
def test_wrong_usage_exits_with_2_and_names_the_cause(aces_up, arguments, cause):
    status, out, err = aces_up(*arguments)
    assert (status, out) == (2, "")
    assert cause in err


def test_solve_prints_a_line_for_each_seed(aces_up):
    lost, won, held = aces_up("solve", "1-2", "829")[1].splitlines()
    assert (lost, held) == ("1 no-win", "829 no-win")
    assert str(verify(won.replace("won", ""))) == "won 48"
    assert str(verify(aces_up("solve", "--thorough", 829)[1].replace("won", ""))) == "won 48"
    assert aces_up("solve", "--budget", 1, 2)[1] == "2 unknown\n"


def test_autoplay_prints_finished_records(aces_up):
    verdicts = [verify(line) for line in aces_up("autoplay", "1-3")[1].splitlines()]
    assert [verdict.seed for verdict in verdicts] == ["1", "2", "3"]
    assert {verdict.status for verdict in verdicts} <= {"won", "over"}


def test_autoplay_plays_by_the_rules_asked_for(aces_up):
    lines = aces_up("autoplay", "--rules", "Firing-Squad", "1", "32")[1].splitlines()
    assert [line.split()[0] for line in lines] == ["firing-squad:1", "firing-squad:32"]
    assert [verify(line).status for line in lines] == ["won", "over"]


def test_pick_prints_fresh_seeds_of_the_grade(aces_up):
    seeds = aces_up("pick", "--difficulty", "Hard", "--count", 2)[1].split()
    assert [grade(seed).grade for seed in set(seeds)] == ["hard", "hard"]


def test_progress_shows_only_on_a_terminal(aces_up, monkeypatch):
    assert aces_up("solve", "2-3")[2] == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "0/2" in aces_up("solve", "2-3")[2]
