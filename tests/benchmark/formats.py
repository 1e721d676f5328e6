"""Large files of the kinds that make-large does not write. The values are random and mean nothing."""

import json
from random import Random
from typing import Callable, Iterator

Lines = Iterator[str]
DEVICE = "Example GPU (0)"


def choose_kernel_name(rng: Random) -> str:
    return f"void step{rng.randrange(8)}<float, {32 << rng.randrange(5)}>(float *)"


def generate_ncu_csv(rng: Random, rows: int) -> Lines:
    yield ('"ID","Process ID","Process Name","Host Name","Kernel Name","Context","Stream","Block Size","Grid Size",'
           '"Device","CC","Section Name","Metric Name","Metric Unit","Metric Value"')
    for launch in range(rows // 50):
        start = f'"{launch}","41","app","host","{choose_kernel_name(rng)}","1","7","(128, 1, 1)","(64, 1, 1)","0","8.6"'
        for metric in range(50):
            yield f'{start},"Section {metric // 10}","Metric {metric}","cycle","{rng.uniform(0, 1e5):,.2f}"'


def generate_ncu_text(rng: Random, rows: int) -> Lines:
    ruler = "    ----------------- ----------- ------------"
    yield "[41] app@host"
    for _ in range(rows // 50):
        yield f"  {choose_kernel_name(rng)} (64, 1, 1)x(128, 1, 1), Context 1, Stream 7, Device 0, CC 8.6"
        for section in range(5):
            yield from (f"    Section: Part {section}", ruler, "    Metric Name       Metric Unit Metric Value", ruler)
            for metric in range(10):
                yield f"    Metric {section}{metric}               cycle {rng.uniform(0, 1e5):12,.2f}"
            yield from (ruler, "")


def generate_nvprof_text(rng: Random, rows: int) -> Lines:
    yield from ("==7== Profiling application: ./app", "==7== Profiling result:")
    yield "   Start  Duration     Grid Size   Block Size  Regs*    SSMem*           Device  Context  Stream  Name"
    for row in range(rows):
        yield (f"{row / 1e4:.5f}s  {rng.uniform(10, 99):.3f}us      (64 2 1)    (128 1 1)     16  1.5000KB  {DEVICE}"
               f"        1       {rng.randrange(7, 10)}  {choose_kernel_name(rng)} [{row}]")


def generate_nsys_csv(rng: Random, rows: int) -> Lines:
    yield "Start (ns),Duration (ns),CorrId,GrdX,GrdY,GrdZ,BlkX,BlkY,BlkZ,Reg/Trd,Device,Ctx,Strm,Name"
    for row in range(rows):
        yield (f"{500000000 + row * 9000},{rng.randrange(1000, 8000)},{row},64,1,1,128,1,1,16,{DEVICE},1,"
               f'{rng.randrange(7, 10)},"{choose_kernel_name(rng)}"')


def generate_rocprof(rng: Random, rows: int) -> Lines:
    yield "Index,KernelName,gpu-id,queue-id,pid,tid,grd,wgr,lds,FETCH_SIZE,DispatchNs,BeginNs,EndNs,CompleteNs"
    for row in range(rows):
        start = 10 ** 15 + row * 9000
        yield (f'{row},"{choose_kernel_name(rng)}",2,0,50,50,1024,256,0,{rng.uniform(0, 99):.4f},{start - 9},{start},'
               f"{start + rng.randrange(1000, 8000)},{start + 8500}")


def generate_many_kernels(rng: Random, rows: int) -> Lines:
    yield from ("# CUDA_PROFILE_LOG_VERSION 2.0", "method,gputime,cputime")
    for row in range(rows):
        yield f"stage{row},{rng.uniform(1, 900):.3f},{rng.uniform(1, 900):.3f}"


def generate_simulator_log(rng: Random, rows: int) -> Lines:
    yield "        *** GPGPU-Sim Simulator Version 4.2.0  [build example] ***"
    for launch in range(1, rows // 100 + 1):
        yield from (f"kernel_name = _Z5stageILi{rng.randrange(40)}EEvPf", f"kernel_launch_uid = {launch}",
                    f"gpu_sim_cycle = {rng.randrange(1, 9000)}", f"gpu_sim_insn = {rng.randrange(10 ** 6)}")
        for counter in range(48):
            yield f"gpgpu_n_counter{counter} = {launch * 100 + rng.randrange(100)}"
            yield f"\tL1D_cache_core[{counter}]: Access = {launch * 9}, Miss = {launch}, Miss_rate = 0.111"


def generate_visualizer_log(rng: Random, rows: int) -> Lines:
    for sample in range(1, rows // 20 + 1):
        yield "CFLog00: 0 0"
        for channel in range(8):
            yield from (f"dramnreq: {channel} {rng.randrange(99)}", f"dramutil: {channel} {rng.randrange(99)}")
        yield "shaderinsncount:  " + " ".join(str(sample * 100 + rng.randrange(99)) for _ in range(16))
        yield from (f"globalcyclecount: {sample * 500}", f"globalinsncount: {sample * 1600}")


def generate_nvbitfi(rng: Random, rows: int) -> Lines:
    for row in range(rows):
        site = rng.randrange(500)
        yield (f"{row + 1};stage{site % 9}(float*);0;{rng.randrange(10 ** 6)};{rng.random()};{rng.random()}:"
               f"{site * 16:#x}:{('FMUL', 'IADD3', 'LDG')[site % 3]}:{rng.randrange(4096)}:{1 << rng.randrange(32):#x}:"
               f"{rng.uniform(1, 2)}:{rng.choice((3, 15, 16))}:b'':value_before0x0:value_after0x1")


def generate_campaign_csv(rng: Random, rows: int) -> Lines:
    yield "run_id,kernel,line,opcode,type,bit,outcome,error"
    for row in range(rows):
        site = rng.randrange(500)
        yield (f"{row},stage{site % 9},{site + 20},{('ld', 'add', 'mul')[site % 3]},f32,{rng.randrange(32)},"
               f"{rng.choice(('Masked', 'SDC', 'DUE'))},{rng.random():.6f}")


def generate_ptx(rng: Random, rows: int) -> Lines:
    yield from (".version 7.0", ".target sm_70", ".visible .entry _Z4longPf()", "{")
    for _ in range(rows - 6):
        yield f"\t{rng.choice(('add', 'mul', 'min'))}.f32 \t%f{rng.randrange(999)}, %f{rng.randrange(999)}, %f1;"
    yield from ("\tret;", "}")


def generate_ptx_statistics(rng: Random, rows: int) -> Lines:
    """For the listing of generate_ptx()."""
    yield "kernel line : count latency"
    for line in range(5, rows):
        yield f"long.ptx {line} : {rng.randrange(1, 10 ** 5)} {rng.randrange(1, 10 ** 8)}"


def generate_key_averages(rng: Random, rows: int) -> Lines:
    def format_row(name: str, *cells: object) -> str:
        return "  ".join((f"{name:>32}", *(f"{cell!s:>12}" for cell in cells)))

    ruler = format_row("-" * 32, *["-" * 12] * 5)
    yield from (ruler, format_row("Name", "Self CPU %", "Self CPU", "CPU total", "Self CUDA", "# of Calls"), ruler)
    for row in range(rows):
        yield format_row(f"stage{row}(float*)", "0.00%", "0.000us", "0.000us", f"{rng.uniform(1, 900):.3f}us", 3)
    yield from (ruler, "Self CPU time total: 0.000us", f"Self CUDA time total: {rows * 0.45:.3f}ms")


def generate_user_table(rng: Random, rows: int) -> Lines:
    yield "benchmark,variant,n,threads,repetition,Time (ms),Bandwidth (GB/s)"
    for row in range(rows):
        yield (f"{rng.choice(('gemm', 'stencil', 'reduce', 'scan'))},{rng.choice(('naive', 'tiled', 'fused'))},"
               f"{256 << rng.randrange(8)},{32 << rng.randrange(6)},{row // 1000},{rng.uniform(1, 99):.4f},"
               f"{rng.uniform(10, 900):.2f}")


def generate_json_lines(rng: Random, rows: int) -> Lines:
    header, *records = (line.split(",") for line in generate_user_table(rng, rows))
    for cells in records:
        yield json.dumps({name: json.loads(cell) if cell[0].isdigit() else cell for name, cell in zip(header, cells)})


def generate_json_array(rng: Random, rows: int) -> Lines:
    yield "[" + ",\n".join(generate_json_lines(rng, rows)) + "]"


def generate_markdown(rng: Random, rows: int) -> Lines:
    for row, line in enumerate(generate_user_table(rng, rows)):
        yield f"| {line.replace(',', ' | ')} |"
        if row == 0:
            yield "|" + "---|" * len(line.split(","))


def generate_aligned_text(rng: Random, rows: int) -> Lines:
    for line in generate_user_table(rng, rows):
        yield "".join(f"{cell:>18}" for cell in line.split(","))


def generate_google_benchmark(rng: Random, rows: int) -> Lines:
    benchmarks = [
        {"name": f"BM_stage{row % 10}/{row // 10}", "run_type": "iteration", "iterations": 100,
         "real_time": rng.uniform(1, 900), "cpu_time": rng.uniform(1, 900), "time_unit": "us"}
        for row in range(rows)
    ]
    yield json.dumps({"context": {"num_cpus": 8}, "benchmarks": benchmarks}, indent=2)


WRITERS: dict[str, Callable[[Random, int], Lines]] = {
    name.removeprefix("generate_").replace("_", "-"): writer
    for name, writer in list(globals().items())
    if name.startswith("generate_")
}
