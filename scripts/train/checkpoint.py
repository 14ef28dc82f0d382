"""Saves a run after each generation, so that it can resume after a kill."""

import csv
import pickle
from pathlib import Path
from typing import Any


def load(folder: Path) -> list[Any]:
    """The run's history and then its learners' states, or nothing if it is new."""
    file = folder / "state.pickle"
    return pickle.loads(file.read_bytes()) if file.exists() else []


def save(folder: Path, history: list[dict[str, float]], states: list[Any]) -> None:
    """Also prints the last generation's figures, and writes all of them as CSV."""
    partial = folder / "state.partial"
    partial.write_bytes(pickle.dumps([history, *states]))
    partial.replace(folder / "state.pickle")
    with (folder / "curve.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(name for row in history for name in row)))
        writer.writeheader()
        writer.writerows(history)
    print(", ".join(f"{name} {value:.4g}" for name, value in history[-1].items()), flush=True)
