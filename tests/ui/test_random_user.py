import pytest

from tests.ui.random_user import RandomUser


@pytest.mark.parametrize("seed", [1, 2])
def test_a_random_user_breaks_nothing(user, seed, tmp_path):
    """pytest-qt fails the test on any exception in a slot, and `check` compares the picture with a fresh solve."""
    random_user = RandomUser(user, seed, tmp_path)
    for _ in range(500):
        random_user.act()
    random_user.check()
    assert len(random_user.tally["action"]) >= 15
    assert random_user.tally["compared"]
