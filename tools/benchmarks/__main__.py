import os
import platform
import warnings

import numpy
import sklearn
from threadpoolctl import threadpool_info

from tools.browser import chromium

from . import comparison, labs, tables

warnings.simplefilter("ignore", UserWarning)  # of far held-out rows, and MLPs that stop early
threads = max(pool["num_threads"] for pool in threadpool_info())
print(f"{platform.machine()}, {os.cpu_count()} cores, {threads} BLAS threads")
print(f"Python {platform.python_version()}, numpy {numpy.__version__}", end=", ")
print(f"scikit-learn {sklearn.__version__}")
print("\n| Work | Result |\n|---|---|")
tables.run()
comparison.run()
with chromium() as browser:
    labs.run(browser)
    print("\nChromium", browser.version)
