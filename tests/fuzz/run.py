#!/usr/bin/env python3
"""Runs the fuzzers one after another; `./dev fuzz` builds them and calls this."""
import argparse
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import seeds


def fuzz(build, target, seconds):
    """Prints one row of the table, and returns whether nothing was found."""
    folder = build / "fuzz"
    corpus, findings, log = folder / "corpus" / target, folder / "findings" / target, folder / f"{target}.log"
    for made in corpus, findings:
        made.mkdir(parents=True, exist_ok=True)
    regressions = seeds.ROOT / "tests/fuzz/regressions" / target
    command = [build / "tests/fuzz/fuzzer", corpus, folder / "seeds" / target, *filter(Path.exists, [regressions]),
               f"-dict={folder}/seeds/{target}.dict", f"-artifact_prefix={findings}/", f"-max_total_time={seconds}",
               f"-max_len={300 if target in ('script', 'formula') else 40000}", "-seed=1", "-timeout=60",
               *(["-close_fd_mask=3"] if target == "scenario" else []),  # it prints as `larch run` does
               "-entropic=0"]  # with so many edges, that schedule's bookkeeping takes most of the time
    environment = {"UBSAN_OPTIONS": "halt_on_error=1:print_stacktrace=1", **os.environ, "LARCH_FUZZ_TARGET": target}
    with log.open("w") as output:
        status = subprocess.run(command, env=environment, stdout=output, stderr=output, check=False).returncode
    text = log.read_text(errors="replace")
    runs, edges = ([("0", "0")] + re.findall(r"^#(\d+)\s.*cov: (\d+)", text, re.M))[-1]
    print(f"{target:<10} {int(runs):>10,} {int(edges):>7,}  {f'FAILED: see {log}' if status else 'none'}", flush=True)
    if status:
        print("\n".join(text.splitlines()[-60:]), file=sys.stderr)
    return not status


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=lambda path: Path(path).resolve())
    parser.add_argument("seconds", type=int, nargs="?", default=60, help="for each target; at least 1")
    parser.add_argument("target", choices=seeds.TARGETS, nargs="?")
    given = parser.parse_args()
    if given.seconds < 1:
        parser.error("seconds must be at least 1")
    shutil.rmtree(given.build / "fuzz/seeds", ignore_errors=True)
    seeds.write_seeds(given.build, given.build / "fuzz/seeds")
    print(f"{'target':<10} {'runs':>10} {'edges':>7}  findings", flush=True)
    targets = [given.target] if given.target else seeds.TARGETS
    sys.exit(0 if all([fuzz(given.build, target, given.seconds) for target in targets]) else 1)


if __name__ == "__main__":
    main()
