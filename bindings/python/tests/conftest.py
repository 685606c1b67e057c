import json
import os
import subprocess

import pytest


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """An empty table folder, and a working folder away from the checkout."""
    monkeypatch.setenv("PUZTAB_DIR", str(tmp_path / "tables"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "tables"


@pytest.fixture
def puzq():
    """The JSON lines of the program that $PUZQ names."""

    def ask(*words):
        command = [os.environ.get("PUZQ", "puzq"), *map(str, words), "--json"]
        return [json.loads(line) for line in subprocess.run(command, capture_output=True).stdout.splitlines()]

    return ask
