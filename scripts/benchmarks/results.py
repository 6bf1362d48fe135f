"""What is done with stored results: gating a change of playbook, exporting, verifying."""
import subprocess
from pathlib import Path

from . import stockroom
from .commands import output, seconds
from .product import ROWCALL, run, scratch, table

FORMATS = {"--xlsx": "xlsx", "--column": "tsv", "--html": "html", "--junit": "xml", "--json": "json", "--bundle": "zip"}


def stored_run(folder: Path, count: int) -> Path:
    """A real run, in which one case in ten fails. The cases only look, so that it ends in minutes."""
    shown = (stockroom.name(26 + n if n % 10 == 9 else n % 25 + 1) for n in range(count))
    sheet = stockroom.write_sheet(folder / "cases.csv", [("Look at the page", f'The list shows "{name}"') for name in shown])
    with stockroom.serve() as url:
        run(sheet, f"{url}?count=25", folder, "--any-order")
    return sheet


def gate() -> None:
    """A term that every expected result has is imported, so each golden recording is read and judged again. The app is down."""
    row = table("Golden cases", "A harmless change", "A change that turns them")
    for count in 100, 1000:
        with scratch() as folder:
            playbook = [ROWCALL, "playbook", stored_run(folder, count), "--data-dir", folder / "data"]
            output(*playbook, "confirm")

            def change(meaning: str, exit_code: int) -> str:
                (folder / "new.toml").write_text(f'format = 1\n[[playbook.vocabulary]]\nword = "shows"\nmeaning = "{meaning}"\n')
                ended = []
                taken = seconds(lambda: ended.append(subprocess.run([*playbook, "import", folder / "new.toml"], capture_output=True)), 1)
                assert ended[0].returncode == exit_code, ended
                return f"{taken:.2f} s"

            row(f"{count:,}", change("displays", 0), change("does not show", 1))


def exports() -> None:
    """`rowcall export` of a real run, and `rowcall verify` of its bundle."""
    row = table("Cases", *(f"`{flag}`" for flag in FORMATS), "`verify`", "Report", "Bundle")
    for count in 100, 1000, 10_000:
        with scratch() as folder:
            stored_run(folder, count)
            export = [ROWCALL, "export", 1, "--data-dir", folder / "data"]
            times = [seconds(lambda: output(*export, flag, folder / f"out.{kind}"), 1) for flag, kind in FORMATS.items()]
            times.append(seconds(lambda: output(ROWCALL, "verify", folder / "out.zip"), 1))
            sizes = [f"{(folder / name).stat().st_size / 1e6:.1f} MB" for name in ("out.html", "out.zip")]
        row(f"{count:,}", *(f"{taken:.2f} s" for taken in times), *sizes)
