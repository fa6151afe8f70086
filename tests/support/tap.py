"""For the tests that drive whole programs: runs a script's test_ functions and reports each as a line of TAP."""
import os
import subprocess
import sys
import traceback
from pathlib import Path

SOURCE = Path(os.environ["LARCH_SOURCE_DIR"])
BUILD = Path(os.environ["LARCH_BUILD_DIR"])


def run(*command, status=0, **options):
    """Runs a program, which must end with that exit status."""
    done = subprocess.run([str(word) for word in command], capture_output=True, encoding="utf-8", **options)
    assert done.returncode == status, f"{done.args} exited with {done.returncode}:\n{done.stdout}{done.stderr}"
    # A sanitizer exits with 1, as bad input does.
    assert "Sanitizer" not in done.stderr and "runtime error" not in done.stderr, done.stderr
    return done


def main(names):
    tests = [test for name, test in names.items() if name.startswith("test_")]
    print(f"1..{len(tests)}")
    failed = not tests
    for number, test in enumerate(tests, 1):
        try:
            test()
            print(f"ok {number} - {test.__name__}")
        except Exception:
            traceback.print_exc()
            print(f"not ok {number} - {test.__name__}")
            failed = True
    sys.exit(failed)
