"""A generated app and its sheets, for what the yardstick cannot vary: latency, the size of a page, the number of cases."""
import csv
import json
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

Row = tuple[str, str]

PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Stockroom</title><link rel="icon" href="data:,">
<h1>Stockroom</h1>
<form><label>Keyword <input name="keyword"></label> <button>Search</button></form>
<dialog><h2>Item details</h2><p></p><button type="button" onclick="this.parentNode.close()">Close</button></dialog>
<main></main>
<script>
  const query = new URLSearchParams(location.search);
  const asRow = (item) => `<tr><td>${item.name}<td>${item.shelf}<td>${item.count}<td><button>View</button>`;
  const asCard = (item) => `<div class="card"><div><h3>${item.name}</h3></div>
    <div><span>Shelf</span> <b>${item.shelf}</b></div><div><span>Count</span> <b>${item.count}</b></div>
    <button>View</button></div>`;
  async function show(keyword) {
    const items = await (await fetch(`/items?count=${query.get("count")}&keyword=${keyword}`)).json();
    document.querySelector("main").innerHTML = query.has("cards")
      ? items.map(asCard).join("")
      : `<table><thead><tr><th>Name<th>Shelf<th>Count<th>Action<tbody>${items.map(asRow).join("")}</table>`;
  }
  document.forms[0].onsubmit = (event) => {
    event.preventDefault();
    show(event.target.keyword.value);
  };
  document.querySelector("main").onclick = ({ target }) => {
    if (target.localName !== "button") return;
    const name = target.closest("tr, .card").querySelector("td, h3").textContent;
    document.querySelector("dialog p").textContent = `Details of ${name}`;
    document.querySelector("dialog").showModal();
  };
  setInterval(() => fetch("/heartbeat", { method: "POST" }), 1500);
  addEventListener("click", () => navigator.sendBeacon("/usage", "click"));
  show("");
</script>"""
ELEMENTS_IN_A_CARD = 10


def name(number: int) -> str:
    return f"Crate {number:05}"


@contextmanager
def serve(latency: float = 0) -> Iterator[str]:
    """Gives the app's address, to which `?count=N` is added, and `&cards` for cards in place of a table."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def answer(self) -> None:
            self.rfile.read(int(self.headers.get("content-length", 0)))
            time.sleep(latency)
            address = urlsplit(self.path)
            body, kind = PAGE if address.path == "/" else "", "text/html"
            if address.path == "/items":
                query = parse_qs(address.query, keep_blank_values=True)
                numbers = (n for n in range(1, int(query["count"][0]) + 1) if query["keyword"][0] in name(n))
                body = json.dumps([{"name": name(n), "shelf": f"S{n % 40}", "count": n * 3} for n in numbers])
                kind = "application/json"
            self.send_response(200)
            self.send_header("content-type", kind)
            self.send_header("content-length", str(len(body)))
            self.end_headers()
            self.wfile.write(body.encode())

        do_GET = do_POST = answer

        def log_message(self, *_: object) -> None:
            pass

    class Server(ThreadingHTTPServer):
        def handle_error(self, *_: object) -> None:
            """A tab that is reset hangs up on its heartbeat."""

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def search(number: int, finds: int | None = None) -> Row:
    return f'Enter "{name(number)}" in Keyword\nClick Search', f'The list shows "{name(finds or number)}"'


def view(number: int) -> Row:
    return f'Click View in the row "{name(number)}"', f'A dialog shows "Details of {name(number)}"'


def write_sheet(path: Path, rows: list[Row]) -> Path:
    with path.open("w", newline="") as file:
        numbered = ((f"T-{number}", *row) for number, row in enumerate(rows, 1))
        csv.writer(file).writerows([("ID", "Steps", "Expected result"), *numbered])
    return path
