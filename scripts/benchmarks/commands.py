"""What users wait for apart from a browser: starting, checking a sheet, judging again, opening a run."""
import csv
import json
import re
import subprocess
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from . import processes, stockroom
from .product import RELEASE, ROOT, ROWCALL, run, scratch, table


def seconds(action: Callable[[], object], times: int = 5) -> float:
    def once() -> float:
        began = time.perf_counter()
        action()
        return time.perf_counter() - began

    return median(once() for _ in range(times))


def output(*command: object) -> str:
    return subprocess.check_output(list(map(str, command)), text=True)


def get(url: str) -> bytes:
    with urllib.request.urlopen(url) as response:
        return response.read()


@contextmanager
def studio(folder: Path) -> Iterator[tuple[str, int, float]]:
    """Its address, its process, and how long it took to answer the first call."""
    began = time.perf_counter()
    command = [ROWCALL, "serve", "--port", "0", "--no-open", "--data-dir", folder / "data"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = re.findall(r"http://[\w.:]+", process.stdout.readline())[0]
            get(f"{url}/api/projects")
            yield url, process.pid, time.perf_counter() - began
        finally:
            process.terminate()


def start() -> None:
    """From the command to the API's first answer, and resident memory then. Runs are opened through the API."""
    row = table("Data folder", "Ready", "Idle memory", "A run opens", "A case opens")

    def measure(title: str, folder: Path, run_id: int | None = None) -> None:
        with studio(folder) as (url, pid, ready):
            idle = processes.megabytes(pid, "Rss")
            calls = [[f"runs/{run_id}", f"runs/{run_id}/cases"], [f"runs/{run_id}/cases/0"]] if run_id else []
            opens = [seconds(lambda: [get(f"{url}/api/{path}") for path in paths]) for paths in calls]
        row(title, f"{ready * 1000:.0f} ms", f"{idle:.0f} MB", *[f"{time * 1000:.0f} ms" for time in opens] or ["", ""])

    with scratch() as folder, stockroom.serve() as url:
        measure("New", folder)
        for run_id, count in enumerate((30, 300), 1):
            sheet = stockroom.write_sheet(folder / f"{count}.csv", [stockroom.view(n % 25 + 1) for n in range(count)])
            run(sheet, f"{url}?count=25", folder, "--any-order")
            measure(f"With a run of {count} cases", folder, run_id)


def yardstick_rows() -> list[list[str]]:
    sheets = sorted((ROOT / "fixtures/yardstick/apps").glob("*/cases.*"))
    cases = [case for sheet in sheets for case in json.loads(output(ROWCALL, "check", sheet, "--json"))["cases"]]
    parts = "precondition", "steps", "data", "expected"
    return [["\n".join(sentence["text"] for sentence in case[part]) for part in parts] for case in cases]


def upload(url: str, sheet: Path) -> None:
    """Adds the sheet to a new project, and asks for its first page of cases with their readings."""

    def post(path: str, body: bytes, kind: str) -> dict:
        with urllib.request.urlopen(urllib.request.Request(f"{url}/api/{path}", body, {"content-type": kind})) as reply:
            return json.load(reply)

    project = post("projects", json.dumps({"name": "Bench", "url": "http://localhost"}).encode(), "application/json")
    head = b'--part\r\nContent-Disposition: form-data; name="file"; filename="cases.csv"\r\n\r\n'
    form = head + sheet.read_bytes() + b"\r\n--part--\r\n"
    added = post(f"projects/{project['id']}/sheets", form, "multipart/form-data; boundary=part")
    get(f"{url}/api/sheets/{added['sheet']['id']}/cases")


def check() -> None:
    """The yardstick's own cases, Korean and English. Each repeat is told apart by its title."""
    rows = yardstick_rows()
    row = table("Cases", "`rowcall check`", "Cases a second", "Upload through the API")
    for count in 100, 1000, 10_000, 100_000:
        with scratch() as folder:
            sheet = folder / "cases.csv"
            with sheet.open("w", newline="") as file:
                writer = csv.writer(file)
                writer.writerow(["ID", "Title", "Precondition", "Steps", "Test data", "Expected result"])
                writer.writerows([f"T-{n}", f"Case {n}", *rows[n * 7 % len(rows)]] for n in range(count))
            checking = seconds(lambda: subprocess.run([ROWCALL, "check", sheet], stdout=subprocess.DEVNULL, check=True), 3)
            with studio(folder) as (url, _, _):
                uploading = seconds(lambda: upload(url, sheet), 1)
        row(f"{count:,}", f"{checking * 1000:,.0f} ms", f"{count / checking:,.0f}", f"{uploading * 1000:,.0f} ms")


def judge() -> None:
    """The recorded runs of the three given apps are unpacked, read and judged again."""
    recordings = sorted((ROOT / "fixtures/recordings").glob("*.json.zst"))
    row = table("Recorded runs", "Cases", "Time", "A case")
    for files in recordings[:1], recordings, recordings * 3:
        truths = [(ROOT / "fixtures/yardstick/apps" / file.name.split(".")[0] / "truth.json") for file in files]
        count = sum(len(json.loads(truth.read_text())["healthy"]) for truth in truths)
        taken = seconds(lambda: output(RELEASE / "examples/replay", *files), 3)
        row(len(files), f"{count:,}", f"{taken:.2f} s", f"{taken / count * 1000:.1f} ms")
