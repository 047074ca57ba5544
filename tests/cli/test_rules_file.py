import click
import pytest

from flashdown.cli.rules_file import read_rules_file
from tests.cli.serving import serving

pytestmark = pytest.mark.slow

TIDY = 'edition = "classic"\nhand_size = 5\nstacking = true\n'
MEANT = {"edition": "classic", "hand_size": 5, "stacking": True}


@pytest.fixture
def read(tmp_path):
    def read(typed):
        (file := tmp_path / "ours.toml").write_bytes(typed if isinstance(typed, bytes) else typed.encode())
        return read_rules_file(file)

    return read


@pytest.mark.parametrize(
    "typed",
    [
        TIDY,
        TIDY.upper(),
        "\ufeff" + TIDY.replace("\n", "\r\n"),
        TIDY.replace("\n", "\r"),
        TIDY.encode("utf-16"),
        TIDY.encode("utf-16-be"),
        "# R\xe8gles\n" + TIDY,
        "[Rules]  # Ours\n" + TIDY,
        "Edition = \u201cClassic\u201d\nhand-size = 5.0\nStacking\xa0= True",
        "edition = classic\n  Hand size: 5  \nstacking = yes # of course",
    ],
)
def test_what_people_type_is_understood(read, typed):
    assert read(typed) == MEANT


def test_house_rules_are_read_as_they_are_typed(read):
    typed = "Partners: on\nMULTIPLES = True\nForce play = yes\neven-picks = no"
    assert read(typed) == {"partners": True, "multiples": True, "force_play": True, "even_picks": False}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("staking = true", "unknown option 'staking': did you mean 'stacking'?"),
        ("Partner = yes", "did you mean 'partners'?"),
        ("hand_size = 12", "hand_size: choose 3 to 10, not 12. The nearest is 10"),
        ("hand_size = 2", "The nearest is 3"),
        ("hand_size = 6.7", "The nearest is 7"),
        ("hand_size = true", "hand_size: choose a whole number, 3 to 10, not 'true'"),
        ("turn_seconds = 2", "choose 0, or 3 to 60, not 2. The nearest is 3"),
        ("idle_seconds = 999", "The nearest is 600"),
        ("edition = clasic", "Did you mean 'classic'?"),
        ("jump_in = ture", "jump_in: choose true or false, not 'ture'. Did you mean 'true'?"),
        ("stacking = true\nStacking = false", "line 2"),
        ("jump_in = true\njump-in = true", "jump_in is given more than once"),
        ("jump_in = true\n[rules]\njump_in = true", "jump_in is given more than once"),
        ("\nstacking", "Give each option once, on a line such as: stacking = true"),
        ("target = 1,000", "target: 1,000 can be read in two ways"),
        ("target = 1.000", "Write a whole number in digits alone, such as 1000 or 1"),
        ("target = 1.500", "such as 1500 or 1"),
        ('target = "1.000"', "1.000 can be read in two ways"),
        ('"target" = 1.000', "1.000 can be read in two ways"),
        ("rules = {target = 1.000}", "1.000 can be read in two ways"),
        ("target = 1e3", "choose a whole number, 0 or more, not '1e3'"),
        ("target = 1 000", "line 1"),
        (b"stacking = true\n# R\xe8gles", "line 2: this is not text in UTF-8 or UTF-16"),
        ('{"rules": {"edition": "flash"}}', "this is a saved round or a position, not a file of rules"),
        (" " * 100_001, "too large"),
    ],
    ids=lambda value: value[:30],
)
def test_a_slip_is_named_with_what_would_do(read, typed, cause):
    with pytest.raises(click.BadParameter) as refused:
        read(typed)
    assert "ours.toml: " in refused.value.message
    assert cause in refused.value.message


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(click.BadParameter, match=r"none\.toml: No such file"):
        read_rules_file(tmp_path / "none.toml")


def test_the_server_gives_its_pages_the_files_options(tmp_path):
    (tmp_path / "ours.toml").write_text(TIDY)
    with serving(tmp_path, "--rules", "ours.toml") as server:
        assert server.setup()["defaults"] == MEANT
