"""A build without the live debugger."""
from rig import BRAIN, GAME, started
from tap import main, run


def test_starting_says_what_is_missing():
    done = run(GAME, BRAIN, 1, 1000, 0, status=1, input="")
    assert done.stderr.startswith("cannot-debug") and "civetweb" in done.stderr, done.stderr


def test_the_other_calls_take_null():
    with started(patience_ms=0) as game:
        assert game.url == "" and game("step", 4) == 4 and game("figures", 2) and not game("browser")


main(globals())
