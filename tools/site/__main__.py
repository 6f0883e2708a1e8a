"""python -m tools.site BOOK SITE"""

import sys
from pathlib import Path

from ..browser import chromium
from ..parts import PartError
from .build import build

book, site = map(Path, sys.argv[1:])
try:
    with chromium() as browser:
        build(browser, book, site)
except PartError as error:
    sys.exit(str(error))
print("Wrote", site)
