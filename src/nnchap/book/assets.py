"""A page's styles, scripts, pictures and folds."""

import json
from functools import partial
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from docutils import nodes
from sphinx.application import Sphinx

from ..labs import _bundle
from . import downloads, front
from .mounts import MARK
from .pages import in_chapter, prefixed, writes_pages


def _write(app: Sphinx, name: str, text: str) -> None:
    path = Path(app.outdir, "_static", prefixed(app, name))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def generate(app: Sphinx) -> None:
    """Before any page is written, so that each link to these files carries its checksum."""
    if app.builder.format != "html":
        return
    for path in Path(__file__).with_name("static").iterdir():
        _write(app, path.name, path.read_text(encoding="utf-8"))
    _write(app, "hero.js", _bundle.hero_script())
    _write(app, "lab.css", _bundle.stylesheet())


def finish_page(
    app: Sphinx, name: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    if not writes_pages(app) or not in_chapter(app, name):
        return
    address = partial(context["pathto"], resource=True)
    body = context.get("body", "") + downloads.offer(app, name, address)
    page = BeautifulSoup(body, "html.parser")
    if page.h1:
        page.h1.insert_after(BeautifulSoup(downloads.launchers(app, name), "html.parser"))
    for title in page.select("section > :is(h1, h2, h3, h4, h5, h6)"):
        if title.text.lstrip("0123456789. ").startswith("Going deeper"):
            body = list(title.next_siblings)
            summary = title.wrap(page.new_tag("summary"))
            summary.wrap(page.new_tag("details", attrs={"class": "deeper"})).extend(body)
    front.illustrate(app, name, page, address)
    context["body"] = str(page)
    live = _lab_scripts(app, page) + (["hero.js"] if page.select(".hero") else [])
    for sheet in ["chapter.css", *(["lab.css"] if live else [])]:
        app.add_css_file(prefixed(app, sheet))
    for script in ["chapter.js", *live]:  # on a slow link, the labs come before the pictures
        app.add_js_file(prefixed(app, script), loading_method="defer", fetchpriority="high")


def _lab_scripts(app: Sphinx, page: BeautifulSoup) -> list[str]:
    """Write a script that holds this page's labs and no others, if it has any."""
    kinds = sorted({json.loads(str(mount[MARK]))["_kind"] for mount in page.select(f"[{MARK}]")})
    if not kinds:
        return []
    name = f"labs-{'-'.join(kinds)}.js"
    _write(app, name, _bundle.page_script(kinds))
    return [name]
