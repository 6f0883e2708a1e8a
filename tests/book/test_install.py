import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


def output(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def test_importing_loads_numpy_and_nothing_heavier(tmp_path):
    code = "import sys; old = set(sys.modules); import nnchap; print(*set(sys.modules) - old)"
    loaded = {
        name.split(".")[0] for name in output(sys.executable, "-c", code, cwd=tmp_path).split()
    }
    others = {name for name in loaded - sys.stdlib_module_names if "cython" not in name}
    assert others == {"nnchap", "numpy"}


def test_the_install_steps_say_to_download_the_wheel_only_if_they_need_it(reader):
    still = reader.open("1-neuron", java_script_enabled=False).locator(".take-away")
    wheel = re.search(r'"\./(.*\.whl)', still.locator(".install").inner_text())[1]
    assert f"First download {wheel}" in still.inner_text()
    assert still.get_by_role("link", name=wheel).get_attribute("href") == f"../downloads/{wheel}"
    live = reader.open("1-neuron").locator(".take-away").inner_text()
    assert f"@ {reader.base}/downloads/{wheel}" in live
    assert "First download" not in live


@pytest.mark.weekly
def test_a_downloaded_notebook_runs_after_the_steps_on_its_page(reader, tmp_path):
    page = reader.open("3-multilayer")
    *steps, last = page.locator(".install").inner_text().splitlines()
    shutil.copy(page.locator(".take-away a").first.evaluate("a => a.pathname"), tmp_path)
    # The last step would wait for a reader, so the same program runs the notebook in its place.
    script = "\n".join([*steps, last.replace(" lab ", " execute --inplace ")])
    python = Path(sys.base_prefix, "bin")  # not this environment's, which has the package
    environment = os.environ | {"PATH": f"{python}:{os.defpath}", "PIP_COMPILE": "false"}
    subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=environment, check=True)
    tools = tmp_path / "nnchap-env" / "bin"
    result = (tmp_path / "3-multilayer.ipynb").read_text(encoding="utf-8")
    assert "0.017 0.985 0.985 0.017" in result
    assert "widget-view" in result, "the stored copy has none, so the notebook really ran"
    assert (tools / "jupyter-lab").exists()
    assert not (tools / "jupyter-book").exists()
