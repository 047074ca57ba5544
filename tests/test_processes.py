import os

import pytest

from flashdown.processes import usable_cores
from tests.user_bots.running import write

V1 = {"cpu,cpuacct/cpu.cfs_period_us": "100000\n"}


@pytest.mark.parametrize(
    ("groups", "files", "cores"),
    [
        (None, {}, 6),
        ("0::/\n", {"cpu.max": "max 100000\n"}, 6),
        ("0::/\n", {"cpu.max": "250000 100000\n"}, 2),
        ("0::/\n", {"cpu.max": "50000 100000\n"}, 1),
        ("0::/\n", {"cpu.max": "900000 100000\n"}, 6),
        ("0::/a/b\n", {"a/cpu.max": "300000 100000\n", "a/b/cpu.max": "max 100000\n"}, 3),
        ("3:memory:/x\n2:cpu,cpuacct:/x\n", V1 | {"cpu,cpuacct/cpu.cfs_quota_us": "400000\n"}, 4),
        ("2:cpu,cpuacct:/\n", V1 | {"cpu,cpuacct/cpu.cfs_quota_us": "-1\n"}, 6),
    ],
)
def test_the_cores_are_those_of_the_affinity_or_of_a_smaller_quota(
    tmp_path, monkeypatch, groups, files, cores
):
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: {0, 1, 2, 3, 8, 9}, raising=False)
    write(tmp_path, {"proc/self/cgroup": groups} if groups else {})
    write(tmp_path / "sys/fs/cgroup", files)
    assert usable_cores(tmp_path) == cores
