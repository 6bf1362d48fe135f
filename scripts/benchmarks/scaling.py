"""Runs against the generated app: lanes, large pages, and a long run's memory."""
from statistics import median

from . import processes, stockroom
from .product import run, scratch, table


def lanes() -> None:
    """48 cases, of which 8 must fail, with 300 ms added to every request."""
    rows = [stockroom.search(n, finds=n + 1 if n % 3 == 0 else n) for n in range(1, 25)]
    rows += [stockroom.view(n) for n in range(1, 25)]
    row = table("Lanes", "Time", "Speed-up", "Passed", "Failed")
    with scratch() as folder, stockroom.serve(latency=0.3) as url:
        sheet = stockroom.write_sheet(folder / "cases.csv", rows)
        # Sheet order holds, so this first run has to learn that heartbeats and beacons are no writing.
        serial = run(sheet, f"{url}?count=25", folder, "--lanes", "1")
        for count in 1, 2, 4, 8:
            timed = run(sheet, f"{url}?count=25", folder, "--lanes", str(count))
            serial = timed if count == 1 else serial
            if timed.verdicts() != serial.verdicts():
                raise SystemExit(f"{count} lanes changed a verdict")
            speed_up = serial.seconds / timed.seconds
            row(count, f"{timed.seconds:.1f} s", f"{speed_up:.1f}x", timed.count("pass"), timed.count("fail"))


def pages() -> None:
    """A case opens the page, finds its last record, presses that record's button and reads the dialog."""
    row = table("Page", "A case", "For each 1,000 elements")
    tables = [(f"Table of {count:,} rows", count, "", 6) for count in (500, 1000, 2500, 5000)]
    each = stockroom.ELEMENTS_IN_A_CARD
    cards = [(f"Cards of {size:,} elements", size // each, "&cards", each) for size in (5000, 10_000, 25_000, 50_000)]
    with scratch() as folder, stockroom.serve() as url:
        for title, count, layout, elements in tables + cards:
            sheet = stockroom.write_sheet(folder / "cases.csv", [stockroom.view(count - back) for back in range(3)])
            timed = run(sheet, f"{url}?count={count}{layout}", folder, "--lanes", "1")
            if timed.count("pass") != 3:
                raise SystemExit(f"{title}: {timed.cases}")
            millis = median(case["millis"] for case in timed.cases)
            row(title, f"{millis / 1000:.2f} s", f"{millis / (count * elements) * 1000:.0f} ms")


def memory() -> None:
    """The median proportional set size in each fifth of a 1,000-case run."""
    samples: list[tuple[int, float, float]] = []
    with scratch() as folder, stockroom.serve() as url:

        def sample(rowcall: int) -> None:
            finished = len((folder / "verdicts").read_text().splitlines())
            everything = sum(map(processes.megabytes, processes.tree(rowcall)))
            samples.append((finished, processes.megabytes(rowcall), everything))

        rows = [(stockroom.search, stockroom.view)[n % 2](n % 25 + 1) for n in range(1000)]
        sheet = stockroom.write_sheet(folder / "cases.csv", rows)
        timed = run(sheet, f"{url}?count=25", folder, "--any-order", watch=sample)
    row = table("Cases", "Rowcall", "With the browser")
    for first in range(0, 1000, 200):
        _, own, everything = zip(*(sample for sample in samples if first < sample[0] <= first + 200))
        row(f"{first + 1} to {first + 200}", f"{median(own):.0f} MB", f"{median(everything):.0f} MB")
    print(f"\n{timed.count('pass')} cases passed in {timed.seconds:.0f} s.")
