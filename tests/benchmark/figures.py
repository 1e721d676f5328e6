"""The speed of drawing a report's figures, beside a pandas and matplotlib script."""

from bench import BenchmarkContext
from goals import FRAME_MS, Rows, format_limit_row, format_speedup_row
from measure import measure_interleaved

# For each subdirectory of the experiments: the description and the options of its figure.
FIGURES = {
    "sweep": (
        "A sweep to a PDF of lines",
        ("--formula", "throughput = 2 * n * n * n / duration / 1e9 [GFLOP/s]", "--metric", "throughput"),
    ),
    "simulator": (
        "Simulator logs to a PDF of normalized bars",
        ("--metric", "gpu_ipc", "--baseline", "config=base", "--summary", "geomean"),
    ),
}


def measure_plot(context: BenchmarkContext) -> Rows:
    for name, (operation, options) in FIGURES.items():
        path = context.experiments / name
        our_time, peer_time = measure_interleaved(
            context.repeats,
            lambda: context.run_cli(
                "chart", "plot", path, *options, "--size", "column", "-o", context.get_output_path("figure.pdf")
            ).milliseconds,
            lambda: context.run_peer_script(name, path, context.get_output_path("figure.pdf")).milliseconds,
        )
        yield format_speedup_row(operation, our_time, "pandas and matplotlib", peer_time, 25)


def measure_preview(context: BenchmarkContext) -> Rows:
    measurement = context.run_program("window", "control", context.experiments / "simulator")
    yield format_limit_row("A control to the painted preview", measurement.get_max_median("control"), FRAME_MS)


GROUPS = [measure_plot, measure_preview]
