"""A Jupyter Book with its default settings, and the chapter copied into it."""

import os
import shutil
import subprocess

from matplotlib.image import imsave

from ..helpers import CHAPTER, HOUSE_PAGES, JUPYTER_BOOK, ROOT, SECTIONS

FOLDER = "part two/nets"
LISTED = ["index", *(path.stem for path in SECTIONS)]
LINE = "sphinx: {extra_extensions: [nnchap.book]}"

# It has each of the chapter's conventions, and labels that the chapter has too.
OWN_PAGE = """
# NN.1.1 Trees

<div class="hero"></div>

**Exercise 3** See Exercise 3, Smith (2001), Figure NN.1, equation (NN.1) and the scene "XOR".

(cybenko-1989)=
## Going deeper: roots

```{figure} picture.png
:name: figure-NN-1
A picture.
```

$$a = b$$ (sum)

(exercise-3)=
## Links

See {numref}`figure-NN-1`, {eq}`sum`, {ref}`exercise-3` and {ref}`cybenko-1989`.
""".replace("NN", CHAPTER)


def write(source):
    """The host's pages come before and after the chapter's."""
    (source / FOLDER).mkdir(parents=True)
    for path in (ROOT / "chapters").iterdir():
        if path.is_file() and (path.stem in HOUSE_PAGES or path.suffix not in (".ipynb", ".md")):
            shutil.copy(path, source / FOLDER)
    files = [*(f"{FOLDER}/{name}" for name in LISTED), "after"]
    entries = "".join(f"  - file: {name}\n" for name in files)
    (source / "_toc.yml").write_text(f"format: jb-book\nroot: intro\nchapters:\n{entries}")
    (source / "_config.yml").write_text(f"title: A host\n{LINE}\n")
    (source / "intro.md").write_text("# Welcome\n\nExercise 99 is hard.\n")
    (source / "after.md").write_text(OWN_PAGE)
    (source / "_static").mkdir()
    (source / "_static" / "chapter.css").write_text(".mine { color: red }")
    imsave(source / "picture.png", [[0, 1], [2, 3]])


def build(source, *options, site=""):
    """`site` is a folder with an installed nnchap, to use in place of the repository's."""
    environment = os.environ | {"PYTHONPATH": str(site)}
    command = [*JUPYTER_BOOK, source, "-q", "--keep-going", *options]
    return subprocess.run(command, cwd=source, env=environment, capture_output=True, text=True)
