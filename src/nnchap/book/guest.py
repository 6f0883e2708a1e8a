"""What runs only in another book, and gives the chapter's pages what our _config.yml would."""

import json
import re
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.ext import napoleon
from sphinx.ext.napoleon.docstring import GoogleDocstring, NumpyDocstring
from sphinx.transforms import SphinxTransform

from .mistakes import warn
from .pages import FIRST, chapter, in_chapter, notebooks, prefixed


def setup(app: Sphinx) -> None:
    app.setup_extension("sphinx.ext.autodoc")
    app.add_transform(PrefixWorks)
    app.connect("source-read", keep_outputs)
    app.connect("autodoc-process-docstring", read_docstring, priority=400)
    app.connect("env-updated", check_book)


def check_book(app: Sphinx, env: BuildEnvironment) -> None:
    pages = chapter(app)
    if not pages:
        warn(f"nnchap.book: no page of this book is in a folder with {FIRST}")
    if "dollarmath" not in app.config.myst_enable_extensions:
        warn("nnchap.book: add dollarmath to myst_enable_extensions")
    for name in pages:
        env.metadata[name]["orphan"] = True  # the host's contents need not list them all


def keep_outputs(app: Sphinx, docname: str, source: list[str]) -> None:
    """A notebook of the chapter that has stored outputs shows them, and is not run again."""
    if not in_chapter(app, docname) or docname not in notebooks(app):
        return
    notebook = json.loads(source[0])
    if any(cell.get("outputs") for cell in notebook["cells"]):
        options = notebook["metadata"].setdefault("mystnb", {})
        options.setdefault("execution_mode", "off")
        options.setdefault("merge_streams", True)
        source[0] = json.dumps(notebook)


def read_docstring(
    app: Sphinx, what: str, name: str, thing: object, options: object, lines: list[str]
) -> None:
    """Napoleon for our docstrings only. As an extension, it would rewrite the host's too."""
    if name.split(".")[0] == "nnchap":
        config: Any = napoleon.Config(napoleon_use_ivar=True)
        for style in (NumpyDocstring, GoogleDocstring):
            lines[:] = style(lines, config, what=what, name=name, obj=thing).lines()


class PrefixWorks(SphinxTransform):
    """The host may cite the same work under the same label, such as cybenko-1989."""

    default_priority = 840  # before Sphinx collects the labels

    def apply(self, **kwargs: object) -> None:
        if not in_chapter(self.app, self.env.docname):
            return
        for name in list(self.document.nametypes):
            if re.fullmatch(r"[a-z]+-(19|20)\d\d", name):
                label = prefixed(self.app, name)
                self.document.nametypes[label] = self.document.nametypes.pop(name)
                self.document.nameids[label] = self.document.nameids.pop(name)
