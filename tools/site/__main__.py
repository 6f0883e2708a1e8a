"""python -m tools.site BOOK HOMEWORK SITE"""

import sys
from pathlib import Path

from ..browser import chromium
from ..pages import NOTEBOOKS
from .build import build
from .vectors import draw

book, homework, site = map(Path, sys.argv[1:])
for notebook in NOTEBOOKS:
    draw(notebook)
with chromium() as browser:
    build(browser, book, homework, site)
print("Wrote", site)
