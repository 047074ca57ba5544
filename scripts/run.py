"""`./run`: sets up, and then becomes the `flashdown` command."""

from typing import Final, NoReturn

from scripts.environment import Environment
from scripts.programs import become, run_main

HELP: Final = """\
./run sets up Flashdown in .venv, the first time, and runs the command below.
With no COMMAND it is `serve`. `./run serve --help` lists the server's flags.
"""


def command_for(arguments: list[str]) -> list[str]:
    first = arguments[0].lower() if arguments else ""
    if first in ("-h", "--help", "help"):
        return ["--help"]
    names_a_command = arguments and (not first.startswith("-") or first == "--version")
    return arguments if names_a_command else ["serve", *arguments]


def main(arguments: list[str]) -> NoReturn:
    command = command_for(arguments)
    if command == ["--help"]:
        print(HELP, flush=True)
    environment = Environment()
    environment.prepare(with_checks=False)
    # -P keeps files in the caller's folder from hiding modules.
    become([str(environment.python), "-P", "-m", "flashdown", *command])


if __name__ == "__main__":
    run_main(main)
