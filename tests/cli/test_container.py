"""The Dockerfile, the compose files and their scripts stay true to the commands that they run."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from flashdown.cli import main
from scripts.postgres import free_port
from tests.cli.container import (
    COMMAND,
    HEALTH_CHECK,
    IMAGE_VARIABLES,
    ROOT,
    compose_service,
    compose_variables,
)
from tests.cli.serving import plain_environment, serving
from tests.cli.test_tables import keep_a_table, listed

ADDRESS = "192.168.1.20:8000"
# It runs here what Docker would run in the container, and notes what else it is asked.
DOCKER = """#!/bin/sh
case $2 in
    exec | run) while [ "$1" != game ]; do shift; done; shift; exec "$@" ;;
    *) echo "$2" >>"$FLASHDOWN_DATA/../asked" ;;
esac
"""


def write_program(file, text):
    file.write_text(text)
    file.chmod(0o755)


@pytest.fixture
def variables(tmp_path):
    """The image's, but with a folder for its volume and loopback for its network."""
    write_program(tmp_path / "docker", DOCKER)
    path = os.pathsep.join([str(tmp_path), str(Path(sys.executable).parent), os.environ["PATH"]])
    ours = {"PATH": path, "FLASHDOWN_DATA": str(tmp_path / "data"), "FLASHDOWN_HOST": "127.0.0.1"}
    return plain_environment(**IMAGE_VARIABLES | ours)


@pytest.fixture
def run(tmp_path, variables):
    return lambda *command: subprocess.run(
        command, cwd=tmp_path, env=variables, capture_output=True, text=True
    )


@pytest.mark.parametrize("file", ["compose.yaml", "compose.https.yaml"])
def test_every_variable_is_a_setting_that_serve_accepts(file):
    serve = main.commands["serve"]
    settings = {each.envvar: each for each in serve.params}
    for name, value in (IMAGE_VARIABLES | compose_variables(file, FLASHDOWN_PUBLIC_URL=ADDRESS)).items():
        settings[name].type(value)
    assert set(re.findall(r"FLASHDOWN_\w+", (ROOT / file).read_text())) <= set(settings)
    assert f"- tables:{IMAGE_VARIABLES['FLASHDOWN_DATA']}\n" in compose_service(file, "game")
    # With another name, an upgrade would start on a new, empty volume.
    assert "\nname: flashdown\n" in (ROOT / file).read_text()


def test_behind_caddy_the_server_is_invite_only_and_has_no_port_of_its_own():
    variables = compose_variables("compose.https.yaml", FLASHDOWN_PUBLIC_URL=ADDRESS)
    assert (variables["FLASHDOWN_INVITE_ONLY"], variables["FLASHDOWN_TRUST_PROXY"]) == ("1", "1")
    assert "ports:" not in compose_service("compose.https.yaml", "game")
    assert f"game:{variables['FLASHDOWN_PORT']}\n" in (ROOT / "deploy/caddy/Caddyfile").read_text()
    assert "FLASHDOWN_TRUST_PROXY" not in compose_variables("compose.yaml", FLASHDOWN_PUBLIC_URL=ADDRESS)


def test_the_image_does_not_start_without_an_address_for_phones(run, variables):
    variables["FLASHDOWN_PORT"] = "0"
    refused = run(*COMMAND)
    assert refused.returncode
    assert "FLASHDOWN_PUBLIC_URL: set it to the address" in refused.stderr


@pytest.mark.slow
def test_the_images_command_is_healthy_on_its_port_until_sigterm(run, variables):
    variables |= {"FLASHDOWN_PORT": str(free_port()), "FLASHDOWN_PUBLIC_URL": ADDRESS}
    with subprocess.Popen(COMMAND, env=variables, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            assert f"http://{ADDRESS}/" in next(line for line in server.stdout if "On a phone" in line)
            assert run(*HEALTH_CHECK).returncode == 0
        finally:
            server.terminate()
            server.communicate()
    assert server.returncode == 0
    assert run(*HEALTH_CHECK).returncode == 1


@pytest.mark.slow
async def test_the_scripts_go_back_to_a_backup_and_lose_nothing(tmp_path, run):
    data = tmp_path / "data"
    with serving(tmp_path) as server:
        await keep_a_table(server)
        before = await listed("--data", data)
        assert run(ROOT / "deploy/backup.sh", "my backups").returncode == 0
        await keep_a_table(server, "Later")
    (backup,) = (tmp_path / "my backups").iterdir()
    assert backup.stat().st_mode & 0o777 == 0o600

    (tmp_path / "cut short").write_bytes(backup.read_bytes()[:-1])
    assert "Nothing was changed" in run(ROOT / "deploy/restore.sh", "cut short").stderr
    assert len(await listed("--data", data)) == 2

    assert run(ROOT / "deploy/restore.sh", backup.relative_to(tmp_path)).returncode == 0
    assert await listed("--data", data) == before
    (replaced,) = (each for each in data.iterdir() if each.is_dir())
    assert len(await listed("--data", replaced)) == 2
    assert (tmp_path / "asked").read_text().split() == ["stop", "up"] * 2


@pytest.mark.parametrize(("status", "pruned"), [(0, 2), (1, 0)], ids=["whole", "cut short"])
def test_only_a_whole_backup_is_kept_and_prunes_the_oldest(tmp_path, run, status, pruned):
    write_program(tmp_path / "docker", f"#!/bin/sh\necho tables; exit {status}")
    (folder := tmp_path / "backups").mkdir()
    old = [folder / f"flashdown-2001-01-{day:02}-040000.backup" for day in range(1, 32)]
    mine = folder / "flashdown-before-the-move.backup"
    for file in (*old, mine):
        file.touch()
    assert run(ROOT / "deploy/backup.sh", folder).returncode == status
    assert [file for file in (*old, mine) if not file.exists()] == old[:pruned]
    assert [file.read_text() for file in {*folder.iterdir()} - {*old, mine}] == ["tables\n"] * (not status)
