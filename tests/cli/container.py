"""What the Dockerfile and the compose files give the server, read without Docker."""

import json
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
DOCKERFILE = (ROOT / "Dockerfile").read_text()
IMAGE_VARIABLES = dict(re.findall(r"^ENV (FLASHDOWN_\w+)=(.*)", DOCKERFILE, re.MULTILINE))
HEALTH_CHECK, COMMAND = map(json.loads, re.findall(r"CMD (\[.*)", DOCKERFILE))


def compose_service(file, name):
    return re.search(rf"^  {name}:\n(?:    .*\n)+", (ROOT / file).read_text(), re.MULTILINE)[0]


def compose_variables(file, **dot_env):
    """The server's. As in compose, ${NAME:-…} has a default and ${NAME:?…} must be given."""

    def fill(match):
        name, sign, rest = match.groups()
        return dot_env[name] if sign == "?" else dot_env.get(name, rest)

    service = re.sub(r"\$\{(\w+):([-?])(.*?)\}", fill, compose_service(file, "game"))
    return dict(re.findall(r"^ +([A-Z_]+): (?:&\w+ )?(.*)", service, re.MULTILINE))
