import multiprocessing
import pickle

import numpy as np
import pyspiel
import pytest
import qiju
import qiju.openspiel
from pettingzoo.test import api_test, seed_test

VARIANTS = qiju.variants()
each_variant = pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)


def short(name):
    """House rules under which a random game soon ends."""
    return {"quiet_limit": 4} if "junqi" in name else {"move_limit": 6}


@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each|numpy array is all)")
@pytest.mark.parametrize("variant", [it for it in VARIANTS if it.seats > 1], ids=lambda variant: variant.name)
def test_pettingzoo_accepts_it(variant):
    for layouts in ["random", "chosen"][: 1 + variant.layouts]:

        def make(layouts=layouts):
            return qiju.pettingzoo.env(
                variant.name, layouts=layouts, render_mode="ansi", **short(variant.name)
            )

        api_test(make(), num_cycles=150)
        seed_test(make, num_cycles=40)


def test_pettingzoo_pays_the_result():
    env, paid = qiju.pettingzoo.env("junqi-dark", quiet_limit=2, quiet_result="loss"), {}
    env.reset(seed=1)
    with pytest.raises(qiju.IllegalMoveError):
        env.step(int(np.argmin(env.last()[0]["action_mask"])))
    assert not env.observe("player_1")["action_mask"].any()
    env = pickle.loads(pickle.dumps(env.unwrapped))
    for agent in env.agent_iter():
        _, paid[env.infos[agent]["seat"]], ended, _, _ = env.last()
        env.step(None if ended else env.environment.random_action())
    (winner,) = env.environment.game().winner
    assert paid == {"p1": -1, "p2": -1, winner: 1}


@each_variant
def test_openspiel_accepts_it(variant):
    game = pyspiel.load_game(f"qiju_{variant.name.replace('-', '_')}", short(variant.name))
    pyspiel.random_sim_test(game, num_sims=1, serialize=variant.seats == 2, verbose=False)
    assert pickle.loads(pickle.dumps(game)).get_parameters() == game.get_parameters()


def test_openspiel_flips_by_chance_and_hides_layouts():
    state = pyspiel.load_game("qiju_junqi_flip(mines=explode)").new_initial_state()
    state.apply_action(state.string_to_action("c3c3"))
    chances = {state.action_to_string(outcome): chance for outcome, chance in state.chance_outcomes()}
    assert (len(chances), chances["2L"]) == (24, pytest.approx(3 / 50))
    state.apply_action(state.string_to_action("2L"))
    assert "Mines=explode" in state.information_state_string(1) and "2L" in str(state)

    start = pyspiel.load_game("qiju_junqi_dark").new_initial_state()
    first, second = (start.child(action) for action in start.legal_actions()[:2])
    alike = [first.information_state_string(it) == second.information_state_string(it) for it in (0, 1)]
    assert alike == [False, True]


@pytest.mark.parametrize("variant", ["junqi-dark", "junqi-flip", "junqi4-team", "junqi4-dark"])
def test_two_games_that_look_alike_to_a_seat_give_the_same_bytes(variant):
    """The second game has two of p2's pieces exchanged, and both go on for as long as the verdicts agree."""
    first, twins = qiju.Game(variant, seed=5), [qiju.Environment(variant), qiju.Environment(variant)]
    one, other = ("2c", "2p") if variant == "junqi-flip" else ("2C", "2P")
    second = qiju.Game(
        variant, fen=first.fen().replace(one, "#", 1).replace(other, one, 1).replace("#", other)
    )
    assert first.fen() != second.fen()
    for environment, game in zip(twins, (first, second), strict=True):
        environment.reset(seed=5)
        environment.set_game(game)

    compared = 0
    while (
        twins[0].turn
        and compared < 150
        and str(twins[0].game().record("p1")) == str(twins[1].game().record("p1"))
    ):
        assert twins[0].observe("p1").tobytes() == twins[1].observe("p1").tobytes()
        assert twins[0].turn != "p1" or twins[0].legal_actions() == twins[1].legal_actions()
        compared += 1
        action = twins[0].random_action()
        for environment in twins:
            environment.step(action)
    assert compared >= 10


