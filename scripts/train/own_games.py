"""Dark games between qiju's own players, for networks to learn from."""

from pathlib import Path

import numpy as np
from datagen import Engine

LETTERS = np.array(list("MGDBRTCPEXLF"))
GAMES_IN_FILE = 10
# Several kinds of player, so that the belief network does not fit one rival alone.
ALL_PLAYERS = [
    *5 * [["--nodes=1"]],
    *2 * [["--nodes=1", "--option=Style=human"]],
    *3 * [["--nodes=100", "--option=Eval=hand"]],
    ["--nodes=1", "--option=Style=greedy"],
]
HANDCRAFTED = [["--nodes=1000", "--option=Eval=hand"]]


def play(
    engine: Engine, people: list[Path], folder: Path, games: int, flags: list[str], players: list[list[str]]
) -> list[Path]:
    """The files of the games. Half have people's layouts, if there are any. Finished files are kept."""
    folder.mkdir(exist_ok=True)
    layouts = ["".join(LETTERS[kinds]) for kinds in engine.recorded("layouts", people, [])] if people else []
    field = folder / "layouts"
    field.write_text("\n".join(layouts))
    files = [folder / f"{number:05}.txt" for number in range(games // GAMES_IN_FILE)]

    def layout_flags(number: int) -> list[str]:
        layout = layouts[np.random.default_rng(number).integers(len(layouts))]
        return [f"--layout={layout}", f"--field={field}"]

    def command(number: int) -> list[str]:
        return [
            *(str(engine.program), "selfplay", *flags, "--opening-moves=0", "--jobs=1"),
            *(f"--games={GAMES_IN_FILE}", f"--seed={number}", f"--output={files[number]}"),
            *players[number % len(players)],
            *(layout_flags(number) if layouts and number % 2 else []),
        ]

    missing = [command(number) for number, file in enumerate(files) if not file.exists()]
    for first in range(0, len(missing), engine.jobs):
        engine.run(missing[first : first + engine.jobs], is_quiet=True)
    return files
