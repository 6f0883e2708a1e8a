"""Links that open a notebook in Colab, Binder or a JupyterHub, from Jupyter Book's own settings."""

from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote, urlencode, urlparse

from sphinx.errors import ConfigError

NO_REPOSITORY = "https://github.com/executablebooks/jupyter-book"  # Jupyter Book's default


def links(options: dict[str, Any], notebook: str) -> dict[str, str]:
    """Each service's name and link. `notebook` is the file's path within the book."""
    buttons = options.get("launch_buttons", {})
    repository = options.get("repository_url", "").rstrip("/").removesuffix(".git")
    if repository in ("", NO_REPOSITORY):
        return {}
    address = urlparse(repository)
    on_github = address.netloc == "github.com"
    project = PurePosixPath(address.path.strip("/"))
    branch = options["repository_branch"]
    path = PurePosixPath(options.get("path_to_docs", "").strip("/"), notebook)

    found = {}
    if colab := buttons.get("colab_url"):
        if not on_github:
            raise ConfigError(f"Colab opens notebooks from GitHub only, and not from {repository}")
        found["Colab"] = f"{colab.rstrip('/')}/github/{quote(f'{project}/blob/{branch}/{path}')}"
    if binder := buttons.get("binderhub_url"):
        source = f"gh/{project}" if on_github else f"git/{quote(repository, safe='')}"
        query = urlencode({"urlpath": f"lab/tree/{path}"}, safe="/")
        found["Binder"] = f"{binder.rstrip('/')}/v2/{source}/{quote(branch, safe='')}?{query}"
    if hub := buttons.get("jupyterhub_url"):
        opened = f"lab/tree/{project.name}/{path}"
        query = urlencode({"repo": repository, "urlpath": opened, "branch": branch}, safe="/")
        found["JupyterHub"] = f"{hub.rstrip('/')}/hub/user-redirect/git-pull?{query}"
    return found