def test_an_environment_is_pickled_while_layouts_are_chosen():
    environment = qiju.Environment("junqi-open", layouts="chosen")
    for letter in "MGD":
        environment.step(environment.action_of(letter))
    twin = pickle.loads(pickle.dumps(environment))
    assert twin.game() is None and np.array_equal(twin.observe(), environment.observe())
    assert twin.observe()[twin.planes.index("D+0"), twin.points("p1").index("c6")] == 1


def trajectory(env, steps):
    seen, _ = env.reset(seed=3)
    arrays = [seen["observation"]]
    for _ in range(steps):
        seen, *results, info = env.step(env.random_actions())
        arrays += [seen["observation"], seen["action_mask"], *results, info["seat"], info["rewards"]]
    return b"".join(array.tobytes() for array in arrays)


@each_variant
def test_a_vector_shows_what_single_games_do_and_replaces_those_that_end(variant):
    env, ends = qiju.VectorEnv(variant.name, 3, seed=1, **short(variant.name)), 0
    while ends < 2:
        actions, before = env.random_actions(), env.game(1)
        seen, rewards, ended, truncated, info = env.step(actions)
        single, actor = env.single, env.single.seats.index(before.turn)
        single.set_game(before)
        single.step(actions[1])
        assert (ended[1], truncated[1]) == (single.turn is None, False)
        assert (list(info["rewards"][1]), rewards[1]) == (single.rewards(), single.rewards()[actor])
        if ended[1]:
            ends += 1
            single.set_game(env.game(1))
            assert env.game(1).plies == 0
        assert single.seats[info["seat"][1]] == single.turn
        assert np.array_equal(seen["observation"][1], single.observe())
        assert np.array_equal(seen["action_mask"][1], single.action_mask())


def test_a_seed_repeats_on_any_number_of_threads_and_after_a_fork():
    one, two = (
        qiju.VectorEnv("junqi-flip", 5, threads=it, opponent="greedy", quiet_limit=3) for it in (1, 2)
    )
    expected = trajectory(one, 20)
    assert trajectory(two, 20) == expected and len({two.game(index).fen() for index in range(5)}) == 5
    child = multiprocessing.get_context("fork").Process(
        target=lambda: trajectory(two, 20) == expected or 1 / 0
    )
    child.start()
    child.join()
    assert child.exitcode == 0


def test_qiju_is_the_opponent_in_either_seat():
    env = qiju.VectorEnv("cc2", 2, opponent=0, move_limit=3, seed=1)
    seats = [list(env.reset()[1]["seat"])] + [
        list(env.step(env.random_actions())[4]["seat"]) for _ in range(3)
    ]
    assert seats[0] == seats[1] == seats[2] == seats[3][::-1] and sorted(seats[0]) == [0, 1]

    env = qiju.VectorEnv("junqi-open", 2, opponent="greedy", seat="p2", layouts="chosen", seed=1)
    results = np.zeros(2)
    while not results.any():
        _, results, _, _, info = env.step(env.random_actions())
        assert list(info["seat"]) == [1, 1]
    assert results.min() == -1


def test_a_bad_action_steps_no_game():
    env = qiju.VectorEnv("cc2", 2)
    good = env.random_actions()
    for bad in (0, -1, 2**16 + good[1], 2**62):
        with pytest.raises(qiju.IllegalMoveError) as raised:
            env.step([good[0], bad])
        assert "game 1" in raised.value.__notes__[0]
    for misshapen in (good[:1], good.astype(float), None):
        with pytest.raises(ValueError, match="2 integers"):
            env.step(misshapen)
    assert env.game(0).plies == 0
    assert list(env.step(np.repeat(good, 2).astype(">i2")[::2])[4]["seat"]) == [1, 1]


@pytest.mark.parametrize(
    "make",
    [
        lambda: qiju.VectorEnv("cc2", 0),
        lambda: qiju.VectorEnv("cc2", 1, seat="p1"),
        lambda: qiju.VectorEnv("cc2", 1, opponent=21),
        lambda: qiju.VectorEnv("cc2", 1, layouts="chosen"),
        lambda: qiju.VectorEnv("junqi-flip", 1, layouts="mine"),
        lambda: qiju.pettingzoo.env("cc1"),
    ],
)
def test_bad_settings_raise(make):
    with pytest.raises(qiju.QijuError):
        make()
