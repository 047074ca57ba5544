"""Entrants' files, and contests between them."""

import json
import re

from click.testing import CliRunner

from flashdown.cli import main
from tests.user_bots.running import PATIENT, bot, write


def run(folder, *flags):
    usual = ["--seed", "1", "--rounds", "2", "--jobs", "2", "--seconds", PATIENT]
    return CliRunner().invoke(main, ["tournament", *map(str, [folder, *usual, *flags])])


def results(folder, *flags, status=0):
    done = run(folder, "--json", *flags)
    assert done.exit_code == status, done.output
    return json.loads(done.stdout)


def by_name(found):
    return {each["name"]: each for each in (*found["ranking"], *found["unranked"])}


# By file: its text, and a part of the reason that is given for it.
BROKEN = {
    "syntax.py": ("def (", "SyntaxError"),
    "imports.py": (bot(top="import not_installed"), "not_installed"),
    "classless.py": ("x = 1", "choose"),
    "raises.py": (bot("1 / 0"), "ZeroDivisionError"),
    "none.py": (bot("return None"), "None"),
    "index.py": (bot("return 0"), "never played a round through"),
    "exits.py": (bot("os._exit(3)"), "status 3"),
    "greedy.py": (bot("raise MemoryError"), "memory"),
    "eve.zip": ("PK", "Unpack"),
    "fay.ipynb": ("{}", "notebook"),
}


def write_class(folder, working=20, top=""):
    """Ten entrants that are broken in different ways, and some that work. Returns the names of those."""
    styles = [
        "return random.choice(view.legal[:{number} + 1])",
        "if random.random() < {number} / 100: return view.legal[-1]",
        "return view.legal[:-1][-1] if view.legal[:-1] else view.legal[0]",
    ]
    files = {
        "robin/robin/bot.py": bot(top=top),
        "sam.py.txt": bot(top=top),
        "diary/bot.py": bot(top=f"{top}\nopen('log.txt', 'a').write('loaded')"),
        "shaky.py": bot("assert len(view.hand) < 9, 'too many cards'", top),
    }
    for number in range(working - len(files)):
        files[f"pupil{number:02}.py"] = bot(styles[number % 3].format(number=number), top)
    write(folder, files | {name: text for name, (text, _) in BROKEN.items()})
    return {re.split("[./]", name)[0] for name in files}
