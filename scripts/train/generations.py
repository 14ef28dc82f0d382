"""Trains an NNUE on qiju's own games: each generation plays with the network of the one before."""

import argparse
import os
from pathlib import Path

import checkpoint
import curve
import gate
import jax
import model
import netfile
import numpy as np
from calibration import calibrate
from datagen import Engine
from netfile import BUILT_IN, ROOT, Network
from tasks import RESULT, TASKS

# The samples that the error is measured on, and the most that are held in memory.
MEASURED, AT_ONCE = 30_000, 1_000_000


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("task", choices=sorted(TASKS))
    parser.add_argument("--file", type=Path, default=BUILT_IN, help="the network file to update")
    parser.add_argument("--engine", type=Path, default=ROOT / "target/release/qiju", help="the qiju binary")
    parser.add_argument(
        "--work", type=Path, default=Path("target/training"), help="where a run is kept, to resume"
    )
    parser.add_argument("--generations", type=int, default=100, help="rounds of play and training, in all")
    parser.add_argument("--positions", type=int, default=200_000, help="new samples in each generation")
    parser.add_argument("--nodes", type=int, default=500, help="nodes for each search")
    parser.add_argument("--window", type=int, default=40, help="the most generations of data to train on")
    parser.add_argument("--samples", type=int, default=1_000_000, help="samples fitted in each generation")
    parser.add_argument("--rate", type=float, default=0.002, help="the first learning rate")
    parser.add_argument("--units", type=int, help="start a new network with this many hidden units")
    parser.add_argument("--copy", choices=sorted(TASKS), help="start from this task's network")
    parser.add_argument("--match-games", type=int, default=400, help="the games of the deciding match")
    parser.add_argument("--match-nodes", type=int, default=5000, help="its nodes for each move")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="engines playing at once")
    parser.add_argument("--sshlogin", metavar="HOST,…", help="spread the jobs with GNU parallel")
    return parser.parse_args()


class Run:
    """A run of self-play. All that it needs to resume is in its folder."""

    def __init__(self, args: argparse.Namespace) -> None:
        self.args, self.task, self.folder = args, TASKS[args.task], args.work / args.task
        self.folder.mkdir(parents=True, exist_ok=True)
        self.engine, self.current = (
            Engine(args.engine, args.jobs, args.sshlogin),
            self.folder / "current.qnet",
        )
        known, saved = netfile.read(BUILT_IN) | netfile.read(args.file), checkpoint.load(self.folder)
        start = known.get(args.copy or args.task)
        player = start = start and start.widened(self.task.inputs)
        self.is_new = bool(args.units or args.copy or not start)
        if args.units or not start:
            start = model.fresh(self.task, args.units or self.task.units, np.random.default_rng(0))
        self.learner, self.history = model.Learner(self.task, start), saved[0] if saved else []
        if saved:
            self.learner.weights, self.learner.average, self.learner.state = jax.device_put(saved[1])
        else:
            netfile.write(self.current, {args.task: player or start})

    def samples(self, generation: int) -> model.Samples:
        """What this generation played. It is played now, unless it is on the disk."""
        args, path = self.args, self.folder / f"{generation:05}.lessons"
        if not path.exists():
            partial = path.with_suffix(".partial")
            partial.write_bytes(
                self.engine.lessons(args.task, self.current, args.positions, args.nodes, generation)
            )
            partial.replace(path)
        return np.memmap(path, "<i2", "r").reshape(-1, self.task.columns)

    def generation(self) -> None:
        args, learner, number = self.args, self.learner, len(self.history)
        rng, newest = np.random.default_rng(number), self.samples(number)
        figures = {"generation": number + 1, "error on unseen games": learner.mean_error(newest[:MEASURED])}
        # The older half of a new network's games were played too badly to learn from.
        oldest = max(number // 2 if self.is_new else 0, number + 1 - args.window)
        window = [self.samples(it) for it in range(oldest, number + 1)]
        rate, rounds = args.rate * (1 - 0.9 * number / args.generations), 1 + (args.samples - 1) // AT_ONCE
        for _ in range(rounds):
            learner.fit(draw(window, args.samples // rounds, rng), rate, rng)
        figures["error on trained ones"] = learner.mean_error(window[0][:MEASURED])
        figures["undecided"] = float(np.mean(newest[:, RESULT] == 0))
        self.history.append(figures)
        netfile.write(
            self.current, {args.task: learner.quantised(calibrate(learner, draw(window[-5:], MEASURED, rng)))}
        )
        checkpoint.save(
            self.folder, self.history, [jax.device_get((learner.weights, learner.average, learner.state))]
        )

    def networks(self) -> dict[str, Network]:
        return netfile.read(self.current)


def draw(window: list[model.Samples], count: int, rng: np.random.Generator) -> model.Samples:
    total = sum(map(len, window))
    return np.concatenate(
        [it[np.sort(rng.integers(len(it), size=count * len(it) // total))] for it in window]
    )


def main() -> None:
    args = arguments()
    if not args.file.exists():
        netfile.write(args.file, {})
    run = Run(args)
    try:
        while len(run.history) < args.generations:
            run.generation()
    finally:
        if run.history:
            curve.draw(run.history, run.folder / "curve.svg")
    match = [
        *run.task.match,
        f"--nodes={args.match_nodes}",
        "-n",
        str(args.match_games),
        f"--jobs={args.jobs}",
    ]
    gate.promote(run.networks(), args.file, run.folder / "candidate.qnet", args.engine, match)


if __name__ == "__main__":
    main()
