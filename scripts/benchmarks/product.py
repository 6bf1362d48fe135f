"""Calls the release binary as a user would."""
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RELEASE = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release"
ROWCALL = RELEASE / "rowcall"
SAMPLE_SECONDS = 0.3


@dataclass
class Run:
    seconds: float
    cases: list[dict]
    log: str

    def verdicts(self) -> dict[str, str]:
        return {case["id"]: case["verdict"] for case in self.cases}

    def count(self, verdict: str) -> int:
        return list(self.verdicts().values()).count(verdict)


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="rowcall-bench-") as folder:
        yield Path(folder)


def run(sheet: Path, url: str, folder: Path, *options: str, log: str = "", watch: Callable[[int], None] | None = None) -> Run:
    """`folder` keeps what the run learns. `watch` is called with the process's id a few times a second."""
    report, errors = folder / "report.json", folder / "log"
    command = [ROWCALL, "run", sheet, "--url", url, "--data-dir", folder / "data", "--json", report, *options]
    with errors.open("w") as stderr, (folder / "verdicts").open("w") as stdout:
        began = time.perf_counter()
        process = subprocess.Popen(command, stdout=stdout, stderr=stderr, env={**os.environ, "ROWCALL_LOG": log})
        while watch and process.poll() is None:
            watch(process.pid)
            time.sleep(SAMPLE_SECONDS)
        process.wait()
        seconds = time.perf_counter() - began
    result = json.loads(report.read_text())
    if result["state"] != "finished":
        raise SystemExit(f"the run of {sheet.name} did not finish: {result['problem']}")
    return Run(seconds, result["cases"], errors.read_text())


def table(*headers: str) -> Callable[..., None]:
    """Prints a Markdown table's head, and gives what prints a row."""

    def row(*cells: object) -> None:
        print("|", " | ".join(map(str, cells)), "|", flush=True)

    print()
    row(*headers)
    row("---", *["---:"] * (len(headers) - 1))
    return row
