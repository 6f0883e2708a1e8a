"""python -m tools.publish ADDRESS REPOSITORY VISIBILITY

The workflow's changes to its own copy of _config.yml: the site's address, and the launch links.
"""

import sys
from pathlib import Path
from typing import Any

import yaml

from .launch import BRANCH

PUBLIC_ONLY = {
    "colab_url": "https://colab.research.google.com",
    "binderhub_url": "https://mybinder.org",
}


def configure(config: dict[str, Any], address: str, repository: str, visibility: str) -> None:
    config["html"] = {"baseurl": address} | (config.get("html") or {})
    named = (config.get("repository") or {}).get("url") or repository
    if named.rstrip("/").removesuffix(".git").lower() != repository.lower():
        return  # the owner keeps the notebooks somewhere else
    buttons = config.get("launch_buttons", PUBLIC_ONLY) or {}
    if visibility != "public":
        buttons = {name: value for name, value in buttons.items() if name not in PUBLIC_ONLY}
    config["launch_buttons"] = buttons
    config["repository"] = {"url": repository, "branch": BRANCH}


if __name__ == "__main__":
    path = Path("_config.yml")
    settings = yaml.safe_load(path.read_bytes())
    configure(settings, *sys.argv[1:])
    path.write_text(yaml.safe_dump(settings), encoding="utf-8")
