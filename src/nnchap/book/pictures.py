"""The pictures of a book in our theme: room kept for each, and fewer bytes."""

from pathlib import Path
from urllib.parse import unquote, urlparse

from bs4 import BeautifulSoup
from PIL import Image
from sphinx.application import Sphinx
from sphinx.util.images import get_image_size

from .mistakes import warn


def _sources(app: Sphinx) -> dict[str, Path]:
    """Where each file of _images comes from. The front page's are written straight there."""
    return {name: Path(app.srcdir, source) for source, (_, name) in app.env.images.items()}


def _is_plot(app: Sphinx, source: Path) -> bool:
    """A PNG that a cell drew, as against a file of the author's, which may be a photograph."""
    folders = [app.env.mystnb_config.output_folder, app.outdir]  # type: ignore[attr-defined]
    drawn = any(source.resolve().is_relative_to(Path(folder).resolve()) for folder in folders)
    return drawn and source.suffix == ".png"


def size(app: Sphinx, name: str, page: BeautifulSoup) -> None:
    """A picture loads when the reader nears it, into room that is already kept for it."""
    sources = _sources(app)
    for image in page.select("img[src]"):
        address = urlparse(str(image["src"]))
        path = Path(unquote(address.path))
        image["loading"] = "lazy"
        if address.scheme or address.netloc or "_static" in path.parts:
            continue
        if path.parent.name != "_images":
            message = f"{path} is not copied into the book. Show it with ![…](…) or {{image}}."
            warn(message, location=name)
            continue
        source = sources.get(path.name, Path(app.outdir, "_images", path.name))
        if _is_plot(app, source):
            image["class"] = " ".join([*image.get_attribute_list("class"), "plot"])
        measured = get_image_size(str(source))
        chosen = image.has_attr("height") or "height" in str(image.get("style"))
        if measured and not chosen and not image.has_attr("width"):
            image["width"], image["height"] = map(str, measured)


def shrink(app: Sphinx, error: Exception | None) -> None:
    """In 128 colours a plot weighs about a third as much. Only a smooth map shows any banding."""
    sources = _sources(app)
    for path in Path(app.outdir, "_images").glob("*.png"):
        if not _is_plot(app, sources.get(path.name, path)):
            continue
        with Image.open(path) as plot:
            white = Image.new("RGBA", plot.size, "white")
            on_paper = Image.alpha_composite(white, plot.convert("RGBA")).convert("RGB")
        on_paper.quantize(128, method=Image.Quantize.MAXCOVERAGE).save(path, optimize=True)
