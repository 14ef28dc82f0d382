import copy
import pickle
import random
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import pytest
import qiju

LAYOUT = "MGDDEBBRRTTCCCPPPEEXXFLLL"
VARIANTS = [variant.name for variant in qiju.variants()]


def played(variant, plies, **options):
    game, rng = qiju.Game(variant, seed=1, **options), random.Random(1)
    while game.plies < plies and not game.is_over:
        game.play(rng.choice(game.legal_moves()))
    return game


def test_the_package_is_the_installed_one(checkout):
    assert checkout not in Path(qiju.__file__).parents
    assert Path(qiju._core.__file__).name.startswith("_core.abi3")


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_whole_game_is_one_that_the_program_accepts(variant, program):
    game = played(variant, 10**5, **{"quiet_limit": 9} if "junqi" in variant else {"move_limit": 9})
    status = program(commands=f"load {game.record()}\nstatus")
    assert status == f"status winner {','.join(game.winner) or 'none'} reason {game.reason}\n"
    assert game.legal_moves() == [] and game.turn is None


@pytest.mark.parametrize("variant", ["cc3", "junqi-dark", "junqi-flip", "junqi4-team"])
def test_copies_and_pickles_keep_the_history_and_the_secrets(variant):
    game = played(variant, 40, first="p2")
    for original in (game, game.seen_by("p2")):
        for twin in (pickle.loads(pickle.dumps(original)), copy.copy(original), copy.deepcopy(original)):
            assert (twin.fen(), twin.moves, twin.rules) == (original.fen(), original.moves, {"First": "p2"})
            twin.undo()
            assert (twin.plies, original.plies) == (39, 40)


def test_a_seat_sees_only_its_own():
    game = qiju.Game("junqi-dark", layouts={"p1": LAYOUT, "p2": "best"})
    seen = game.seen_by("p1")
    assert seen.fen() == game.fen("p1") and seen.fen().count("2U") == 25 and "U" not in game.fen()
    assert (seen.pieces(), seen.key(), seen.svg("p1")) == (game.pieces("p1"), game.key("p1"), game.svg("p1"))
    assert seen.belief()["b12"]["F"] == pytest.approx(0.5)
    assert seen.guess() == game.guess("p1") != game.belief("p1")
    with pytest.raises(qiju.HiddenError):
        seen.play("c6c7")
    assert seen.play("c6c7:loses").outcome == "loses"


def test_moves_can_be_made_again_and_corrected():
    game = qiju.Record("cc2 startpos moves d1e5 n1m5 e5f5").game()
    game.undo()
    assert (game.redoable, game.redo().move) == (["e5f5:step"], "e5f5")
    correction = game.correct(1, "d1e6")
    assert (correction.kept, correction.refusal.points, game.moves) == (1, ("e5",), ["d1e6", "n1m5"])


def test_a_seed_deals_as_the_program_does_and_no_seed_is_secret(program):
    dealt = program("--variant", "junqi-flip", "--option", "Seed=7", commands="fen")
    assert dealt == f"fen {qiju.Game('junqi-flip', seed=7).fen()}\n"
    assert qiju.Game("junqi-flip").fen() != qiju.Game("junqi-flip").fen()


def test_rules_are_keywords_and_count_on_top_of_a_preset():
    game = qiju.Game("cc2", move_limit=7, GoalLock=False, preset="ccerl", seats=["S", "NW"])
    assert (
        game.rules.items() >= {"MoveLimit": "7", "GoalLock": "false", "First": "p2", "Seats": "S,NW"}.items()
    )
    assert game.legal_moves(game.legal_moves()[0][:2]) < game.legal_moves()


@pytest.mark.parametrize(
    ("call", "kind", "text"),
    [
        (lambda: qiju.Game("chess"), qiju.BadOptionError, "no variant"),
        (lambda: qiju.Game("cc2", mines="explode"), qiju.BadOptionError, "GoalLock"),
        (lambda: qiju.Game("cc2", preset="qq"), qiju.BadOptionError, "not for cc2"),
        (lambda: qiju.Game("cc2", seed=-1), qiju.BadOptionError, "seed"),
        (lambda: qiju.Game("cc2", fen="8/8 w"), qiju.BadPositionError, "rows"),
        (lambda: qiju.Game("junqi-open", layouts={"p1": "MG"}), qiju.BadSetupError, "25"),
        (lambda: qiju.Game().play("what"), qiju.NotationError, "what"),
        (lambda: qiju.Game().play(7), TypeError, "str"),
        (lambda: qiju.Game().undo(), qiju.IllegalMoveError, "no move"),
        (lambda: qiju.Game().seen_by("p3"), qiju.NotationError, "p3"),
        (lambda: qiju.rules("cc2\nquit"), qiju.QijuError, "quit"),
        (lambda: qiju.layout(b""), qiju.BadSetupError, "layout|empty"),
        (lambda: qiju.read("no such file"), FileNotFoundError, "no such file"),
    ],
)
def test_bad_input_raises_with_its_cause(call, kind, text):
    with pytest.raises(kind, match=text):
        call()


def test_an_error_has_its_facts_in_either_language_and_survives_pickling():
    qiju.set_language("zh")
    try:
        with pytest.raises(ValueError, match="已有棋子") as raised:
            qiju.Game().play("d1d2")
    finally:
        qiju.set_language("en")
    error = pickle.loads(pickle.dumps(raised.value))
    assert (type(error), error.code, error.cause) == (qiju.IllegalMoveError, "illegal-move", "occupied")
    assert (error.points, error.move, str(error)) == (("d2",), "d1d2", str(raised.value))


def test_jupyter_gets_a_picture():
    assert ElementTree.fromstring(qiju.Game("junqi-dark")._repr_svg_()).tag.endswith("svg")


def test_files_are_read_as_the_program_reads_them(checkout, program):
    seeds = checkout / "tests/seeds"
    for path in [
        *seeds.glob("replays/*.jgs"),
        seeds / "records/gbk",
        seeds / "records/tags-and-comments.txt",
    ]:
        records = qiju.read(path)
        assert [qiju.Record(str(it)).game().fen() for it in records] == [it.game().fen() for it in records]
        assert f"fen {records[0].game().fen()}\n" == program(commands=f"load {records[0]}\nfen")
        assert pickle.loads(pickle.dumps(records)) == records
    assert qiju.read(seeds / "replays/four.jgs")[0].variant.startswith("junqi4")
    assert qiju.layout(seeds / "files/layout.jql") == qiju.layout((seeds / "files/layout.jql").read_bytes())


def test_a_bad_game_spoils_no_other_if_its_error_is_taken(tmp_path):
    path, errors = tmp_path / "games.txt", []
    path.write_text(
        "cc2 id=甲 startpos moves d1e5! {good}\r\nchess startpos\r\ncc3 startpos\r\n", "utf-8-sig"
    )
    with pytest.raises(qiju.QijuError, match="line 2"):
        qiju.read(path)
    first, second = qiju.read(path, on_error=errors.append)
    assert (first.tags, first.comments) == ({"id": "甲"}, [qiju.Comment(1, "!", "good")])
    assert (second.variant, len(errors)) == ("cc3", 1)


def test_one_layout_word_is_for_every_seat_and_teams_may_be_lists():
    each = dict.fromkeys(["p1", "p2", "p3", "p4"], "best")
    assert (
        qiju.Game("junqi4-dark", layouts="best", seed=1).fen()
        == qiju.Game("junqi4-dark", layouts=each, seed=1).fen()
    )
    assert qiju.Game("cc4", teams=[("p1", "p3"), ("p2", "p4")]).rules == {"Teams": "p1+p3,p2+p4"}
