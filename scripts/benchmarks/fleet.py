"""Several workers around one broker, all on this machine."""
import socket
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from shutil import which

from . import stockroom
from .product import ROWCALL, run, scratch, table


@contextmanager
def started(*command: object, says: str) -> Iterator[subprocess.Popen]:
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            next(line for line in process.stdout if says in line)
            yield process
        finally:
            process.terminate()


@contextmanager
def fleet_of(workers: int, lanes: int, folder: Path) -> Iterator[tuple[str, int]]:
    """Its address, and its broker's process."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url, server = f"nats://127.0.0.1:{port}", which("nats-server") or "/usr/sbin/nats-server"
    with ExitStack() as running:
        broker = running.enter_context(started(server, "-js", "-a", "127.0.0.1", "-p", port, "-sd", folder / "broker", says="is ready"))
        for _ in range(workers):
            running.enter_context(started(ROWCALL, "worker", "--fleet", url, "--lanes", lanes, "--lang", "en", says="Joined"))
        yield url, broker.pid


def cpu_seconds(pid: int) -> float:
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()[11:13])) / 100


def workers() -> None:
    """36 searches of an app that takes 400 ms for each answer. Each worker has one lane."""
    row, times = table("Workers", "Time", "Speed-up"), {}
    with stockroom.serve(0.4) as app:
        for count in 0, 1, 2, 3:
            with scratch() as folder, fleet_of(count, 1, folder) as (url, _):
                sheet = stockroom.write_sheet(folder / "cases.csv", [stockroom.search(n % 25 + 1) for n in range(36)])
                timed = run(sheet, f"{app}?count=25", folder, "--any-order", *(["--fleet", url] if count else ["--lanes", "1"]))
            assert timed.count("pass") == 36
            times[count] = timed.seconds
            row(count or "No fleet", f"{timed.seconds:.1f} s", f"{times[1] / timed.seconds:.2f}x" if count else "")


def host() -> None:
    """What each of 300 cases costs the host and the broker, which all workers share."""
    row, last = table("Host's CPU", "Broker's CPU", "On the broker's disk"), [0.0, 0.0, 0]
    with scratch() as folder, stockroom.serve() as app, fleet_of(1, 4, folder) as (url, broker):

        def sample(pid: int) -> None:
            with suppress(FileNotFoundError):
                stored = sum(file.stat().st_size for file in (folder / "broker").rglob("*.blk"))
                last[:] = cpu_seconds(pid), cpu_seconds(broker), max(last[2], stored)

        sheet = stockroom.write_sheet(folder / "cases.csv", [stockroom.search(n % 25 + 1) for n in range(300)])
        assert run(sheet, f"{app}?count=25", folder, "--any-order", "--fleet", url, watch=sample).count("pass") == 300
    row(f"{last[0] / 0.3:.1f} ms", f"{last[1] / 0.3:.1f} ms", f"{last[2] / 300_000:.0f} kB")
