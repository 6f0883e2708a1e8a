"""What a page of the built book costs a phone."""

import gzip
from pathlib import Path
from urllib.parse import urlparse

from playwright.sync_api import Browser, ViewportSize

from .serving import served

COMPRESSED = {".html", ".css", ".js", ".json", ".wasm", ".svg"}
PHONE = ViewportSize(width=360, height=640)
EVERYTHING = """async () => {
  for (const fold of document.querySelectorAll("article details")) fold.open = true;
  for (const image of document.images) image.loading = "eager";
  await Promise.all([...document.images].map((image) => image.decode()));
  await document.fonts.ready;
}"""


def sent(path: Path) -> int:
    """The bytes that a static host would send for a file."""
    body = path.read_bytes()
    return len(gzip.compress(body, compresslevel=6) if path.suffix in COMPRESSED else body)


def weigh(browser: Browser, book: Path, name: str) -> tuple[int, int, int]:
    """Bytes sent for the first view, bytes with every picture, and the number of requests."""
    urls: set[str] = set()
    with served(book) as address, browser.new_page(viewport=PHONE) as page:
        page.on("request", lambda request: urls.add(request.url))

        def fetched() -> set[Path]:
            return {book / urlparse(url).path[1:] for url in urls if url.startswith(address)}

        page.goto(f"{address}/{name}", wait_until="networkidle")
        first = fetched()
        page.evaluate(EVERYTHING)
        whole = fetched()
    return sum(map(sent, first)), sum(map(sent, whole)), len(whole)
