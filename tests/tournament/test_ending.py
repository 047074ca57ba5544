"""No process outlives the command, however that ends."""

import signal
import socket
import subprocess
import sys

import pytest

from tests.user_bots.running import PATIENT, bot, write

pytestmark = pytest.mark.slow

# The bot and its child each hold a connection to the test, which closes only when they are gone.
CHILD = """
import socket, sys, time
held = socket.create_connection(("127.0.0.1", int(sys.argv[1])))
print(flush=True)
time.sleep(600)
"""
START = """
if not hasattr(self, "held") and view.seat == 0:
    self.held = socket.create_connection(("127.0.0.1", {port}))
    command = [sys.executable, "_child.py", "{port}"]
    subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session={detached}).stdout.readline()
    self.held.sendall(b"!")
    {then}
"""
with_signals = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no signals")


@pytest.mark.parametrize(
    ("then", "detached", "stop", "status"),
    [
        ("pass", True, None, 0),
        pytest.param("os._exit(0)", False, None, 0, marks=with_signals),
        pytest.param("while True: pass", True, "SIGINT", 1, marks=with_signals),
        pytest.param("while True: pass", True, "SIGKILL", -9, marks=with_signals),
    ],
)
def test_bots_and_their_children_end_with_the_command(tmp_path, then, detached, stop, status):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(PATIENT)
        choose = START.format(port=listener.getsockname()[1], then=then, detached=detached)
        write(tmp_path, {"a.py": bot(choose, "import socket, subprocess"), "_child.py": CHILD})
        flags = ["--with", "easy", "--rounds", "1", "--seed", "1", "--seconds", "1000", "--json"]
        command = subprocess.Popen([sys.executable, "-m", "flashdown", "tournament", tmp_path, *flags])
        try:
            with listener.accept()[0] as of_bot, listener.accept()[0] as of_child:
                assert next_byte(of_bot) == b"!"
                if stop:
                    command.send_signal(getattr(signal, stop))
                assert command.wait(PATIENT) == status
                assert next_byte(of_bot) == next_byte(of_child) == b""
        finally:
            command.kill()
            command.wait()


def next_byte(connection):
    connection.settimeout(PATIENT)
    try:
        return connection.recv(1)
    except ConnectionResetError:
        return b""
