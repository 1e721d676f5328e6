"""The benchmark's input files, which are generated once and cached."""

import shutil
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Callable

from containers import CONTAINER_WRITERS
from formats import WRITERS

MILLION = 1_000_000
# The kinds that make-large-report writes. Their size is the number of copies of a real file.
REPORT_EXTENSIONS = {"ncu": "ncu-rep", "trace": "json", "nsys": "sqlite"}


def ensure_file(path: Path, write: Callable[[Path], object]) -> Path:
    """Calls `write` unless `path` exists. An interrupted call leaves no file at `path`."""
    if not path.exists():
        print(f"Generating {path}", file=sys.stderr)
        path.parent.mkdir(parents=True, exist_ok=True)
        partial_path = path.parent.with_name(path.parent.name + ".partial")
        partial_path.unlink(missing_ok=True)
        write(partial_path)
        partial_path.rename(path)
    return path


@dataclass
class Inputs:
    cache: Path
    make_large: Path
    seed: int
    make_large_report: Path

    def get_file(self, kind: str, size: int = MILLION) -> Path:
        """Each file has its own directory, because opening a file also scans its directory."""
        if kind in REPORT_EXTENSIONS:
            command = [sys.executable, str(self.make_large_report), kind, str(size)]
            return ensure_file(
                self.cache / f"report-{kind}-{size}" / f"{kind}.{REPORT_EXTENSIONS[kind]}",
                lambda path: subprocess.run([*command, path], check=True),
            )
        directory = self.cache / f"{kind}-{size}-{self.seed}"
        if kind in CONTAINER_WRITERS:
            extension, write = CONTAINER_WRITERS[kind]
            return ensure_file(directory / f"{kind}.{extension}", lambda path: write(path, Random(self.seed), size))
        return self._ensure_text(directory / f"{kind}.txt", kind, size)

    def get_two_runs(self, kind: str, size: int = MILLION) -> Path:
        """Returns a directory with the runs "before" and "after"."""
        directory = self.cache / f"two-runs-{kind}-{size}-{self.seed}"
        self._ensure_text(directory / "before.txt", kind, size)
        replace(self, seed=self.seed + 1)._ensure_text(directory / "after.txt", kind, size)
        return directory

    def get_listing(self, lines: int) -> Path:
        """Returns a directory with a PTX file and its line statistics."""
        directory = self.cache / f"listing-{lines}-{self.seed}"
        self._ensure_text(directory / "long.ptx", "ptx", lines)
        self._ensure_text(directory / "gpgpu_inst_stats.txt", "ptx-statistics", lines)
        return directory

    def get_directory(self, count: int) -> Path:
        """Returns a directory of `count` small profiles, like the output of a parameter sweep."""
        directory = self.cache / f"sweep-{count}-{self.seed}"
        directory.mkdir(parents=True, exist_ok=True)
        for number in range(len(list(directory.iterdir())), count):
            shutil.copyfile(self.get_file("cuda-log", 200), directory / f"size-{number}.csv")
        return directory

    def _ensure_text(self, target: Path, kind: str, rows: int) -> Path:
        def write(path: Path) -> None:
            with path.open("w") as output:
                if kind in WRITERS:
                    output.writelines(line + "\n" for line in WRITERS[kind](Random(self.seed), rows))
                else:
                    command = [sys.executable, str(self.make_large), kind, str(rows), str(self.seed)]
                    subprocess.run(command, stdout=output, check=True)

        return ensure_file(target, write)
