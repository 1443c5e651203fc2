import pytest

from tests.tools.monkey import Monkey


@pytest.mark.parametrize("seed", range(2))
def test_random_play_breaks_nothing(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "USERPROFILE"):  # the second on Windows
        monkeypatch.setenv(variable, str(tmp_path))
    monkey = Monkey(seed, tmp_path)
    try:
        monkey.run(1000)
    finally:
        monkey.player.quit()
    assert len(monkey.screens) >= 5
    assert monkey.saved
