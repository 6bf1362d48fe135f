"""What a tree of processes uses, read from Linux's /proc."""
import os
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

TICKS = os.sysconf("SC_CLK_TCK")
BROWSER_PARTS = {"renderer": "Pages", "gpu-process": "Drawing"}


@dataclass
class Process:
    parent: int
    own_seconds: float
    ended_children_seconds: float


def read(pid: int, file: str) -> str:
    """Empty once the process has ended."""
    try:
        return Path(f"/proc/{pid}/{file}").read_text(errors="replace")
    except OSError:
        return ""


def tree(root: int) -> dict[int, Process]:
    every = {}
    for pid in (int(name) for name in os.listdir("/proc") if name.isdigit()):
        if fields := read(pid, "stat").rpartition(") ")[2].split():
            user, system, child_user, child_system = (int(ticks) / TICKS for ticks in fields[11:15])
            every[pid] = Process(int(fields[1]), user + system, child_user + child_system)

    def descends(pid: int) -> bool:
        return pid == root or (pid in every and descends(every[pid].parent))

    return {pid: process for pid, process in every.items() if descends(pid)}


def cpu_seconds(root: int) -> float:
    return sum(process.own_seconds + process.ended_children_seconds for process in tree(root).values())


def megabytes(pid: int, measure: str = "Pss") -> float:
    """`Pss` divides the pages that processes share between them, so it can be added up. `Rss` counts them whole."""
    found = re.search(rf"^{measure}:\s+(\d+)", read(pid, "smaps_rollup"), re.M)
    return int(found[1]) / 1024 if found else 0


def cpu_by_part(rowcall: int) -> Counter[str]:
    """CPU seconds of Rowcall and of each part of its browser. The zygote inherits those of pages that have ended."""
    used: Counter[str] = Counter()
    for pid, process in tree(rowcall).items():
        if not (command := read(pid, "cmdline")):
            continue
        kind = "".join(re.findall(r"--type=([\w-]+)", command)[:1])
        used["Rowcall" if pid == rowcall else BROWSER_PARTS.get(kind, "Browser")] += process.own_seconds
        used["Pages"] += process.ended_children_seconds if kind == "zygote" else 0
    return used
