"""Runs against the yardstick's three given apps: the race, where the time goes, and faulty builds."""
import json
import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from . import processes
from .product import ROOT, ROWCALL, Run, run, scratch, table

YARDSTICK = ROOT / "fixtures/yardstick"
APPS = "backoffice", "django-admin", "gitea"
SPAN = re.compile(r"(\w+)(?:\{[^}]*\})?: rowcall\S*: close time\.busy=(\S+) time\.idle=(\S+)")
UNITS = {"ns": 1e-9, "µs": 1e-6, "ms": 1e-3, "s": 1}


@contextmanager
def serve(app: str, build: str) -> Iterator[tuple[str, int]]:
    """The address of the app with fresh data, and its process."""
    command = [YARDSTICK / "yardstick", "serve", app, "--build", build]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().split()[0], process.pid
        finally:
            process.terminate()


def run_sheet(app: str, url: str, folder: Path, **options) -> Run:
    home = YARDSTICK / "apps" / app
    about = json.loads(subprocess.check_output(["node", "-p", "JSON.stringify(require('./app.js'))"], cwd=home))
    accounts = [f"--account={role}={user}:{password}" for role, (user, password) in about["accounts"].items()]
    arguments = [*accounts, "--locale", about["locale"], "--any-order"]
    return run(home / about["sheet"], url + about.get("home", ""), folder, *arguments, **options)


def run_afresh(app: str, build: str, folder: Path) -> Run:
    with serve(app, build) as (url, _):
        return run_sheet(app, url, folder)


def race() -> None:
    """Playwright Test's time over Rowcall's."""
    subprocess.run([YARDSTICK / "yardstick", "race", *APPS, "--bin", ROWCALL], check=True)


def faulty() -> None:
    """Each build after one earlier run of the healthy one. Faulty builds also pay for the proxy that plants defects."""
    row = table("App", "Healthy", "Faulty A", "Faulty B")
    for app in APPS:
        with scratch() as folder:
            builds = "healthy", "healthy", "faulty-a", "faulty-b"
            _, healthy, *broken = (run_afresh(app, build, folder).seconds for build in builds)
        row(app, f"{healthy:.1f} s", *(f"{seconds:.1f} s, {seconds / healthy:.2f}x" for seconds in broken))


def profile() -> None:
    """CPU seconds by process, then the seconds that all lanes together spent in each of their calls."""
    parts, calls = ("App", "Pages", "Drawing", "Browser", "Rowcall"), ("reset", "act", "quiet", "observe", "screenshot")
    row = table("App", "Wall", *(f"CPU: {part}" for part in parts), "In cases", *(f"`{call}`" for call in calls))
    for app in APPS:
        with scratch() as folder:
            run_afresh(app, "healthy", folder)
            with serve(app, "healthy") as (url, server):
                samples, before = [], processes.cpu_seconds(server)
                log = "rowcall_browser=debug,rowcall_engine=debug"
                timed = run_sheet(app, url, folder, log=log, watch=lambda pid: samples.append(processes.cpu_by_part(pid)))
                used = max(samples, key=Counter.total) + Counter(App=processes.cpu_seconds(server) - before)
        spent: Counter[str] = Counter()
        for call, *times in SPAN.findall(timed.log):
            spent[call] += sum(float(number) * UNITS[unit] for number, unit in re.findall(r"([\d.]+)(\D+)", "".join(times)))
        figures = timed.seconds, *(used[part] for part in parts), *(spent[call] for call in ("case", *calls))
        row(app, *(f"{figure:.1f}" for figure in figures))
