"""The peers' workloads, run by their own Python.

usage: peers.py read FILE ROWS_TO_SKIP HAS_HEADER | pies FILE PNG | trace FILE | sweep|simulator DIRECTORY PDF
"""
import re
import sys
import time
from pathlib import Path

COLUMN_SIZE = (3.3, 2.2)  # in inches


def read_csv(path: str, rows_to_skip: str, has_header: str) -> None:
    """Only the second read_csv is timed, so that polars has started its threads and allocated its memory."""
    import polars

    for _ in range(2):
        start = time.perf_counter()
        polars.read_csv(path, skip_rows=int(rows_to_skip), has_header=has_header == "True")
    print("read:polars", (time.perf_counter() - start) * 1e3)


def draw_pies(path: str, target: str) -> None:
    import matplotlib
    import pandas

    matplotlib.use("Agg")
    from matplotlib import pyplot

    runs = pandas.read_csv(path, header=None)
    counts = pandas.crosstab(runs[8], runs[15])
    figure, axes = pyplot.subplots(1, len(counts), figsize=(9, 3))
    for axis, (opcode, outcomes) in zip(axes, counts.iterrows()):
        axis.pie(outcomes)
        axis.set_title(opcode)
    figure.legend(counts.columns)
    figure.savefig(target, dpi=200)


def draw_sweep(directory: str, target: str) -> None:
    import matplotlib
    import pandas

    matplotlib.use("pdf")
    matplotlib.rc("font", size=8)

    runs = pandas.concat(
        pandas.read_csv(path).assign(n=int(path.stem.rpartition("-n")[2])) for path in Path(directory).glob("*.csv")
    )
    runs["kernel"] = runs["Kernel Name"].str.partition("(")[0]
    runs["throughput"] = 2 * runs["n"] ** 3 / runs["Metric Value"]
    table = runs.pivot_table(values="throughput", index="n", columns="kernel")
    axes = table.plot(marker="o", logx=True, ylabel="GFLOP/s", figsize=COLUMN_SIZE)
    axes.figure.tight_layout()
    axes.figure.savefig(target)


def draw_simulator(directory: str, target: str) -> None:
    import matplotlib
    import pandas

    matplotlib.use("pdf")
    matplotlib.rc("font", size=8)

    def sum_counter(log: str, name: str) -> int:
        return sum(map(int, re.findall(rf"^{name} = (\d+)", log, re.MULTILINE)))

    logs = {path.parts[-3:-1]: path.read_text() for path in Path(directory).glob("*/*/*.log")}
    table = pandas.Series(
        {key: sum_counter(log, "gpu_sim_insn") / sum_counter(log, "gpu_sim_cycle") for key, log in logs.items()}
    ).unstack()
    table = table.div(table["base"], axis=0)
    table.loc["geomean"] = table.prod() ** (1 / len(table))
    axes = table.plot.bar(ylabel="IPC relative to base", figsize=COLUMN_SIZE)
    axes.axhline(1)
    axes.figure.tight_layout()
    axes.figure.savefig(target)


def sum_kernel_times(path: str) -> None:
    import orjson

    durations: dict[str, float] = {}
    with open(path, "rb") as trace:
        for event in orjson.loads(trace.read())["traceEvents"]:
            if event.get("cat") == "kernel":
                durations[event["name"]] = durations.get(event["name"], 0) + event["dur"]
    for name, duration in durations.items():
        print(name, duration)


if __name__ == "__main__":
    {
        "read": read_csv,
        "pies": draw_pies,
        "trace": sum_kernel_times,
        "sweep": draw_sweep,
        "simulator": draw_simulator,
    }[sys.argv[1]](*sys.argv[2:])
