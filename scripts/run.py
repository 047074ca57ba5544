"""`./run`: sets up, and then becomes the `flashdown` command."""

from typing import Final, NoReturn

from scripts.environment import Environment
from scripts.programs import become, run_main

HELP: Final = """\
Sets up Flashdown in .venv, the first time, and runs it.

  ./run [FLAGS]               Start the server that everyone plays on
      --port N                  8000, or the next free one, unless you say
      --host ADDRESS            Where to listen; 127.0.0.1 keeps it to this computer
      --data DIR                Where tables are kept
      --database URL            Keep them in PostgreSQL instead
      --rules FILE              Options in TOML, which new tables start with
      --bot FILE:CLASS          A bot of your own, for hosts to seat
      --public-url URL          The address to put in links and QR codes
      --share                   Open a tunnel for friends elsewhere
      --no-browser              Do not open a browser
      --keep-days N             Delete tables unused for this long: 30, or 0 for never
      --season-days N           The same for tables that a host has kept: 0
      --max-megabytes N         Make no new table once this much is stored: 10000
      --log-level LEVEL         debug, info, warning or error
      --trust-proxy             Believe a reverse proxy's forwarded headers
      --max-tables N  --new-tables-per-hour N  --wrong-codes-per-minute N  --sockets-per-address N
      --replays-per-minute N  --table-files-per-hour N  --metrics-port N  --metrics-host ADDRESS
  ./run tables                The owner's link, and a link that seats each kept table's host
      --data DIR  --database URL  --public-url URL  --json  --revoke
  ./run backup FILE           Copy every table to a new file, even while the server runs
  ./run restore FILE          Add a backup's tables, never overwriting one
      --data DIR  --database URL
  ./run export DIR            Write a static site that plays offline, with no server
      --rules FILE  --server URL
  ./run play [GAME]           Play against bots, in this terminal
      --bots LIST  --rules FILE
  ./run simulate [GAME]       Compare bots over many rounds
      --edition GAME  --players LIST  --rounds N  --seed N  --rules FILE
      --reflexes LIST  --jobs N  --json  --plot FILE  --seconds N  --save DIR
  ./run tournament FOLDER     Rank a folder of bots, each in a process of its own
      --edition GAME  --rules FILE  --seats N  --rounds N  --seed N  --with LIST
      --jobs N  --seconds N  --json  --save DIR
  ./run demo [GAME]           Watch bots play a round, with no browser
      --seed N  --players N
  ./run referee [FILE]        Judge positions and moves given as JSON
  ./run replay FILE           Tell a downloaded round, move by move
  ./run COMMAND --help        More about a command
  ./run --version"""


def command_for(arguments: list[str]) -> list[str]:
    names_a_command = arguments and (not arguments[0].startswith("-") or arguments[0] == "--version")
    return arguments if names_a_command else ["serve", *arguments]


def main(arguments: list[str]) -> NoReturn:
    if arguments and arguments[0].lower() in ("-h", "--help", "help"):
        print(HELP)
        raise SystemExit
    environment = Environment()
    environment.prepare(with_checks=False)
    # -P keeps files in the caller's folder from hiding modules.
    become([str(environment.python), "-P", "-m", "flashdown", *command_for(arguments)])


if __name__ == "__main__":
    run_main(main)
