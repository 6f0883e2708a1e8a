"""What a page of the built book costs a phone."""

from pathlib import Path
from urllib.parse import urlparse

from playwright.sync_api import Browser, ViewportSize

from .serving import sent, served

PHONE = ViewportSize(width=360, height=640)
EVERYTHING = """async () => {
  for (const fold of document.querySelectorAll("article details")) fold.open = true;
  document.querySelector("[data-runnable]")?.scrollIntoView();
  while (document.querySelector("[data-editor]") && !document.querySelector(".pce-line"))
    await new Promise(requestAnimationFrame);
  for (const image of document.images) image.loading = "eager";
  await Promise.all([...document.images].map((image) => image.decode()));
  await document.fonts.ready;
}"""


def weigh(browser: Browser, book: Path, name: str) -> tuple[int, int, int]:
    """Bytes sent for the first view, bytes with every picture, and the number of requests."""
    files: set[Path] = set()
    with served(book) as address, browser.new_page(viewport=PHONE) as page:

        def note(url: str) -> None:
            if url.startswith(address):
                files.add(book / urlparse(url).path.lstrip("/"))

        page.on("request", lambda request: note(request.url))
        page.goto(f"{address}/{name}", wait_until="networkidle")
        first = sum(len(sent(file)) for file in files)
        page.evaluate(EVERYTHING)
    return first, sum(len(sent(file)) for file in files), len(files)
