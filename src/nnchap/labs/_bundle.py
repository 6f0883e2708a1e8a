"""Join the labs' JavaScript modules into one script, so that building needs no Node.

It translates `import { a, b } from "./module.js"`, a default import of JSON, and `export` before
a const, class or function. Any other import or export is a SyntaxError. So is a string that runs
over the end of a line, since the script is made smaller by dropping comment lines and indents.
"""

import json
import re
from collections.abc import Collection
from pathlib import Path

HERE = Path(__file__).parent

_COMMENT = re.compile(r"^ *(//.*|/\*([^*]|\*(?!/))*\*/)\n", re.MULTILINE)
_BOUND = r'\{\s*\w+(?:,\s*\w*)*\s*\}|\w+(?= from ".*json")'
_IMPORT = re.compile(rf'^import ({_BOUND}) from "(\.[^"]*)"(?: with .*)?;\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|function\*?) (\w+))", re.MULTILINE)
_UNKNOWN = re.compile(r"^(import|export)\b|^((const|let) .*= )?await\b|\bimport[(.]|\\$")


def _parse(path: Path) -> tuple[list[tuple[str, str]], list[str], str]:
    """A module's imports (what is bound, and from where), its exports, and the rest of it."""
    source = _COMMENT.sub("", path.read_text(encoding="utf-8"))
    lines = _EXPORT.sub("", _IMPORT.sub("", source)).splitlines()
    for line in lines:
        if _UNKNOWN.search(line) or line.count("`") % 2:
            raise SyntaxError(f"{path}: the bundler cannot translate this line: {line}")
    body = "\n".join(line.lstrip() for line in lines)
    return _IMPORT.findall(source), _EXPORT.findall(source), body


def join(*entries: Path) -> str:
    """An expression whose value is all that the entry modules export."""
    names: dict[Path, str] = {}
    definitions: list[str] = []

    def module(path: Path, chain: list[Path]) -> str:
        if path in chain:
            raise SyntaxError(f"{chain[-1]}: importing {path.name} makes a cycle")
        if path.suffix == ".json":
            return json.dumps(json.loads(path.read_bytes()))
        imports, exports, body = _parse(path)
        links = "".join(
            f"const {bound} = {define(path.parent / origin, [*chain, path])};\n"
            for bound, origin in imports
        )
        return f"(() => {{\n{links}{body}\nreturn {{ {', '.join(exports)} }};\n}})()"

    def define(path: Path, chain: list[Path]) -> str:
        path = path.resolve()
        if path not in names:
            value = module(path, chain)
            names[path] = f"${len(names)}"
            definitions.append(f"const {names[path]} = {value};\n")
        return names[path]

    exported = ", ".join(f"...{define(entry, [])}" for entry in entries)
    return f'(() => {{\n"use strict";\n{"".join(definitions)}return {{ {exported} }};\n}})()'


def _start(entry: str, function: str, kinds: Collection[str]) -> str:
    """Call a way in with the worker and the labs' views. KIND/view.js exports KINDView."""
    worker = f"{join(HERE / 'js/engine/worker.js')}.serve();"
    modules = join(HERE / "js" / entry, *(HERE / "js" / kind / "view.js" for kind in kinds))
    views = ", ".join(f"{kind}: all.{kind}View" for kind in kinds)
    return f"((all) => all.{function}({json.dumps(worker)}, {{ {views} }}))({modules});\n"


def widget_module() -> str:
    """For anywidget."""
    kinds = sorted(path.parent.name for path in HERE.glob("js/*/view.js"))
    return f"export default {_start('notebook.js', 'widget', kinds)}"


def page_script(kinds: Collection[str]) -> str:
    """For a page with these labs. A classic script, since a folder cannot serve modules."""
    return _start("book.js", "mount", kinds)


def hero_script() -> str:
    """For the book's front page."""
    return f"{join(HERE / 'js/hero.js')}.mount();\n"


def stylesheet() -> str:
    """What all labs share, and then the styles that any folder keeps beside its scripts."""
    sheets = [HERE / "lab.css", *sorted(HERE.glob("js/*/*.css"))]
    return "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
