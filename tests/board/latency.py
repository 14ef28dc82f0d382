"""The benchmark behind scripts/bench/board. It fails if one move in twenty takes over 100 ms to show.

A move is timed from the mover's click until the other browser context has painted its row in the list,
its trail, and its piece setting off. The baseline is an empty request, and the paint after it.
Meanwhile 49 other games go on, each with two waiting screens and a move a second. In some the engine plays.
"Answer" is the time in those games from sending a move until the other seat's request has its answer.
"Bare save" is the machine's own share: another process replaces a small file, fifty times a second.
"""

import contextlib
import multiprocessing
import random
import statistics
import sys
import tempfile
import threading
import time
from pathlib import Path

from bridges import Bridge
from pages import CHROMIUM, NO_CHROMIUM, chromium, click, play

MOVES = 40
TARGET_MS = 100
OTHER_GAMES = 49
WITH_ENGINE = 4
SAVE_EVERY = 0.02
PROBES = """() => {
    const now = () => performance.timeOrigin + performance.now();
    const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(now()))));
    window.shown = [];
    addEventListener("pointerup", (up) => (window.clicked = performance.timeOrigin + up.timeStamp), true);
    new MutationObserver(async () => shown.push(await painted())).observe(moves, { childList: true });
    window.baseline = async () => {
        const start = now();
        const headers = { "Content-Type": "application/json" };
        await fetch("api/variants", { method: "POST", body: "{}", headers });
        return (await painted()) - start;
    };
}"""


def play_on(screen, sent, answer_times, stop):
    """Makes random moves for one seat. `sent` has the time at which each move of its game was sent."""
    chance, state = random.Random(1), screen.state
    # The last request is cut off when the board ends.
    with contextlib.suppress(OSError):
        while not stop.is_set():
            ply = len(state["verdicts"])
            if state["moves"] and not stop.wait(chance.uniform(0.5, 1.5)):
                sent[ply + 1] = time.monotonic()
                state = screen.ask("move", move=chance.choice(state["moves"]), ply=ply)
                continue
            state = screen.ask("watch", version=state["version"])
            if began := sent.pop(len(state["verdicts"]), None):
                answer_times.append((time.monotonic() - began) * 1000)


@contextlib.contextmanager
def other_games(bridge):
    answer_times, stop = [], threading.Event()
    for number in range(OTHER_GAMES):
        kinds, sent = "here engine" if number < WITH_ENGINE else "here link", {}
        for screen in bridge.table(kinds, variant=["cc2", "junqi-dark"][number % 2]):
            arguments = [screen, sent if "link" in kinds else {}, answer_times, stop]
            threading.Thread(target=play_on, args=arguments, daemon=True).start()
    yield answer_times
    stop.set()


def keep_saving(path, stop, results):
    """A save is timed from when it was due, so a pause of the whole machine counts too."""
    times, draft = [], path.with_suffix(".draft")
    while True:
        due = time.monotonic() + SAVE_EVERY
        if stop.wait(SAVE_EVERY):
            return results.put(times)
        draft.write_bytes(bytes(4096))
        draft.replace(path)
        times.append((time.monotonic() - due) * 1000)


@contextlib.contextmanager
def bare_saves():
    """Gives a list, which has the times once the block has ended."""
    times, stop, results = [], multiprocessing.Event(), multiprocessing.SimpleQueue()
    with tempfile.TemporaryDirectory() as folder:
        arguments = [Path(folder) / "game", stop, results]
        multiprocessing.Process(target=keep_saving, args=arguments, daemon=True).start()
        yield times
        stop.set()
        times.extend(results.get())


def high_of(times):
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def click_at_a_persons_pace(page, start, end):
    click(page, start)
    page.wait_for_timeout(200)
    click(page, end)


def measure(browser, bridge, variant):
    screens = bridge.table("here link", variant=variant)
    pages = [browser.new_context().new_page() for _ in screens]
    for page, screen in zip(pages, screens, strict=True):
        page.goto(screen.link)
        page.wait_for_selector("#moves")
        page.evaluate(PROBES)
    chance, times, baselines = random.Random(1), [], []
    for ply in range(MOVES):
        mover, watcher = pages[ply % 2], pages[1 - ply % 2]
        moves = screens[ply % 2].state["moves"]
        if not moves:
            break
        play(mover, chance.choice(moves), by=click_at_a_persons_pace)
        watcher.wait_for_function("ply => shown.length > ply", arg=ply, polling=50)
        times.append(watcher.evaluate("shown.at(-1)") - mover.evaluate("clicked"))
        # People do not move before the last piece has landed.
        watcher.wait_for_timeout(700)
        baselines.append(watcher.evaluate("baseline()"))
    for page in pages:
        page.context.close()
    return times, statistics.median(baselines)


def main():
    if not CHROMIUM:
        sys.exit(NO_CHROMIUM)
    is_missed = False
    with (
        bare_saves() as save_times,
        tempfile.TemporaryDirectory() as folder,
        Bridge(Path(folder), "--movetime", "1000") as bridge,
        chromium() as browser,
        other_games(bridge) as answer_times,
    ):
        print("variant     moves  median ms  95% ms  worst ms  baseline ms  median/baseline")
        for variant in ["cc2", "junqi-dark"]:
            times, baseline = measure(browser, bridge, variant)
            median, high = statistics.median(times), high_of(times)
            figures = f"{median:11.0f}{high:8.0f}{max(times):10.0f}{baseline:13.0f}{median / baseline:17.1f}"
            print(f"{variant:11}{len(times):6}{figures}", flush=True)
            is_missed |= high > TARGET_MS
        answered = list(answer_times)
    for name, times in [("answer", answered), ("bare save", save_times)]:
        print(
            f"{name:11}{len(times):6}{statistics.median(times):11.1f}{high_of(times):8.1f}{max(times):10.0f}"
        )
    sys.exit(f"the target of {TARGET_MS} ms is missed" if is_missed else 0)


if __name__ == "__main__":
    main()
