import os
import pickle
import signal
import threading

import pytest
import qiju

WON_IN_ONE = ".2F.../.1M.../...../...../...../...../...../...../...../...../.2M.../.1F... p1"


@pytest.mark.parametrize("variant", ["cc2", "junqi-dark"])
def test_a_search_is_that_of_the_program(variant, program):
    flags = ["--variant", variant, "--option", "Seed=1", "--option", "MultiPV=2"]
    replies = program(*flags, commands="eval\ngo nodes 200").splitlines()
    engine, game, infos = pickle.loads(pickle.dumps(qiju.Engine(multi_pv=2))), qiju.Game(variant, seed=1), []
    found = engine.search(game, nodes=200, on_info=infos.append)
    assert replies[0] == f"eval cp {engine.evaluate(game)}" and replies[-1] == f"bestmove {found.move}"
    assert f"multipv 2 score {found.lines[1].score} " in replies[-2]
    assert infos[-1] == found == pickle.loads(pickle.dumps(found)) and game.plies == 0


def test_limits_narrow_the_search():
    engine, game = qiju.Engine(), qiju.Game()
    assert engine.search(game, depth=2, moves="d4e9").move == "d4e9"
    assert engine.search(game, clocks={"p1": 0.05}).move in game.legal_moves()
    assert engine.search(qiju.Game("junqi-open", fen=WON_IN_ONE), time=0.01).score == qiju.Score(mate=1)


def test_other_threads_run_during_a_search_and_can_stop_it():
    engine, game, begun = qiju.Engine(), qiju.Game(), threading.Event()

    def meddle():
        begun.wait()
        game.play("d1e5")
        try:
            engine.search(game, nodes=1)
        except RuntimeError as error:
            refusals.append(str(error))
        engine.stop()

    refusals, thread = [], threading.Thread(target=meddle)
    thread.start()
    assert engine.search(game, infinite=True, on_info=lambda _: begun.set()).move in qiju.Game().legal_moves()
    thread.join()
    assert refusals == ["the engine is searching: give each thread its own"]


@pytest.mark.parametrize(
    "endless",
    [
        lambda: qiju.Engine().search(qiju.Game(), infinite=True),
        lambda: qiju.Engine().review(qiju.Record("cc2 startpos moves d1e5"), depth=99),
        lambda: qiju.Session().send("go infinite"),
        lambda: qiju.VectorEnv("cc2", 2, opponent=20, opponent_nodes=10**12, seat="p2"),
    ],
)
def test_ctrl_c_ends_long_work(endless):
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        endless()
    signal.signal(signal.SIGINT, previous)


def test_an_exception_in_a_callback_ends_the_search_and_leaves_the_engine_usable():
    engine = qiju.Engine()
    with pytest.raises(ZeroDivisionError):
        engine.search(qiju.Game(), infinite=True, on_info=lambda _: 1 / 0)
    assert engine.search(qiju.Game(), depth=1).depth == 1


@pytest.mark.parametrize(
    ("call", "kind"),
    [
        (lambda: qiju.Engine(skill=21), qiju.BadOptionError),
        (lambda: qiju.Engine(style="bold"), qiju.BadOptionError),
        (lambda: qiju.Engine(eval_file=__file__), qiju.BadOptionError),
        (lambda: qiju.Engine().search(qiju.Game(), nodes=-1), qiju.BadOptionError),
        (lambda: qiju.Engine().search(qiju.Game(), time=float("nan")), ValueError),
        (lambda: qiju.Engine().search(qiju.Game(), moves=["a1a2"]), qiju.QijuError),
        (lambda: qiju.Engine().search(qiju.Record("cc2 startpos moves draw").game()), qiju.GameOverError),
        (lambda: qiju.Engine().search(qiju.Game("junqi-dark").seen_by("p2")), qiju.HiddenError),
    ],
)
def test_bad_input_raises(call, kind):
    with pytest.raises(kind):
        call()


def test_a_review_finds_the_missed_win():
    record, steps = qiju.Record(f"junqi-open fen {WON_IN_ONE} moves b11c11 b2b1"), []
    review = qiju.Engine().review(record, nodes=200, seats="p1", on_progress=lambda *it: steps.append(it))
    (move,), (summary,) = pickle.loads(pickle.dumps(review)).analysis, review.summary
    assert (move.best, move.best_score.mate, move.chance_lost, summary.blunders) == ("b11b12", 1, 1, 1)
    assert review.complete and steps[-1][0] == steps[-1][1] and "b11c11" in review.html()


def test_a_session_speaks_the_protocol():
    session = qiju.Session()
    assert session.send("move d1e5\nmoves n1") == ["verdict d1e5 step turn p2", "moves 2 n1m5 n1m6"]
    assert session.game().moves == ["d1e5"] and not session.has_quit
    assert session.send("quit") == [] and session.has_quit
