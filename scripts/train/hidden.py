"""Trains the networks of dark and team Junqi."""

import argparse
import os
from pathlib import Path

import curve
import gate
import netfile
import own_games
import supervised
from datagen import Engine
from league import League, Schedule
from netfile import BUILT_IN, ROOT

VARIANTS = {"dark": "junqi-dark", "dark4": "junqi4-dark"}
IMITATED_GAMES = {"dark": 1600, "dark4": 500}


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("task", choices=["human", "guess", *VARIANTS])
    parser.add_argument(
        "games", type=Path, nargs="*", help="people's games: records, QQ replays, or folders of them"
    )
    parser.add_argument("--file", type=Path, default=BUILT_IN, help="the network file to update")
    parser.add_argument("--engine", type=Path, default=ROOT / "target/release/qiju", help="the qiju binary")
    parser.add_argument(
        "--work", type=Path, default=Path("target/training"), help="where a run is kept, to resume"
    )
    parser.add_argument("--epochs", type=int, default=3, help="human, guess: passes over the games")
    parser.add_argument("--own-games", type=int, default=6000, help="guess: games of self-play to add")
    parser.add_argument(
        "--generations", type=int, default=200, help="self-play: rounds of play and training, in all"
    )
    parser.add_argument("--moves", type=int, default=250_000, help="self-play: moves in each generation")
    parser.add_argument("--batch", type=int, default=2048, help="self-play: moves in a step of learning")
    parser.add_argument("--units", type=int, default=64, help="self-play: widen the networks to this many")
    parser.add_argument("--rate", type=float, default=0.002, help="self-play: the first learning rate")
    parser.add_argument("--entropy", type=float, default=0.004, help="self-play: the bonus for varied moves")
    parser.add_argument(
        "--match-games", type=int, default=400, help="self-play: the games of the deciding match"
    )
    parser.add_argument("--match-nodes", type=int, default=1000, help="self-play: its nodes for each move")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="engines playing at once")
    parser.add_argument("--sshlogin", metavar="HOST,…", help="self-play: spread the jobs with GNU parallel")
    args = parser.parse_args()
    args.games = [
        file
        for path in args.games
        for file in (sorted(path.rglob("*")) if path.is_dir() else [path])
        if not file.is_dir()
    ]
    if args.units not in range(64, 2049, 64) or args.batch < 2:
        parser.error("--units is a multiple of 64 up to 2048, and --batch is at least 2")
    if args.task not in VARIANTS and not all(supervised.split(args.games)):
        parser.error(
            f"{args.task} needs more files of games: one in {supervised.HELD_OUT} is held out to measure on"
        )
    return args


def imitate_search(
    league: League, engine: Engine, games: list[Path], human: netfile.Network
) -> netfile.Network:
    """A policy that plays like the handcrafted search, and so like engines that search by alpha-beta."""
    flags, folder = [f"--variant={VARIANTS[league.game]}"], league.folder / "handcrafted"
    played = own_games.play(engine, games, folder, IMITATED_GAMES[league.game], flags, own_games.HANDCRAFTED)
    return supervised.Imitation(engine, played, folder).train(2, human)


def self_play(args: argparse.Namespace, engine: Engine, start: dict[str, netfile.Network]) -> None:
    league = League(args.task, args.work / args.task, start, args.units, args.batch)
    games = supervised.split(args.games)[0]
    if not league.history:
        league.add_rival("people", start["human"])
        league.add_rival("alpha-beta", imitate_search(league, engine, games, start["human"]))
    schedule = Schedule(args.generations, args.moves, args.rate, args.entropy)
    try:
        league.train(engine, games, schedule)
    finally:
        if league.history:
            curve.draw(league.history, league.folder / "curve.svg")
    match = [
        f"--variant={VARIANTS[args.task]}",
        f"--nodes={args.match_nodes}",
        "-n",
        str(args.match_games),
        f"--jobs={args.jobs}",
    ]
    gate.promote(league.networks(), args.file, league.folder / "candidate.qnet", args.engine, match)


def imitate(args: argparse.Namespace, engine: Engine, start: dict[str, netfile.Network]) -> None:
    trainer = supervised.Imitation(engine, args.games, args.work)
    network = trainer.train(args.epochs)
    losses = {"people's": [trainer.held_out_loss(it) for it in (network, start["human"])]}
    keep_if_better(args, {"human": network}, losses)


def learn_to_guess(args: argparse.Namespace, engine: Engine, start: dict[str, netfile.Network]) -> None:
    trainer = supervised.Guessing(engine, args.games, args.work)
    book, held = supervised.book(engine, trainer.taught), {"people's": trainer.held}
    # People mostly play among four.
    flags = ["--variant=junqi-dark", f"--option=EvalFile={args.file}"]
    own = own_games.play(
        engine, trainer.taught, args.work / "own-games", args.own_games, flags, own_games.ALL_PLAYERS
    )
    taught, held["its own"] = supervised.split(own)
    trainer.taught += taught
    network = trainer.train(args.epochs)
    losses = {
        whose: [trainer.loss_on(games, it) for it in (network, start["guess"])]
        for whose, games in held.items()
        if games
    }
    keep_if_better(args, {"guess": network, "book": book}, losses)


def keep_if_better(
    args: argparse.Namespace, networks: dict[str, netfile.Network], losses: dict[str, list[float]]
) -> None:
    """`losses` are the new network's and the old one's, on each kind of unseen games."""
    for whose, (new, old) in losses.items():
        print(f"on {whose} unseen games the new network loses {new:.3f} bits and the old {old:.3f}")
    file = args.file if all(new < old for new, old in losses.values()) else args.work / "candidate.qnet"
    netfile.write(file, netfile.read(args.file) | networks)
    print(f"written to {file}")


def main() -> None:
    args = arguments()
    args.work.mkdir(parents=True, exist_ok=True)
    if not args.file.exists():
        netfile.write(args.file, {})
    engine, start = (
        Engine(args.engine, args.jobs, args.sshlogin),
        netfile.read(BUILT_IN) | netfile.read(args.file),
    )
    {"human": imitate, "guess": learn_to_guess}.get(args.task, self_play)(args, engine, start)


if __name__ == "__main__":
    main()
