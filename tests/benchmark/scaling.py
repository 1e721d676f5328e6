"""Every reader, chart and page at a usual size and at ten times that."""

from functools import partial
from pathlib import Path
from typing import Callable

from bench import BenchmarkContext
from goals import FRAME_MS, Rows, format_quantity, format_verdict
from measure import Argument, measure_interleaved

HEADER = ("Work", "Input", "Usual size", "Ten times that", "Growth", "Goal", "Met")
MAX_GROWTH = 12

# The usual size of each kind: in copies of a real file for "ncu", "trace" and "nsys", and otherwise in rows.
USUAL_SIZES = {
    "ncu": 3,
    "trace": 2,
    "nsys": 10,
    "rocpd": 20_000,
    "key-averages": 1_000,
    "user-table": 100_000,
    "xlsx": 10_000,
    "json-lines": 10_000,
    "json-array": 10_000,
    "markdown": 1_000,
    "aligned-text": 10_000,
    "google-benchmark": 1_000,
    **dict.fromkeys(("campaign", "campaign-wide", "campaign-csv", "nvbitfi"), 100_000),
    **dict.fromkeys(("cuda-log", "nvprof", "nvprof-text", "ncu-csv", "ncu-text", "nsys-csv", "rocprof"), 100_000),
    **dict.fromkeys(("line-stats", "simulator-log", "visualizer-log", "ptx"), 100_000),
}
# Between them, these inputs have every chart and every page.
CHARTED_KINDS = ("ncu", "trace", "nsys", "user-table", "campaign-wide", "visualizer-log")


def get_sizes(context: BenchmarkContext, kind: str) -> list[Path]:
    return [context.inputs.get_file(kind, USUAL_SIZES[kind] * factor) for factor in (1, 10)]


def list_charted_inputs(context: BenchmarkContext) -> dict[str, list[Path]]:
    inputs = {kind: get_sizes(context, kind) for kind in CHARTED_KINDS}
    inputs["two runs of nvprof"] = [context.inputs.get_two_runs("nvprof", rows) for rows in (10_000, 100_000)]
    inputs["a sweep of profiles"] = [context.inputs.get_directory(count) for count in (100, 1000)]
    return inputs


def format_row(operation: str, subject: str, times: list[float], limit: float | None = None) -> tuple[str, ...]:
    """The goal is `limit` milliseconds, or linear growth if that is None."""
    growth = times[1] / times[0]
    return (
        operation,
        subject,
        *map(format_quantity, times),
        f"{growth:.1f}x",
        f"at most {MAX_GROWTH}x" if limit is None else f"{limit} ms",
        format_verdict(growth <= MAX_GROWTH if limit is None else max(times) <= limit),
    )


def time_command(context: BenchmarkContext, paths: list[Path], *arguments: Argument) -> list[float]:
    def run(path: Path) -> float:
        return context.run_cli(*arguments, path).milliseconds

    return measure_interleaved(context.repeats, *(partial(run, path) for path in paths))


def measure_readers(context: BenchmarkContext) -> Rows:
    for kind in USUAL_SIZES:
        yield format_row("`table`", kind, time_command(context, get_sizes(context, kind), "table"))


def measure_commands(context: BenchmarkContext) -> Rows:
    for subject, paths in list_charted_inputs(context).items():
        studies = [context.get_output_path(f"{name}.warpglass") for name in ("usual", "large")]
        for path, study in zip(paths, studies):
            context.run_cli("import", path, "-o", study)
        commands: list[tuple[str, list[Path], list[Argument]]] = [
            ("`findings`", paths, ["findings"]),
            ("`report`", paths, ["report", "-o", context.get_output_path("report.pdf")]),
            ("`import`", paths, ["import", "-o", context.get_output_path("saved.warpglass")]),
            ("`table` of the study", studies, ["table"]),
            ("`sql` of the study", studies, ["sql", "--query", "SELECT * FROM parts"]),
        ]
        for operation, inputs, arguments in commands:
            yield format_row(operation, subject, time_command(context, inputs, *arguments))


def measure_charts(context: BenchmarkContext) -> Rows:
    for subject, paths in list_charted_inputs(context).items():
        for name in context.run_program("charts", "--list", paths[0]).output.split():
            times = time_command(context, paths, "chart", name, "-o", context.get_output_path("chart.png"))
            yield format_row(f"`chart {name}`", subject, times)


def measure_pages(context: BenchmarkContext) -> Rows:
    for subject, paths in list_charted_inputs(context).items():
        measurements = [context.run_program("window", "pages", path) for path in paths]
        for sample, operation, limit in (
            ("page", "Showing the page", None),
            ("response", "The first frame after a click in", FRAME_MS),
            ("click", "A click in", FRAME_MS),
            ("frame", "Scrolling or zooming", FRAME_MS),
        ):
            usual, large = (measurement.get_medians(sample) for measurement in measurements)
            for name in sorted(usual.keys() & large.keys()):
                yield format_row(f"{operation} `{name}`", subject, [usual[name], large[name]], limit)


GROUPS: list[Callable[[BenchmarkContext], Rows]] = [measure_readers, measure_commands, measure_charts, measure_pages]
