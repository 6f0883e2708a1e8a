"""Let a reader take a notebook away: the file, the package as a wheel, and the install steps."""

import html
import json
import shlex
import shutil
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from sphinx.application import Sphinx

from . import launch, wheel
from .pages import notebooks, own_book, prefixed, writes_pages

# Only the browser knows where the book is hosted. chapter.js puts the wheel's full address in
# the line, and takes out the sentence that says to download it.
_OFFER = """
<aside class="take-away" id="run-this-section" aria-label="Run this section yourself">
<p><strong>Run this section yourself.</strong> Download
<a href="{notebook}" download target="_blank">{name}</a>. With Python 3.11 or later, these
lines install <a href="{package}" download>the package</a> and JupyterLab in a folder of
their own, and open the notebook.
<span class="by-hand">First download <a href="{package}" download>{wheel}</a> too, and run them
in the folder that has both files.</span></p>
<div class="highlight"><pre class="install">python3 -m venv nnchap-env
nnchap-env/bin/pip install "<span class="package">./{wheel}[notebook]</span>"
nnchap-env/bin/jupyter lab {argument}</pre></div>
<p>On Debian or Ubuntu, first <code>sudo apt install python3-venv</code>. On Windows, write
<code>py</code> for <code>python3</code>, and <code>\\Scripts\\</code> for <code>/bin/</code>.</p>
</aside>
"""


def launchers(app: Sphinx, docname: str) -> str:
    """A line for the top of a notebook's page. In another book, its own theme has the buttons."""
    if not own_book(app) or docname not in notebooks(app):
        return ""
    found = launch.links(app.config.html_theme_options, f"{docname}.ipynb")
    anchors = [f'<a href="{html.escape(link)}">{name}</a>' for name, link in found.items()]
    return f'<p class="launch">Run this section in {" or ".join(anchors)}.</p>' if anchors else ""


def offer(app: Sphinx, docname: str, address: Callable[[str], str]) -> str:
    """The foot of a notebook's page. `address` leads from the page to a file of the book."""
    if not (path := notebooks(app).get(docname)):
        return ""
    folder = prefixed(app, "downloads")
    return _OFFER.format(
        name=html.escape(path.name),
        argument=html.escape(shlex.quote(path.name)),
        wheel=wheel.NAME,
        notebook=address(f"{folder}/{quote(path.name)}"),
        package=address(f"{folder}/{wheel.NAME}"),
    )


def write(app: Sphinx, error: Exception | None) -> None:
    if error or not writes_pages(app):
        return
    folder = Path(app.outdir, prefixed(app, "downloads"))
    folder.mkdir(exist_ok=True)
    wheel.write(folder)
    for path in notebooks(app).values():
        shutil.copyfile(path, folder / path.name)
        script = f"window.NOTEBOOK = {json.dumps(path.read_text(encoding='utf-8'))};"
        (folder / f"{path.name}.js").write_text(script)  # for chapter.js, in a folder
