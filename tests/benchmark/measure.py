"""Runs programs, and measures their time, their memory and the samples that they print."""
import os
import subprocess
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Callable

Argument = str | Path


@dataclass
class Measurement:
    start_time: float  # in milliseconds, on the monotonic clock
    milliseconds: float
    mebibytes: float
    output: str

    def get_medians(self, name: str) -> dict[str, float]:
        """The median of the lines "NAME:SUBJECT MILLISECONDS", for each subject."""
        values_by_subject: dict[str, list[float]] = defaultdict(list)
        for line in self.output.splitlines():
            if line.startswith(name + ":"):
                subject, value = line.removeprefix(name + ":").split()
                values_by_subject[subject].append(float(value))
        return {subject: median(values) for subject, values in values_by_subject.items()}

    def get_max_median(self, name: str) -> float:
        return max(self.get_medians(name).values())


def run_command(*command: Argument) -> Measurement:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start_time = time.monotonic() * 1e3
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        milliseconds = time.monotonic() * 1e3 - start_time
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode != 0:
            raise SystemExit(f"Command failed: {' '.join(map(str, command))}\n{errors.read()}")
        return Measurement(start_time, milliseconds, usage.ru_maxrss / 1024, output.read())


def measure_interleaved(repeats: int, *measures: Callable[[], float]) -> list[float]:
    """Returns the median of each measure. Runs are interleaved, so that load spikes affect all of them."""
    rounds = [[measure() for measure in measures] for _ in range(repeats)]
    return [median(values) for values in zip(*rounds)]
