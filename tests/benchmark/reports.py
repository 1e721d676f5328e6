"""The speed of reading profiler reports, traces and databases, beside the vendors' tools and Python."""

from functools import partial
from pathlib import Path

from bench import BenchmarkContext
from goals import FRAME_MS, STALL_MS, Rows, format_limit_row, format_ratio_row, format_speedup_row
from measure import Argument, Measurement, measure_interleaved, run_command


def run_table(context: BenchmarkContext, path: Path, dimensions: str = "template") -> Measurement:
    return context.run_cli("table", path, "--by", dimensions, "--metric", "duration")


def compare_with_command(context: BenchmarkContext, path: Path, dimensions: str, *command: Argument) -> list[float]:
    """Returns the median milliseconds of `table` on `path`, and those of `command`."""
    return measure_interleaved(
        context.repeats,
        lambda: run_table(context, path, dimensions).milliseconds,
        lambda: run_command(*command).milliseconds,
    )


def measure_ncu(context: BenchmarkContext) -> Rows:
    path = context.inputs.get_file("ncu", 34)
    command: list[Argument] = [context.ncu, "-i", path, "--page", "raw", "--csv", "--metrics", "gpu__time_duration.sum"]
    our_time, peer_time = compare_with_command(context, path, "template", *command)
    yield format_speedup_row("`table` of a report of 102 launches", our_time, "`ncu -i`", peer_time, 10)


def measure_trace(context: BenchmarkContext) -> Rows:
    path = context.inputs.get_file("trace", 15)
    operation, peer = "`table` of a trace of 65,250 kernels", "Python with orjson"
    run_ours, run_peer = partial(run_table, context, path), partial(context.run_peer_script, "trace", path)
    our_time, peer_time = measure_interleaved(
        context.repeats, lambda: run_ours().milliseconds, lambda: run_peer().milliseconds
    )
    yield format_speedup_row(operation, our_time, peer, peer_time, 5)
    yield format_ratio_row("Its peak memory", run_ours().mebibytes, peer, run_peer().mebibytes, 0.2, "MiB")


def measure_nsys(context: BenchmarkContext) -> Rows:
    path = context.inputs.get_file("nsys", 100)
    for operation, dimensions, report, goal in (
        ("`table` of a database of 368,900 kernels", "template", "cuda_gpu_kern_sum", 2),
        ("The same by range", "range,template", "cuda_gpu_kern_sum:nvtx-name", 5),
    ):
        our_time, peer_time = compare_with_command(
            context, path, dimensions, context.nsys, "stats", "--report", report, path
        )
        yield format_speedup_row(operation, our_time, "`nsys stats`", peer_time, goal)


def measure_large_trace(context: BenchmarkContext) -> Rows:
    path = context.inputs.get_file("trace", 150)
    stalls = context.run_program("window", "stalls", path)
    zoom = context.run_program("window", "scroll", path, "time", "timeline")
    yield format_limit_row("A 2 GB trace in the window: longest stall", stalls.get_max_median("stall"), STALL_MS)
    yield format_limit_row("Its peak memory", zoom.mebibytes, 1e9 // 2**20, "MiB")
    yield format_limit_row("A frame of zooming it", zoom.get_max_median("frame"), FRAME_MS)


GROUPS = [measure_ncu, measure_trace, measure_nsys, measure_large_trace]
