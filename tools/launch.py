"""Write _config.yml's repository into each notebook's install cell.

Colab fetches one notebook and does not say where from, so the notebook has to know.
"""

import re
import sys
from pathlib import Path
from urllib.parse import quote

import yaml

SOURCE = re.compile(r'(?<="SOURCE = \\")[^"]*(?=\\")')  # as it stands in the notebook's JSON


def source(repository: dict[str, str]) -> str:
    """What pip is given. The default branch is Jupyter Book's."""
    url = repository["url"].rstrip("/")
    branch = quote(repository.get("branch", "master"))
    folder = quote(repository.get("path_to_book", "").strip("/"))
    return f"git+{url}@{branch}" + (f"#subdirectory={folder}" if folder else "")


def stamp(book: Path) -> None:
    repository = yaml.safe_load((book / "_config.yml").read_bytes()).get("repository") or {}
    if not repository.get("url"):
        return
    for path in sorted(book.glob("chapters/*.ipynb")):
        before = path.read_text(encoding="utf-8")
        after = SOURCE.sub(source(repository), before)
        if after != before:
            path.write_text(after, encoding="utf-8")
            print(f"{path} now installs from your repository. Commit it, for Colab to find.")


if __name__ == "__main__":
    stamp(Path(sys.argv[1]))
