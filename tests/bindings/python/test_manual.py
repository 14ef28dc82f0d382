"""The examples in the docs, and those beside the package."""

import re
import shlex
import sys
from pathlib import Path

import numpy as np
import pytest

EXAMPLES = Path(__file__).parent / "examples"


@pytest.mark.parametrize("page", ["docs/python.md", "bindings/python/README.md"])
def test_the_examples_of_a_page_run(page, checkout, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(
        r"^```python\n(.*?)^```", (checkout / page).read_text("utf-8"), re.MULTILINE | re.DOTALL
    )
    assert blocks
    for block in blocks:
        exec(block, {})


def test_the_trainer_saves_a_policy_that_the_bot_plays_in_a_match(program, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    import train

    monkeypatch.setattr(train, "GAMES", 4)
    weights = train.train(most_steps=400)
    assert weights.any() and np.isfinite(weights).all()
    np.save(tmp_path / "policy.npy", weights)

    bot = shlex.join([sys.executable, str(EXAMPLES / "bot.py"), str(tmp_path / "policy.npy")])
    games = tmp_path / "games.txt"
    program("match", bot, "random", "--variant", "junqi-dark", "-n", 2, "--nodes", 1, "-o", games)
    records = games.read_text("utf-8")
    assert records.count(" moves ") == 2 and "bot.py" in records and "forfeit" not in records
