"""The programs, peers and inputs that all benchmarks share."""
from dataclasses import dataclass
from pathlib import Path

from inputs import Inputs
from measure import Argument, Measurement, run_command

# For each table that the peers read: the number of lines to skip, and whether it has a header.
CSV_LAYOUTS = {
    "campaign": (0, False),
    "campaign-wide": (0, False),
    "cuda-log": (3, True),
    "nvprof": (4, True),
    "user-table": (0, True),
}


@dataclass
class BenchmarkContext:
    build: Path
    peers: Path
    core: Path
    experiments: Path
    scratch: Path
    inputs: Inputs
    repeats: int
    ncu: Path
    nsys: Path
    previous_cli: Path

    def run_cli(self, *arguments: Argument) -> Measurement:
        return run_command(self.build / "app" / "warpglass-cli", *arguments)

    def run_program(self, name: str, *arguments: Argument) -> Measurement:
        return run_command(self.build / "tests" / "benchmark" / name, *arguments)

    def run_peer_script(self, *arguments: Argument) -> Measurement:
        return run_command(self.peers / "bin" / "python", Path(__file__).with_name("peers.py"), *arguments)

    def run_duckdb(self, kind: str, database: Argument = ":memory:", extra_sql: str = "") -> Measurement:
        """Loads an input into the table "runs"."""
        skip, has_header = CSV_LAYOUTS[kind]
        path = str(self.inputs.get_file(kind)).replace("'", "''")
        load = f"CREATE TABLE runs AS FROM read_csv('{path}', skip = {skip}, header = {has_header});"
        return run_command(self.peers / "bin" / "duckdb", "-list", "-noheader", database, load + extra_sql)

    def get_output_path(self, name: str) -> Path:
        """Returns a path in the scratch directory, and deletes any file there."""
        (self.scratch / name).unlink(missing_ok=True)
        return self.scratch / name
