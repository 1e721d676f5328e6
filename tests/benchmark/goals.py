"""The speeds that Warpglass sets itself, beside the fastest other tools."""

from typing import Callable, Iterator

from bench import CSV_LAYOUTS, BenchmarkContext
from inputs import MILLION
from measure import Argument, Measurement, measure_interleaved, run_command

HEADER = ("Work", "Warpglass", "Beside", "Its figure", "Ratio", "Goal", "Met")
FRAME_MS = 16
STALL_MS = 50
Rows = Iterator[tuple[str, ...]]


def format_quantity(value: float, unit: str = "ms") -> str:
    return f"{value:,.{1 if value < 100 else 0}f} {unit}"


def format_verdict(is_met: bool) -> str:
    return "yes" if is_met else "**no**"


def format_speedup_row(operation: str, our_value: float, peer: str, peer_value: float, goal: float) -> tuple[str, ...]:
    return (
        operation,
        format_quantity(our_value),
        peer,
        format_quantity(peer_value),
        f"{peer_value / our_value:.2f}x faster",
        f"{goal}x faster",
        format_verdict(peer_value / our_value >= goal),
    )


def format_ratio_row(
    operation: str, our_value: float, peer: str, peer_value: float, goal: float, unit: str = "ms"
) -> tuple[str, ...]:
    return (
        operation,
        format_quantity(our_value, unit),
        peer,
        format_quantity(peer_value, unit),
        f"{our_value / peer_value:.2f}x",
        f"at most {goal}x",
        format_verdict(our_value / peer_value <= goal),
    )


def format_limit_row(operation: str, our_value: float, goal: float, unit: str = "ms") -> tuple[str, ...]:
    verdict = format_verdict(our_value <= goal)
    return operation, format_quantity(our_value, unit), "", "", "", f"{goal:g} {unit}", verdict


def measure_read(context: BenchmarkContext) -> Rows:
    for kind, (skip, has_header) in CSV_LAYOUTS.items():
        path = context.inputs.get_file(kind)
        our_value, peer_value = measure_interleaved(
            context.repeats,
            lambda: context.run_cli("table", path).milliseconds,
            lambda: context.run_peer_script("read", path, str(skip), str(has_header)).get_max_median("read"),
        )
        yield format_speedup_row(f"`table`, 1M rows of {kind}", our_value, "polars `read_csv`", peer_value, 2)


def measure_save(context: BenchmarkContext) -> Rows:
    for kind in CSV_LAYOUTS:
        path = context.inputs.get_file(kind)
        our_value, peer_value = measure_interleaved(
            context.repeats,
            lambda: context.run_cli("import", path, "-o", context.get_output_path("saved.warpglass")).milliseconds,
            lambda: context.run_duckdb(kind, context.get_output_path("saved.duckdb")).milliseconds,
        )
        yield format_speedup_row(f"`import`, 1M rows of {kind}", our_value, "DuckDB, into a file", peer_value, 3)


def measure_reopen(context: BenchmarkContext) -> Rows:
    for kind in CSV_LAYOUTS:
        path, study = context.inputs.get_file(kind), context.get_output_path("saved.warpglass")
        context.run_cli("import", path, "-o", study)
        our_value, peer_value = measure_interleaved(
            context.repeats,
            lambda: context.run_cli("table", study).milliseconds,
            lambda: context.run_cli("table", path).milliseconds,
        )
        yield format_ratio_row(f"Reopening a study, 1M rows of {kind}", our_value, "its CSV", peer_value, 1)


def measure_speedups(context: BenchmarkContext) -> Rows:
    lines = context.inputs.get_file("line-stats")
    commands: dict[str, list[Argument]] = {
        "`table`, 1M rows of Nsight Compute text": ["table", context.inputs.get_file("ncu-text")],
        "`findings`, 1M lines": ["findings", lines],
        "`report`, 1M lines": ["report", lines, "-o", context.get_output_path("report.pdf")],
        "Comparing two heatmaps of 1M lines": [
            *("chart", "heatmap", context.inputs.get_two_runs("line-stats"), "--baseline", "before"),
            *("-o", context.get_output_path("heatmap.png")),
        ],
    }
    for operation, arguments in commands.items():
        our_value, previous_value = measure_interleaved(
            context.repeats,
            lambda: context.run_cli(*arguments).milliseconds,
            lambda: run_command(context.previous_cli, *arguments).milliseconds,
        )
        yield format_speedup_row(operation, our_value, "Warpglass 0.2.0", previous_value, 3)


