"""What the benchmarks share: measuring a process, and judging a ratio against its limit."""

import os
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

AUGMENT = str(Path(sys.executable).with_name("augment"))


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float
    """The peak resident memory of the largest process."""


def measure(command: Sequence[str | Path], *, env: Mapping[str, str] | None = None) -> Cost:
    """Run a command to its end, with its results thrown away."""
    start = time.perf_counter()
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, env={**os.environ, **(env or {})}
    ) as run:
        _, status, usage = os.wait4(run.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    per_megabyte = 2**20 if sys.platform == "darwin" else 2**10
    seconds = time.perf_counter() - start
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / per_megabyte)


def report(name: str, value: float, *, at_most: float | None = None, at_least: float = 0) -> bool:
    """Print a figure beside its limit, and say whether it holds."""
    holds = value >= at_least and (at_most is None or value <= at_most)
    limit = f"at least {at_least:g}" if at_most is None else f"at most {at_most:g}"
    print(f"{'ok   ' if holds else 'SHORT'} {name}: {value:.2f} ({limit})", flush=True)
    return holds
