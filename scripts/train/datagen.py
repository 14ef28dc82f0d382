"""Runs `qiju datagen` and `qiju lessons`, here or on other machines, and reads the tables that it writes."""

import json
import shlex
import struct
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from sparse import Rows

TABLE_HEADER = struct.Struct("<II")


def tables(data: bytes, offset: int = 0) -> list[Rows]:
    found = []
    while offset < len(data):
        rows, columns = TABLE_HEADER.unpack_from(data, offset)
        found.append(
            np.frombuffer(data, "<i2", rows * columns, offset + TABLE_HEADER.size).reshape(rows, columns)
        )
        offset += TABLE_HEADER.size + found[-1].nbytes
    return found


@dataclass
class Engine:
    program: Path
    jobs: int
    # GNU parallel's --sshlogin. Those machines need `qiju` on their PATH.
    machines: str | None = None

    def run(self, commands: list[list[str]], *, is_quiet: bool = False) -> list[bytes]:
        """What each command wrote. They run at the same time. Quiet ones show stderr only if they fail."""
        with tempfile.TemporaryDirectory() as folder:
            paths = [Path(folder, str(number)) for number in range(len(commands))]
            processes, errors = [], subprocess.PIPE if is_quiet else None
            for command, path in zip(commands, paths, strict=True):
                with path.open("wb") as output:
                    processes.append(subprocess.Popen(command, stdout=output, stderr=errors))
            remarks = b"".join(process.communicate()[1] or b"" for process in processes)
            if {process.returncode for process in processes} != {0}:
                raise SystemExit(f"{remarks.decode(errors='replace')}the engine failed")
            return [path.read_bytes() for path in paths]

    def recorded(self, what: str, games: list[Path], flags: list[str]) -> Rows:
        """The samples of recorded games."""
        shares = [games[job :: self.jobs] for job in range(min(self.jobs, len(games)))]
        commands = [[str(self.program), "datagen", what, *flags, "--", *map(str, share)] for share in shares]
        found = [table for data in self.run(commands) for table in tables(data) if len(table)]
        if not found:
            raise SystemExit("none of the games is dark or team Junqi with every piece given")
        return np.concatenate(found)

    def self_play(
        self, game: str, flags: list[str], files: list[Path], moves: int, seed: int
    ) -> tuple[Rows, Rows, list[Any]]:
        """The policy's rows, the value's, and each job's report. `files` are those that `flags` name."""
        commands = []
        for job in range(self.jobs):
            arguments = [
                "datagen",
                game,
                f"--moves={moves // self.jobs}",
                f"--seed={seed * self.jobs + job}",
                *flags,
            ]
            commands.append(self.command(job, files, arguments))
        outputs = self.run(commands)
        parts = [tables(data, data.index(b"\n") + 1) for data in outputs]
        policy, value = (np.concatenate([part[table] for part in parts]) for table in range(2))
        return policy, value, [json.loads(data[: data.index(b"\n")]) for data in outputs]

    def lessons(self, task: str, networks: Path, positions: int, nodes: int, seed: int) -> bytes:
        """The samples of an NNUE's self-play."""
        flags = [f"--option=EvalFile={networks}", f"--positions={positions // self.jobs}", f"--nodes={nodes}"]
        commands = [
            self.command(job, [networks], ["lessons", task, *flags, f"--seed={seed * 1000 + job}"])
            for job in range(self.jobs)
        ]
        return b"".join(self.run(commands))

    def command(self, job: int, files: list[Path], arguments: list[str]) -> list[str]:
        """Runs the engine on this job's machine, which is first sent the files."""
        if self.machines is None:
            return [str(self.program), *arguments]
        logins = self.machines.split(",")
        copies = [f"--basefile={file}" for file in files]
        line = shlex.join(["qiju", *arguments])
        return ["parallel", f"--sshlogin={logins[job % len(logins)]}", *copies, ":::", line]
