"""The book's notebooks, and which of them keep the house rules."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
CLAIMS = ROOT / "tests" / "claims"
FIND_TOOLS = f"import sys; sys.path.insert(0, {str(ROOT)!r})"  # for a notebook's kernel


def has_house_rules(notebook: Path) -> bool:
    """A notebook opts in by having a claims script."""
    return (CLAIMS / f"{notebook.stem}.py").exists()


NOTEBOOKS = sorted((ROOT / "chapters").glob("*.ipynb"))
SECTIONS = [path for path in NOTEBOOKS if has_house_rules(path)]
