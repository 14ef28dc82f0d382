"""Improves a policy and its value network by self-play, against a pool of other players."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import checkpoint
import jax
import netfile
import numpy as np
import objectives
import sparse
from datagen import Engine
from netfile import Network

# The value network learns alone at first, since advantages from an untrained one are noise.
WARM_UP = 8
SNAPSHOT_EVERY = 25
LAYOUT_FILES = 150
# The rivals that are always in the pool. As many more are earlier policies.
IMITATIONS = ["people", "alpha-beta"]


@dataclass
class Schedule:
    generations: int
    moves: int
    rate: float
    entropy_bonus: float


class League:
    """A run of self-play. All that it needs to resume is in its folder."""

    def __init__(self, game: str, folder: Path, start: dict[str, Network], units: int, batch: int) -> None:
        self.game, self.folder, self.guess = game, folder, start["guess"]
        self.names = [f"{game}-policy", f"{game}-value"]
        folder.mkdir(parents=True, exist_ok=True)
        policy = sparse.dequantise(start.get(self.names[0], start["human"]))
        self.is_new = self.names[1] not in start
        rng = np.random.default_rng(0)
        fresh = sparse.fresh(objectives.VALUE_INPUTS, units, 3, rng)
        value = fresh if self.is_new else sparse.dequantise(start[self.names[1]])
        policy, value = (sparse.with_units(it, units, rng) for it in (policy, value))
        self.policy = sparse.Learner(policy, objectives.proximal, batch, 0.01, grain=8)
        self.value = sparse.Learner(value, objectives.result, batch // 2, 0.02, grain=4)
        self.history: list[dict[str, float]] = []
        if saved_run := checkpoint.load(folder):
            self.history, *learners = saved_run
            for learner, saved in zip((self.policy, self.value), learners, strict=True):
                learner.weights, learner.state = jax.device_put(saved)

    def add_rival(self, name: str, policy: Network) -> None:
        networks = {**self.networks(), self.names[0]: policy, "guess": self.guess}
        netfile.write(self.folder / f"{name}.qnet", networks)

    def networks(self) -> dict[str, Network]:
        return dict(zip(self.names, (self.policy.quantised(), self.value.quantised()), strict=True))

    def train(self, engine: Engine, games: list[Path], schedule: Schedule) -> None:
        while len(self.history) < schedule.generations:
            self.history.append(self.generation(engine, games, schedule))
            self.save()

    def generation(self, engine: Engine, games: list[Path], schedule: Schedule) -> dict[str, float]:
        number, current = len(self.history), self.folder / "current.qnet"
        rng, is_warming_up = np.random.default_rng(number), self.is_new and number < WARM_UP
        netfile.write(current, {**self.networks(), "guess": self.guess})
        if number % SNAPSHOT_EVERY == 0:
            (self.folder / f"past-{number:05}.qnet").write_bytes(current.read_bytes())
        past = sorted(self.folder.glob("past-*.qnet"))
        rivals = [self.folder / f"{name}.qnet" for name in IMITATIONS]
        rivals += [past[at] for at in rng.permutation(len(past))[: len(IMITATIONS)]]
        layouts = [games[at] for at in rng.permutation(len(games))[:LAYOUT_FILES]]
        lambdas = ["0.7", "0.98" if is_warming_up else "0.9"]
        flags = [
            f"--networks={current}",
            *(f"--rival={rival}" for rival in rivals),
            "--lambdas",
            *lambdas,
            "--",
            *map(str, layouts),
        ]
        moves, values, reports = engine.self_play(
            self.game, flags, [current, *rivals, *layouts], schedule.moves, number
        )
        rate = schedule.rate * (1 - 0.9 * number / schedule.generations)
        figures = self.value.epoch(values, (rate, rate), rng)
        if is_warming_up:
            self.value.forget_unseen()
        else:
            figures |= self.policy.epoch(moves, (rate, rate), rng, schedule.entropy_bonus)
        return {"generation": number + 1, **summary(reports), **figures}

    def save(self) -> None:
        learners = [jax.device_get((it.weights, it.state)) for it in (self.policy, self.value)]
        checkpoint.save(self.folder, self.history, learners)


def summary(reports: list[Any]) -> dict[str, float]:
    def total(name: str) -> float:
        return float(sum(report[name] for report in reports))

    def score(rivals: slice) -> float:
        games, points = np.sum([(0, 0), *(rival for it in reports for rival in it["rivals"][rivals])], axis=0)
        return float(points / games) if games else float("nan")

    return {
        "moves a game": total("moves") / total("games"),
        "draws": total("draws") / total("games"),
        "take-backs": total("take_backs") / total("moves"),
        **{f"against {name}": score(slice(at, at + 1)) for at, name in enumerate(IMITATIONS)},
        "against its past": score(slice(len(IMITATIONS), None)),
    }
