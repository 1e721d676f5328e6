"""The latency of the charts on real files, and the stalls of the window on large inputs."""

from statistics import median

from bench import BenchmarkContext
from goals import FRAME_MS, STALL_MS, Rows, format_quantity, format_verdict

CORE_HEADER = ("File", "Open and paint", "Slowest click", "Slowest PNG export", "Click under 16 ms")
STALLS_HEADER = ("Input", "Longest stall on opening", "Longest stall in use", "Within 50 ms")
SURVEY_REPEATS = 3


def measure_core(context: BenchmarkContext) -> Rows:
    large = [context.inputs.get_file(kind) for kind in ("campaign", "campaign-wide", "cuda-log", "nvprof")]
    for path in sorted(context.core.iterdir()) + large:
        measurements = [context.run_program("charts", path) for _ in range(SURVEY_REPEATS)]
        times = [
            median(measurement.get_max_median(name) for measurement in measurements)
            for name in ("open", "click", "export")
        ]
        yield (
            f"1M rows of {path.stem}" if path in large else path.name,
            *map(format_quantity, times),
            format_verdict(times[1] < FRAME_MS),
        )


def measure_stalls(context: BenchmarkContext) -> Rows:
    inputs = {
        f"1M rows of {kind}": context.inputs.get_file(kind)
        for kind in ("campaign", "campaign-wide", "cuda-log", "nvprof", "line-stats", "visualizer-log")
    }
    inputs["A listing of 200,000 lines"] = context.inputs.get_listing(200_000)
    inputs["A directory of 1,000 profiles"] = context.inputs.get_directory(1000)
    for subject, path in inputs.items():
        measurements = [context.run_program("window", "stalls", path) for _ in range(SURVEY_REPEATS)]
        repetitions = [measurement.get_medians("stall") for measurement in measurements]
        times = {gesture: median(turn.get(gesture, 0) for turn in repetitions) for gesture in repetitions[0]}
        opening = times.pop("open-file")
        longest = max(times, key=times.__getitem__)
        yield (
            subject,
            format_quantity(opening),
            f"{format_quantity(times[longest])} ({longest})",
            format_verdict(max(opening, times[longest]) <= STALL_MS),
        )
