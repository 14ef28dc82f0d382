"""Games of `junqi-dark` between qiju's players, for the belief network: people mostly play among four."""

from pathlib import Path

import numpy as np
from datagen import Engine

LETTERS = np.array(list("MGDBRTCPEXLF"))
GAMES_IN_FILE = 10
# Several kinds of player, so that the network does not fit one rival alone.
PLAYERS = [
    *5 * [["--nodes=1"]],
    *2 * [["--nodes=1", "--option=Style=human"]],
    *3 * [["--nodes=100", "--option=Eval=hand"]],
    ["--nodes=1", "--option=Style=greedy"],
]


def play(engine: Engine, people: list[Path], networks: Path, folder: Path, games: int) -> list[Path]:
    """The files of the games. Half have people's layouts. Files that are there already are kept."""
    folder.mkdir(exist_ok=True)
    layouts = ["".join(LETTERS[kinds]) for kinds in engine.recorded("layouts", people, [])]
    field = folder / "layouts"
    field.write_text("\n".join(layouts))
    files = [folder / f"{number:05}.txt" for number in range(games // GAMES_IN_FILE)]

    def command(number: int) -> list[str]:
        layout = layouts[np.random.default_rng(number).integers(len(layouts))]
        return [
            *(str(engine.program), "selfplay", "--variant=junqi-dark", "--opening-moves=0", "--jobs=1"),
            *(f"--games={GAMES_IN_FILE}", f"--seed={number}", f"--output={files[number]}"),
            f"--option=EvalFile={networks}",
            *PLAYERS[number % len(PLAYERS)],
            *([f"--layout={layout}", f"--field={field}"] if number % 2 else []),
        ]

    missing = [command(number) for number, file in enumerate(files) if not file.exists()]
    for first in range(0, len(missing), engine.jobs):
        engine.run(missing[first : first + engine.jobs], is_quiet=True)
    return files
