import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def checkout():
    return Path(os.environ["QIJU_CHECKOUT"])


@pytest.fixture(scope="session")
def program():
    """Runs the qiju program, and returns what it prints."""

    def run(*arguments, commands=""):
        command = [os.environ["QIJU"], *map(str, arguments)]
        return subprocess.run(
            command, input=commands, stdout=subprocess.PIPE, encoding="utf-8", check=True
        ).stdout

    return run
