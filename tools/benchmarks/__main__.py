import os
import platform

import numpy
import sklearn
from threadpoolctl import threadpool_info

from tools.browser import chromium

from . import comparison, labs, package, pages, reading, tables
from .report import HEADING

threads = max(pool["num_threads"] for pool in threadpool_info())
print(f"{platform.machine()}, {os.cpu_count()} cores, {threads} BLAS threads")
print(f"Python {platform.python_version()}, numpy {numpy.__version__}", end=", ")
print(f"scikit-learn {sklearn.__version__}")
print(f"\n{HEADING}")
package.run()
reading.run()
tables.run()
comparison.run()
with chromium() as browser:
    labs.run(browser)
    pages.run(browser)
    print("\nChromium", browser.version)
