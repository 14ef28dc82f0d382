"""Fits the WDL model, whose two parameters turn a network's values into winning chances."""

import numpy as np
from model import Learner, Samples
from numpy.typing import NDArray
from tasks import FIRST_INPUT, RESULT, TO_GO

MAX_SAMPLES = 20_000


def calibrate(learner: Learner, samples: Samples) -> tuple[int, int]:
    has_draws = learner.task.scale == "logit"
    known = samples if has_draws else samples[samples[:, RESULT] != 0]
    if learner.task.calibrated_on is not None:
        known = known[np.isin(known[:, FIRST_INPUT:], learner.task.calibrated_on).any(axis=1)]
    known = known[:: 1 + len(known) // MAX_SAMPLES]
    if len(known) == 0:
        return 0, 0
    fit = with_draws if has_draws else by_phase
    return fit(learner.values(known), known)


def by_phase(leads: NDArray[np.float32], samples: Samples) -> tuple[int, int]:
    """The scale of the logistic curve at the end of a game, and at its start."""
    to_go = samples[:, TO_GO].clip(0, 1000) / 1000

    def log_loss(ends: tuple[int, int]) -> float:
        scale = ends[0] + (ends[1] - ends[0]) * to_go
        return float(np.logaddexp(0, -samples[:, RESULT] * leads / scale).mean())

    return min(((end, start) for end in range(5, 100, 5) for start in range(40, 400, 20)), key=log_loss)


def with_draws(leads: NDArray[np.float32], samples: Samples) -> tuple[int, int]:
    """The scale of the logistic curve, and the draw margin."""

    def log_loss(curve: tuple[int, int]) -> float:
        wins, losses = (0.5 + np.tanh((lead - curve[1]) / curve[0] / 2) / 2 for lead in (leads, -leads))
        chances = np.choose(samples[:, RESULT] + 1, [losses, 1 - wins - losses, wins])
        return float(-np.log(chances.clip(1e-4)).mean())

    return min(
        ((scale, drawn) for scale in range(500, 1200, 25) for drawn in range(10, 2000, 50)), key=log_loss
    )
