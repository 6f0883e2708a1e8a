"""A Jupyter Book with its default settings, and the chapter copied into it."""

import shutil

from matplotlib.image import imsave

from ..helpers import CHAPTER, HOUSE_PAGES, ROOT, SECTIONS
from . import scratch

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
    files = {
        "_toc.yml": scratch.contents("intro", *(f"{FOLDER}/{name}" for name in LISTED), "after"),
        "_config.yml": f"title: A host\n{LINE}\n",
        "intro.md": "# Welcome\n\nExercise 99 is hard.\n",
        "after.md": OWN_PAGE,
        "_static/chapter.css": ".mine { color: red }",
    }
    scratch.write(source, files)
    imsave(source / "picture.png", [[0, 1], [2, 3]])
