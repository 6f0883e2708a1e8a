"""A bundle does what its modules do, or is never made."""

import re

import pytest

from nnchap.labs import _bundle

from .node import evaluate

OTHER = "export const a = 1;\nexport function* b() {}\n"


@pytest.fixture
def entry(tmp_path):
    (tmp_path / "package.json").write_text('{"type": "module"}')
    (tmp_path / "other.js").write_text(OTHER)
    return tmp_path / "entry.js"


@pytest.mark.parametrize(
    "source",
    [
        'export const value = [`// ${1}`, "import", \'export\', "http://a"];',
        "/* a\n`\n*/\n/** b */ const c = 2;\n/** d */\nexport const value = c\n  * 3;",
        'import {\n  a,\n  b,\n} from "./other.js";\nexport const value = [a, b.name];',
        'import data from "./package.json" with { type: "json" };\nexport const value = data;',
    ],
)
def test_a_bundle_gives_what_node_gives(entry, source):
    entry.write_text(source)
    direct, bundled = evaluate(
        f'import {{ value }} from "{entry.as_uri()}";\n'
        f"console.log(JSON.stringify([value, {_bundle.join(entry)}.value]));"
    )
    assert bundled == direct


@pytest.mark.parametrize(
    "source",
    [
        'import { a as c } from "./other.js";',
        'import { a } from "lodash";',
        'import { a } from "./entry.js";',
        'const later = () => import("./other.js");',
        'import other from "./other.js";',
        "export let a = 1;",
        'export { a } from "./other.js";',
        "let a = await 1;",
        "const a = `\n// a line that must not be dropped\n`;",
        'const a = "\\\n  an indent that must not be dropped";',
    ],
)
def test_what_cannot_be_translated_is_refused(entry, source):
    entry.write_text(f"// A module.\n{source}\n")
    with pytest.raises(SyntaxError, match=r"entry\.js: .*(cannot translate|cycle)"):
        _bundle.join(entry)


def test_the_scripts_keep_the_rules_that_biome_cannot():
    """Its formatter leaves long comments and strings, and it has no rule on `[a, b] = [c, d]`."""
    faults = [
        f"{path.parent.name}/{path.name}:{number}"
        for path in _bundle.HERE.glob("js/**/*.js")
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        if len(line) > 110 or re.match(r" *(const |let )?\[.*\] = \[", line)
    ]
    assert faults == []
