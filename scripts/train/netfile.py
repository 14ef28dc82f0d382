"""Reads and writes network files, in the format that docs/training.md gives."""

import struct
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

ROOT = Path(__file__).resolve().parents[2]
BUILT_IN = ROOT / "src/players/net/default.qnet"

MAGIC = b"QIJUNET\0"
VERSION = 1
FILE_HEADER = struct.Struct("<8sII")
SECTION_HEADER = struct.Struct("<16sHHHhhh")


@dataclass
class Network:
    """A quantised network. `rows` has a row for each input, the biases, and each side's output weights."""

    sides: int
    rows: NDArray[np.int16]
    output_bias: int
    calibration: tuple[int, int]

    @property
    def inputs(self) -> int:
        return len(self.rows) - 1 - self.sides

    def widened(self, inputs: int) -> "Network":
        """The same network, with further inputs that as yet change nothing."""
        rows = np.insert(self.rows, [self.inputs] * (inputs - self.inputs), 0, axis=0)
        return Network(self.sides, rows, self.output_bias, self.calibration)


def coarse(weights: ArrayLike, grain: int = 2) -> NDArray[np.float32]:
    """Rounds to multiples of `grain`. Each doubling makes a network compress about a seventh smaller."""
    return (np.asarray(weights, np.float32) / grain).round() * grain


def read(path: Path) -> dict[str, Network]:
    data = path.read_bytes()
    magic, version, checksum = FILE_HEADER.unpack_from(data)
    offset = FILE_HEADER.size
    if (magic, version, checksum) != (MAGIC, VERSION, zlib.crc32(data[offset:])):
        raise ValueError(f"{path} is no whole network file of version {VERSION}")
    networks = {}
    while offset < len(data):
        name, inputs, sides, units, bias, first, second = SECTION_HEADER.unpack_from(data, offset)
        offset += SECTION_HEADER.size
        rows = np.frombuffer(data, "<i2", (inputs + 1 + sides) * units, offset).reshape(-1, units)
        offset += rows.nbytes
        networks[name.rstrip(b"\0").decode()] = Network(sides, rows, bias, (first, second))
    return networks


def write(path: Path, networks: dict[str, Network]) -> None:
    """Replaces the file only once the new one is whole."""
    body = b"".join(
        SECTION_HEADER.pack(
            name.encode(), net.inputs, net.sides, net.rows.shape[1], net.output_bias, *net.calibration
        )
        + net.rows.astype("<i2").tobytes()
        for name, net in sorted(networks.items())
    )
    partial = path.with_suffix(".partial")
    partial.write_bytes(FILE_HEADER.pack(MAGIC, VERSION, zlib.crc32(body)) + body)
    partial.replace(path)
