"""What each NNUE's inputs mean, as far as training needs to know."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

Indices: TypeAlias = NDArray[np.int64]
# For each input, the number of a weight that it shares with others, and how much of that weight it takes.
Factor: TypeAlias = tuple[Indices, NDArray[np.float32]]

# The columns of a sample. Its active inputs follow.
BASE, TARGET, RESULT, TO_GO, FIRST_INPUT = range(5)

STAR_ROWS = [1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1]
CORNERS, UNSEEN = 6, -1
NARROW_ROWS, CROSS_ROWS = [5] * 12, [5] * 6 + [15, 12, 15, 12, 15] + [5] * 6
RANK_ROLES, MOVER_ROLES, GUARDED_FLAG, FACE_DOWN = 8, 10, 12, 14


@dataclass(frozen=True)
class Task:
    # The flags of the match that a new network must win.
    match: list[str]
    max_active_inputs: int
    # For each perspective, the input that stands for each input, or `UNSEEN`.
    perspectives: list[Indices]
    # The same for each symmetry of the game.
    symmetries: list[Indices]
    # What a value stands for: a number of moves, a lead whose errors matter less as it grows, or a logit.
    scale: Literal["moves", "lead", "logit"]
    # Feature factorisation lets a rare input learn from similar ones.
    factors: list[Factor] = field(default_factory=list)
    units: int = 128
    # If there are any, the WDL model is fitted only to the samples that have one of these inputs.
    calibrated_on: Indices | None = None

    @property
    def inputs(self) -> int:
        return len(self.perspectives[0])

    @property
    def columns(self) -> int:
        return FIRST_INPUT + self.max_active_inputs


def mirror(rows: list[int], planes: int) -> Indices:
    points = sum(rows)
    board = np.concatenate([row[::-1] for row in np.split(np.arange(points), np.cumsum(rows)[:-1])])
    return np.concatenate([board + plane * points for plane in range(planes)])


def factor(share: NDArray[np.generic], *keys: Indices) -> Factor:
    """Inputs with the same keys share a weight."""
    return np.unique(np.stack(keys), axis=1, return_inverse=True)[1].ravel(), share.astype(np.float32)


def two_armies(pegs: int, *rules: str, chain_planes: int = 0) -> Task:
    holes, planes = sum(STAR_ROWS), 2 + chain_planes
    inputs, match = np.arange(planes * holes), ["--variant=cc2", *(f"--option={rule}" for rule in rules)]
    # Reversing the pegs' inputs turns the board half round and swaps the armies: the rival's perspective.
    turned = np.where(inputs < 2 * holes, 2 * holes - 1 - inputs, UNSEEN)
    most_active = (4 if chain_planes else 2) * pegs
    return Task(match, most_active, [inputs, turned], [inputs, mirror(STAR_ROWS, planes)], "lead", units=256)


def race() -> Task:
    inputs = np.arange(sum(STAR_ROWS))
    return Task(["--variant=cc2"], 10, [inputs], [inputs, mirror(STAR_ROWS, 1)], "moves")


def multiplayer(variant: str) -> Task:
    holes = sum(STAR_ROWS)
    inputs = np.arange(CORNERS * holes)
    corner, hole = np.divmod(inputs, holes)
    mirrored = -corner % CORNERS * holes + mirror(STAR_ROWS, 1)[hole]
    factors = [factor(np.ones(len(inputs)), np.sign(corner), hole)]
    return Task([f"--variant={variant}"], 10 * CORNERS, [inputs], [inputs, mirrored], "moves", factors)


def strength(role: Indices) -> NDArray[np.float64]:
    """From 1 for the highest rank to -1 for the lowest, and 0 for the other pieces."""
    return (1 - 2 * role / (RANK_ROLES - 1)) * (role < RANK_ROLES)


def pieces_alone() -> Task:
    points, roles = sum(NARROW_ROWS), 12
    inputs = np.arange(2 * roles * points)
    plane, point = np.divmod(inputs, points)
    army, role = np.divmod(plane, roles)
    turned = (plane + roles) % (2 * roles) * points + points - 1 - point
    shares = [role < RANK_ROLES, strength(role)]
    factors = [factor(np.ones(len(inputs)), plane), *(factor(share, army, point) for share in shares)]
    symmetries = [inputs, mirror(NARROW_ROWS, 2 * roles)]
    return Task(["--variant=junqi-open"], 50, [inputs, turned], symmetries, "logit", factors, units=64)


def pieces_and_threats(variant: str, *rules: str) -> Task:
    """The groups of inputs are those of src/players/junqi/open/inputs.rs."""
    seats, rows, roles = (4, CROSS_ROWS, 12) if variant == "junqi4-open" else (2, NARROW_ROWS, FACE_DOWN + 1)
    points = sum(rows)
    # Placement, safety, nearness, watch, pool and rules: how many roles each has, and the cases for each.
    shapes = [(roles, points), (roles, 8 * seats), (MOVER_ROLES, 24), (9, 4), (FACE_DOWN, 1), (4, 1)]
    table = [(group, *it) for group, shape in enumerate(shapes) for it in np.ndindex(shape)]
    inputs, per_seat = np.arange(seats * len(table)), len(table)
    seat, (group, role, case) = inputs // per_seat, np.tile(np.array(table).T, seats)
    is_placement = group == 0
    mirrored = np.where(is_placement, mirror(rows, 1)[case % points], case)
    # With four seats a mirror would reverse the order of play.
    symmetries = [inputs, inputs - case + mirrored] if seats == 2 else [inputs]
    alike = np.minimum(case, mirrored)
    if variant == "junqi-flip":
        # Nobody has a home here, so the board may be turned round too.
        other_seat = (inputs + per_seat) % len(inputs)
        turned = np.where(role == FACE_DOWN, other_seat, inputs + points - 1 - 2 * case)
        symmetries += [np.where(is_placement, turned, inputs)[symmetry] for symmetry in symmetries]
        alike = np.minimum(alike, np.where(is_placement, points - 1 - np.maximum(case, mirrored), case))
    shares = [role < MOVER_ROLES, strength(role)]
    factors = [factor(share, seat, group, case) for share in shares]
    factors += [
        factor(np.ones(len(inputs)), seat, group, role),
        factor(is_placement, seat, group, role, alike),
    ]
    perspectives = [(inputs - later * per_seat) % len(inputs) for later in range(seats)]
    match = [f"--variant={variant}", *(f"--option={rule}" for rule in rules)]
    guarded = inputs[role == GUARDED_FLAG] if variant == "junqi-flip" else None
    most_active = 158 if seats == 2 else 292
    return Task(match, most_active, perspectives, symmetries, "logit", factors, 256 // seats, guarded)


TASKS = {
    "cc2": two_armies(10),
    "cc2-chains": two_armies(10, chain_planes=6),
    "cc2-long": two_armies(10, "LongJumps=true", chain_planes=6),
    "cc2-15": two_armies(15, "Pegs=15"),
    "race": race(),
    "crowd": multiplayer("cc3"),
    "crowd6": multiplayer("cc6"),
    "junqi-open": pieces_alone(),
    "open": pieces_and_threats("junqi-open"),
    "open4": pieces_and_threats("junqi4-open"),
    "flip": pieces_and_threats("junqi-flip", "FlagNeeds=mines"),
}
