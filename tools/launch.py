"""python -m tools.launch BOOK [FOLDER]: ready the notebooks for Colab, Binder and a hub.

Colab fetches one notebook and does not say where from, so each install cell gets the repository.
Binder and a hub copy a whole branch, so FOLDER gets the only files that it should have.
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

import yaml

BRANCH = "launch-notebooks"
NEEDED = ["chapters", ":!chapters/*.md", "src", "pyproject.toml", "LICENSE"]
NEEDED += ["requirements.txt", "runtime.txt"]  # for Binder
SOURCE = re.compile(r'(?<="SOURCE = \\")[^"]*(?=\\")')  # as it stands in the notebook's JSON


def source(repository: dict[str, str]) -> str:
    """What pip is given. The default branch is Jupyter Book's."""
    url = repository["url"].rstrip("/")
    branch = quote(repository.get("branch", "master"))
    folder = quote(repository.get("path_to_book", "").strip("/"))
    return f"git+{url}@{branch}" + (f"#subdirectory={folder}" if folder else "")


def stamp(book: Path, repository: dict[str, str], buttons: dict[str, str]) -> None:
    copies_branch = buttons.get("binderhub_url") or buttons.get("jupyterhub_url")
    if copies_branch and repository.get("branch") != BRANCH and (book / "homework").exists():
        sys.exit(
            "Binder and a hub give students the whole branch, with the homework's solutions. "
            f"In _config.yml, set the repository's branch to {BRANCH}: see docs/publishing.md."
        )
    for path in sorted(book.glob("chapters/*.ipynb")):
        before = path.read_text(encoding="utf-8")
        after = SOURCE.sub(source(repository), before)
        if after != before:
            path.write_text(after, encoding="utf-8")
            print(f"{path} now installs from your repository.")


def gather(book: Path, repository: dict[str, str], folder: Path) -> None:
    """Only files that git tracks, so that nothing left lying in the folders goes out."""
    listed = subprocess.check_output(["git", "ls-files", "-z", *NEEDED], cwd=book, text=True)
    tracked = [book / name for name in listed.split("\0") if (book / name).is_file()]
    for path in book.glob("chapters/*.ipynb"):
        if path not in tracked:
            print(f"{path} is left out. If a page links to it, `git add` it and publish again.")
    shutil.rmtree(folder, ignore_errors=True)
    top = folder / repository.get("path_to_book", "").strip("/")
    for path in tracked:
        copy = top / path.relative_to(book)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    (top / "README.md").write_text("Open a notebook in `chapters`, and run its cells.\n")


def ready(book: Path, folder: Path | None = None) -> None:
    config = yaml.safe_load((book / "_config.yml").read_bytes())
    repository = config.get("repository") or {}
    if repository.get("url"):
        stamp(book, repository, config.get("launch_buttons") or {})
    elif folder:
        sys.exit("Give _config.yml a repository to install from: see docs/publishing.md.")
    if folder:
        gather(book, repository, folder)


if __name__ == "__main__":
    ready(*map(Path, sys.argv[1:]))
