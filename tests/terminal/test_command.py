import pytest
from click.testing import CliRunner

from flashdown.cli import main
from flashdown.cli.play import read_bots, settings_for


def test_without_a_terminal_it_points_to_the_demo():
    result = CliRunner().invoke(main, ["play"])
    assert result.exit_code == 1
    assert "needs a terminal" in result.output
    assert "flashdown demo" in result.output


def test_bots_may_be_typed_loosely():
    assert read_bots(" HARD , easy normal,") == ["hard", "easy", "normal"]
    assert len(read_bots("easy," * 9)) == 9


@pytest.mark.parametrize(
    ("bots", "problem"),
    [
        ("hard,[red]tough", "[red]tough: there is no such file"),
        ("\x1b[2j", "?[2j: there is no such file"),
        ("random", "unknown player 'random'"),
        (" , ", "1 to 9 bots, not 0"),
        ("easy," * 10, "1 to 9 bots, not 10"),
    ],
)
def test_bad_bots_are_explained(bots, problem):
    result = CliRunner().invoke(main, ["play", "--bots", bots])
    assert result.exit_code == 2
    assert problem in result.output
    assert "easy, normal or hard" in result.output


def test_the_game_is_the_one_named_or_else_the_files_or_else_flash():
    options = {"edition": "classic", "stacking": True, "races": "luck"}
    assert settings_for(None, {}).rules.edition == "flash"
    assert settings_for(None, options).rules.edition == "classic"
    named = settings_for("showdown", options)
    assert (named.rules.edition, named.rules.stacking, named.races) == ("showdown", True, "luck")
