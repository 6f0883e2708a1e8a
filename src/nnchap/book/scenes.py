"""Turn each mention of a scene, as in: the scene "A stalled run", into a link that opens it."""

import json
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from docutils import nodes
from sphinx.application import Sphinx

from . import mistakes
from .pages import chapter, own_book, writes_pages

SCENES: dict[str, dict[str, Any]] = json.loads(
    (Path(__file__).parents[1] / "labs" / "scenes.json").read_bytes()
)
_WRITTEN_LINK = re.compile(r'href="([\w-]+)\.html#(?:lab=|\w+-lab")')  # to a lab, in HTML


def fragment(kind: str, settings: dict[str, object]) -> str:
    """A shared link in format 1, which leaves out the settings that have their defaults."""
    values = {name: json.dumps(value).strip('"') for name, value in settings.items()}
    return "#" + urlencode({"lab": kind, **values, "v": 1})


def _page(app: Sphinx, kind: str, label: str) -> str | None:
    """This page if it has the lab, or else one that has it, by choice one that names the scene."""
    sources = {}
    for name in chapter(app):
        text = Path(app.env.doc2path(name)).read_text(encoding="utf-8")
        if f'"_kind": "{kind}"' in text:
            sources[name] = text
    if app.env.docname in sources:
        return app.env.docname
    return max(sources, key=lambda name: f'scene \\"{label}' in sources[name], default=None)


def mention(app: Sphinx, words: str, label: str, at: mistakes.Place) -> nodes.Node:
    known = [
        (kind, scene["settings"])
        for kind, scenes in SCENES.items()
        for scene in scenes.values()
        if scene["label"] == label
    ]
    for kind, settings in known:
        if page := _page(app, kind, label):
            return nodes.inline("", words, scene_page=page, scene=fragment(kind, settings))
    if own_book(app) or not known:  # another book may have left out the lab's page
        mistakes.note(app, at, f'No lab has the scene "{label}"')
    return nodes.Text(words)


def check_written_links(app: Sphinx, doctree: nodes.document) -> None:
    pages = {Path(name).name for name in chapter(app)}
    for markup in doctree.findall(nodes.raw) if own_book(app) else []:
        for match in _WRITTEN_LINK.finditer(markup.astext()):
            if match[1] not in pages:
                inline = isinstance(markup.parent, nodes.TextElement)
                at = (mistakes.place_of if inline else mistakes.place)(markup, match.start())
                mistakes.note(app, at, f"This book has no page {match[1]}")


def resolve(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """A page's address depends on the builder, and all builders share what `mention` made."""
    if not writes_pages(app):
        return
    for node in list(doctree.findall(nodes.inline)):
        if "scene_page" in node:
            address = app.builder.get_relative_uri(docname, node["scene_page"])
            address += node["scene"]
            words = node.astext()
            link = nodes.reference("", words, refuri=address, internal=True, classes=["scene"])
            node.replace_self(link)
