"""The benchmarks do the same work as their yardstick, and the report judges fairly. Nothing here is timed."""
import json
import shutil
import tempfile
from pathlib import Path

from tap import BUILD, main, run

BENCH = BUILD / "bench"


def test_each_mode_has_the_checksum_of_by_hand():
    # One unit, each side of a full block, and several blocks; senses that never, sometimes and always change.
    for size in (1, 200, 25), (63, 40, 0), (64, 40, 100), (65, 40, 25), (1000, 30, 25):
        expected = json.loads(run(BENCH / "by_hand", *size).stdout)["checksum"]
        for mode in "ordered", "isolated", "batch":
            assert json.loads(run(BENCH / "monster", *size, mode).stdout)["checksum"] == expected, (size, mode)


def test_each_workload_has_the_checksum_of_its_yardstick():
    names = run(BENCH / "workload", status=2).stderr.partition("Names:")[2].split()
    assert names
    for name in names:
        # With 1,301 units, every brain of `many` has some, and the frames of `sparse` have more than a block.
        for size in (1, 300), (63, 80), (65, 80), (1301, 60):
            checksums = {mode: json.loads(run(BENCH / "workload", name, mode, *size).stdout)["checksum"]
                         for mode in ("by_hand", "ordered", "isolated", "batch")}
            assert len(set(checksums.values())) == 1, (name, size, checksums)


def report_with_monster(script, status):
    """Runs the report beside stand-ins: a by_hand that takes 10 ns, and that shell script as monster."""
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        for name, text in ("by_hand", """echo '{"ns_per_tick":10,"checksum":7}'"""), ("monster", script):
            Path(folder, name).write_text(f"#!/bin/sh\n{text}\n")
            Path(folder, name).chmod(0o755)
        return run(shutil.copy(BENCH / "report", folder), "monster", status=status)


def test_the_best_run_is_held_against_the_targets():
    fast_once = """
        echo >>"$0.$1.$4"
        if [ $(wc -l <"$0.$1.$4") = 3 ]; then ns=9; else ns=50; fi
        echo '{"ns_per_tick":'$ns',"checksum":7,"bytes_per_unit":60}'"""
    rows = [" ".join(line.split()) for line in report_with_monster(fast_once, 0).stdout.splitlines()]
    assert "isolated 9.00 0.900 1.00 met 60.0 64 met" in rows, rows
    assert "batch 9.00 0.900 0.60 missed 60.0 64 met" in rows, rows
    assert "batch 9.00 0.900 - - 60.0 - -" in rows, rows


def test_a_run_that_proves_nothing_fails_the_report():
    for script, complaint in [
        ("""echo '{"ns_per_tick":1,"checksum":8}'""", "checksum"),
        ("""echo '{"ns_per_tick":1}'""", "checksum"),
        ("""echo '{"checksum":7}'""", "printed no ns_per_tick"),
        ("exit 1", "failed"),
    ]:
        assert complaint in report_with_monster(script, 1).stderr, script


def test_an_unknown_section_is_wrong_usage():
    assert "Sections: monster" in run(BENCH / "report", "unknown", status=2).stderr


main(globals())
