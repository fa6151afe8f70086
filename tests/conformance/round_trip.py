#!/usr/bin/env python3
"""Convert recorded cases to each format and replay them, as written and as the target editor would save them again."""
import argparse
import random
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType

import editors

replay = ModuleType("replay")
SourceFileLoader("replay", str(Path(__file__).with_name("replay"))).exec_module(replay)

# The main file of each format, and what its editor makes of the files on saving.
FORMATS = {
    "groot": ("tree.xml", editors.save_in_groot),
    "behavior3": ("tree.json", editors.save_in_behavior3),
    "b3-workspace": ("tree.json", editors.save_in_workspace),
    "larch": ("tree.json", dict),
}


def first_fault(larch: str, case: dict, target: str) -> str | None:
    main, save = FORMATS[target]
    with tempfile.TemporaryDirectory() as source, tempfile.TemporaryDirectory() as output:
        replay.write_case(case, {}, Path(source))
        command = [larch, "convert", case["main"], "--to", target, "-o", Path(output, main)]
        run = subprocess.run(command, cwd=source, capture_output=True, text=True, timeout=10)
        if run.returncode != 0:
            return f"convert: exit {run.returncode}: {run.stderr.strip()[:300]}"
        written = {str(path.relative_to(output)): path.read_text(encoding="utf-8")
                   for path in Path(output).rglob("*") if path.is_file()}
    if why := replay.first_difference(larch, {**case, "files": written, "main": main}):
        return f"as written: {why}"
    saved = save(written)
    if saved != written and (why := replay.first_difference(larch, {**case, "files": saved, "main": main})):
        return f"as saved again: {why}"
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, metavar="N", help="take N cases of each file, always the same ones")
    parser.add_argument("--to", choices=FORMATS, action="append", help="only this format")
    parser.add_argument("larch")
    parser.add_argument("files", nargs="*", default=sorted(Path(__file__).parent.glob("*.jsonl.gz")))
    args = parser.parse_intermixed_args()

    jobs = []
    for path in args.files:
        cases = replay.read_cases([path])
        if args.sample is not None:
            cases = random.Random(1).sample(cases, min(args.sample, len(cases)))
        family = Path(path).name.split(".")[0]
        jobs += [(family, case, target) for target in args.to or FORMATS for case in cases]
    larch = str(Path(args.larch).resolve())
    with ProcessPoolExecutor() as pool:
        faults = list(pool.map(first_fault, [larch] * len(jobs), [job[1] for job in jobs], [job[2] for job in jobs],
                               chunksize=8))

    tried, failed = Counter(), Counter()
    for (family, case, target), fault in zip(jobs, faults):
        tried[family, target] += 1
        failed[family, target] += bool(fault)
        if fault and failed[family, target] <= 3:
            print(f"{case['name']} to {target}: {fault}")
    for (family, target), count in tried.items():
        print(f"{family} to {target}: {count - failed[family, target]} of {count}")
    print(f"{tried.total() - failed.total()} passed, {failed.total()} failed")
    return 1 if failed.total() or not jobs else 0


if __name__ == "__main__":
    sys.exit(main())