def build_duckdb_clicks() -> str:
    """A click on an opcode's pie: outcomes by line, by kernel and by bit. now() is when a statement began."""

    def build_click(opcode: str) -> str:
        counts = "".join(
            f"SELECT {by}, column15, count(*) FROM runs WHERE column08 = '{opcode}' GROUP BY ALL;"
            for by in ("column07", "column02", "column05")
        )
        return (
            f"SET VARIABLE began = epoch_us(now()); {counts}"
            "SELECT 'queries:pies ' || (epoch_us(now()) - getvariable('began')) / 1000;"
        )

    return "".join(map(build_click, ("ld", "add", "fma", "setp", "mul", "cvta", "mov", "shl", "mad")))


def measure_query(context: BenchmarkContext) -> Rows:
    path = context.inputs.get_file("campaign")
    our_value, peer_value = measure_interleaved(
        context.repeats,
        lambda: context.run_program("charts", path).get_medians("queries")["pies"],
        lambda: context.run_duckdb("campaign", extra_sql=build_duckdb_clicks()).get_max_median("queries"),
    )
    yield format_speedup_row(
        "A click on a pie at 1M rows, all views' queries", our_value, "DuckDB, in memory", peer_value, 5
    )


def measure_click(context: BenchmarkContext) -> Rows:
    for kind, millions, goal in ("campaign", 1, 8), ("campaign-wide", 1, FRAME_MS), ("campaign", 10, FRAME_MS):
        measurement = context.run_program("window", "click", context.inputs.get_file(kind, millions * MILLION))
        yield format_limit_row(
            f"Click to painted frame, {millions}M rows of {kind}", measurement.get_max_median("click"), goal
        )


def measure_pies(context: BenchmarkContext) -> Rows:
    path = context.core / "campaign-2mm.txt"
    our_value, peer_value = measure_interleaved(
        context.repeats,
        lambda: context.run_cli("chart", "pies", path, "-o", context.get_output_path("pies.png")).milliseconds,
        lambda: context.run_peer_script("pies", path, context.get_output_path("pies.png")).milliseconds,
    )
    yield format_speedup_row(f"{path.name} to a PNG of pies", our_value, "pandas and matplotlib", peer_value, 10)


def get_startup_time(measurement: Measurement) -> float:
    return measurement.get_max_median("shown") - measurement.start_time


def measure_start(context: BenchmarkContext) -> Rows:
    our_value, peer_value = measure_interleaved(
        2 * context.repeats - 1,
        lambda: get_startup_time(context.run_program("window", "start")),
        lambda: get_startup_time(context.run_program("empty-window")),
    )
    yield format_ratio_row(
        "Start to the sample's first frame", our_value, "an empty libadwaita window", peer_value, 1.4
    )


def measure_scroll(context: BenchmarkContext) -> Rows:
    for operation, *arguments in (
        ("scrolling 200,000 lines", context.inputs.get_listing(200_000), "explore", "code"),
        ("scrolling the bars of 10,000 kernels", context.inputs.get_file("many-kernels", 10_000), "explore", "bars"),
        ("zooming a timeline of 1M launches", context.inputs.get_file("cuda-log"), "time", "timeline"),
    ):
        measurement = context.run_program("window", "scroll", *arguments)
        yield format_limit_row(f"A frame of {operation}", measurement.get_max_median("frame"), FRAME_MS)


def measure_memory(context: BenchmarkContext) -> Rows:
    our_value, peer_value = measure_interleaved(
        context.repeats,
        lambda: context.run_cli("table", context.inputs.get_file("campaign")).mebibytes,
        lambda: context.run_duckdb("campaign").mebibytes,
    )
    yield format_ratio_row("Peak memory of `table`, 1M rows", our_value, "DuckDB, in memory", peer_value, 0.5, "MiB")


def measure_scale(context: BenchmarkContext) -> Rows:
    large, small = context.inputs.get_file("campaign", 10 * MILLION), context.inputs.get_file("campaign")
    times = measure_interleaved(
        context.repeats,
        lambda: context.run_cli("table", large).milliseconds,
        lambda: context.run_cli("table", small).milliseconds,
    )
    yield format_ratio_row("Time of `table`, 10M rows", times[0], "1M rows", times[1], 11)
    yield format_ratio_row(
        "Peak memory of `table`, 10M rows",
        context.run_cli("table", large).mebibytes,
        "1M rows",
        context.run_cli("table", small).mebibytes,
        11,
        "MiB",
    )


GROUPS: list[Callable[[BenchmarkContext], Rows]] = [
    measure_read,
    measure_save,
    measure_reopen,
    measure_speedups,
    measure_query,
    measure_click,
    measure_pies,
    measure_start,
    measure_scroll,
    measure_memory,
    measure_scale,
]
