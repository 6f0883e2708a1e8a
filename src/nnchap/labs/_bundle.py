"""Join the labs' JavaScript modules into one script, so that building needs no Node.

It translates `import { a, b } from "./module.js"`, a default import of JSON, and `export` before
a const, class or function. Any other import or export is a SyntaxError.
"""

import json
import re
from collections.abc import Collection
from pathlib import Path

from ._scan import COMMENT, TEXT, mask

HERE = Path(__file__).parent

# These read the masked source, so that they never match inside a string.
_IMPORT = rf"^import (?P<names>\{{[\w\s,]*\}}|\w+) from (?P<path>{TEXT}+)(?: with \{{.*\}})?;\n"
_EXPORT = r"^export (?=(?:const|class|function\*?) (?P<export>[\w$]+))"
_UNNEEDED = rf"^ *{COMMENT}+\n|^ +"  # a comment line, or an indent
_UNKNOWN = r"(?<![\w$])(?<![^.]\.)(?P<unknown>import|export)(?![\w$])"
_TOP_AWAIT = r"^(?P<waits>(?:(?:const|let) [^=\n]+= )?await\b)"
_PARTS = re.compile("|".join([_IMPORT, _EXPORT, _UNNEEDED, _UNKNOWN, _TOP_AWAIT]), re.MULTILINE)


def _parse(source: str) -> tuple[list[tuple[str, str]], list[str], str]:
    """A module's imports (what is bound, and from where), its exports, and the rest of it."""
    imports, exports, kept, at = [], [], [], 0
    for part in _PARTS.finditer(mask(source)):
        if part["unknown"] or part["waits"]:
            line = source.count("\n", 0, part.start())
            text = source.split("\n")[line].strip()
            raise SyntaxError(f"line {line + 1}: the bundler cannot translate `{text}`")
        if part["names"]:
            imports.append((part["names"], source[slice(*part.span("path"))][1:-1]))
        elif part["export"]:
            exports.append(part["export"])
        kept.append(source[at : part.start()])
        at = part.end()
    return imports, exports, "".join(kept) + source[at:]


def join(*entries: Path) -> str:
    """An expression whose value is all that the entry modules export."""
    names: dict[Path, str] = {}
    exports: dict[Path, list[str]] = {}
    definitions: list[str] = []

    def link(bound: str, origin: str, chain: tuple[Path, ...]) -> str:
        path = (chain[-1].parent / origin).resolve()
        if not origin.startswith(".") or not path.is_file():
            raise SyntaxError(f'"{origin}" is not a file beside this one')
        if path in chain:
            raise SyntaxError(f'importing "{origin}" makes a cycle')
        if bound.startswith("{") == (path.suffix == ".json"):
            raise SyntaxError(f"import {bound}: take a module's names in braces, and JSON whole")
        name = define(path, chain)
        if path in exports:
            for wanted in filter(None, map(str.strip, bound[1:-1].split(","))):
                if wanted not in exports[path]:
                    raise SyntaxError(f'`{wanted}` is not a name that "{origin}" exports')
        return f"const {bound} = {name};\n"

    def define(path: Path, chain: tuple[Path, ...]) -> str:
        if path not in names:
            source = path.read_text(encoding="utf-8")
            if path.suffix == ".json":
                value = json.dumps(json.loads(source))
            else:
                try:
                    imports, exports[path], body = _parse(source)
                    links = "".join(link(*pair, (*chain, path)) for pair in imports)
                except SyntaxError as error:
                    raise SyntaxError(f"{path.parent.name}/{path.name}: {error}") from None
                value = f"(() => {{\n{links}{body}\nreturn {{ {', '.join(exports[path])} }};\n}})()"
            names[path] = f"${len(names)}"
            definitions.append(f"const {names[path]} = {value};\n")
        return names[path]

    exported = ", ".join(f"...{define(entry.resolve(), ())}" for entry in entries)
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
