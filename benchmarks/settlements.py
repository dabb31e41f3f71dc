"""A 15-house village and a 100-building district, beside one house that is timed in the same run.

python benchmarks/settlements.py [--jobs 2] [--seeds 3]

Each is generated in a fresh process with its own pool, imports and the pool's start included.
Memory is the most that this process and its workers held together, sampled five times a second with `ps`.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parents[1]
SUBJECTS = "house", "village", "district"


def subject(name: str):
    import hearthwright as hw

    if name == "house":
        from hearthwright.cli.client import load_client

        return load_client(ROOT / "generate.py").design
    if name == "village":
        return hw.Village(houses=15, terrain=hw.Terrain("hills", water="river", roughness=0.8))
    return hw.District(buildings=100)


def measure(name: str, seed: int, jobs: int) -> None:
    """Runs in the child."""
    began = time.perf_counter()
    from hearthwright import generate, validate

    with ProcessPoolExecutor(jobs) if jobs > 1 and name != "house" else nullcontext() as pool:
        build = generate(subject(name), seed, executor=pool)
    made, cpu = time.perf_counter(), sum(os.times()[:4])
    ok = validate(build).ok
    print(json.dumps({"seconds": made - began, "cpu": cpu, "check": time.perf_counter() - made, "ok": ok}))


def group_megabytes(leader: int) -> float:
    rows = subprocess.run(["ps", "-A", "-o", "pgid=,rss="], capture_output=True, text=True, check=True).stdout
    return sum(int(size) for group, size in map(str.split, rows.splitlines()) if int(group) == leader) / 1024


def run(name: str, seed: int, jobs: int) -> dict:
    command = [sys.executable, __file__, "--child", name, str(seed), "--jobs", str(jobs)]
    child, peak = subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True), 0.0
    while child.poll() is None:
        peak = max(peak, group_megabytes(child.pid))
        time.sleep(0.2)
    if child.returncode or not (result := json.load(child.stdout))["ok"]:
        raise SystemExit(f"The {name} fails with seed {seed}")
    return result | {"peak": peak}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--only", choices=SUBJECTS[1:])
    parser.add_argument("--child", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.child:
        measure(options.child[0], int(options.child[1]), options.jobs)
        return
    print("subject\tmedian s\tslowest s\tCPU s\tvalidate s\tpeak MB\ttimes a house: s\tCPU\tMB")
    house = None
    for name in ("house", options.only) if options.only else SUBJECTS:
        runs = [run(name, seed, options.jobs) for seed in range(options.seeds)]
        seconds, cpu, check = (median(each[key] for each in runs) for key in ("seconds", "cpu", "check"))
        slowest, peak = (max(each[key] for each in runs) for key in ("seconds", "peak"))
        house = house or (seconds, cpu, peak)
        ratios = "\t".join(f"{ours / its:.1f}" for ours, its in zip((seconds, cpu, peak), house, strict=True))
        print(
            f"{name}\t{seconds:.1f}\t{slowest:.1f}\t{cpu:.1f}\t{check:.1f}\t{peak:.0f}\t{ratios}", flush=True
        )


if __name__ == "__main__":
    main()
