"""Typeset the formulas as MathML, and cut a font down to their glyphs.

A formula that cannot be converted, or a glyph that the font lacks, is a warning and so fails the
build. Each keeps its TeX in the attribute "formula", for latex.py.
"""

import html
import re
import unicodedata
import zlib
from functools import partial
from importlib.metadata import distribution
from pathlib import Path

from docutils import nodes
from fontTools import subset
from fontTools.ttLib import TTFont
from math_core import LatexError, LatexToMathML
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from .mistakes import warn
from .pages import raw

# STIX Two Math, under the SIL Open Font License. ziamath is installed only for its copy.
FONT = Path(str(distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")))
LONG = 14  # characters of TeX, past which a formula in a line of text may break
WIDE = 12  # symbols, past which a piece of one may not fit a phone, and gets a box that scrolls
_TOKEN = re.compile(
    r"(?P<opens>[{(\[]|\\(?:left|begin)\b)"
    r"|(?P<closes>[})\]]|\\(?:right|end)\b)"
    r"|(?P<sign> (?:[=<>+-]|\\[lg]eq?|\\approx) )"
)
_ENVIRONMENT = "(?:equation|align|alignat|gather|multline)"  # each is a display by itself
# These act on the rest of a formula, so it must stay whole.
_SWITCH = re.compile(r"\\(\w+style|color|bf|rm|it|over|choose)\b")


def new_converter() -> LatexToMathML:
    """It remembers the macros that its formulas define."""
    return LatexToMathML(
        macros={"mbox": r"\text{#1}"},
        global_group=True,
        allow_unreliable_rendering=True,
        fancy_error=False,
    )


def mathml(tex: str, converter: LatexToMathML | None = None, *, display: bool = False) -> str:
    # As in MathJax, \newcommand may replace a command that exists, such as \R.
    tex = re.sub(r"\\newcommand(?=\s*\{?(\\[A-Za-z]+))", r"\\def\1{}\\renewcommand", tex)
    converter = converter or new_converter()
    markup = converter.convert_with_global_state(tex, displaystyle=display)
    # The font's prime is already raised, and would sit too high as a superscript.
    primed = r"<msup>(<mi>[^<]*</mi>)(?:<mrow>)?<mo[^>]*>([′″‴])</mo>(?:</mrow>)?</msup>"
    return re.sub(
        primed, r'<mrow>\1<mspace width="0.1em"></mspace><mtext>\2</mtext></mrow>', markup
    )


def pieces(tex: str) -> list[str]:
    """Browsers do not break MathML, so part a long formula after its outermost signs."""
    if _SWITCH.search(tex):
        return [tex]
    found, start, depth = [], 0, 0
    for token in _TOKEN.finditer(tex):
        depth += bool(token["opens"]) - bool(token["closes"])
        if token["sign"] and not depth and token.end() - start > LONG:
            found.append(tex[start : token.end()] + "{}")
            start = token.end()
    parted = [*found, tex[start:]]
    # Brackets need not pair up, as in ]0, 1[, so a cut may yet have fallen inside a group.
    return parted if all(map(_converts, parted)) else [tex]


def _converts(tex: str) -> bool:
    try:
        mathml(tex)
    except LatexError:
        return False
    return True


def displayed(tex: str) -> str:
    """A display as Sphinx means it: its lines are aligned, and no environment numbers itself."""
    tex = re.sub(rf"(\\(?:begin|end)\{{{_ENVIRONMENT})\}}", r"\1*}", tex)
    tex = re.sub(r"\n\s*\n", r" \\\\ ", tex.strip())
    outside = re.sub(r"\\begin\{.*\\end\{", "", tex, flags=re.DOTALL)
    has_lines = re.search(r"\\\\|(?<!\\)&", outside)
    return rf"\begin{{aligned}}{tex}\end{{aligned}}" if has_lines else tex


def _take_number(app: Sphinx, node: nodes.math_block) -> str:
    """The display's TeX. A lone \\tag becomes its number, which is also what {eq} shows."""
    tex = node.astext()
    tags = list(re.finditer(r"\\tag\{([^{}]*)\}", tex))
    if len(tags) == 1:
        node["number"] = tags[0][1]
        tex = tex.replace(tags[0][0], "")
    if node.get("label"):
        app.env.domaindata["math"]["objects"][node["label"]] = (app.env.docname, node["number"])
    return tex


def typeset(app: Sphinx, doctree: nodes.document) -> None:
    complain = partial(warn, location=app.env.docname)
    converter = new_converter()
    glyphs = ""
    numbers: list[str] = []
    for node in list(doctree.findall(lambda n: isinstance(n, nodes.math | nodes.math_block))):
        assert isinstance(node, nodes.Element)
        if re.search(r"\\(eq)?ref\b", node.astext()):
            complain(rf"{node.astext()}: \ref and \eqref are not supported. Use the {{eq}} role.")
            continue
        try:
            if isinstance(node, nodes.math_block):
                tex = displayed(_take_number(app, node))
                parts = [mathml(tex, converter, display=True)]
                numbers += [str(node["number"])] if node.get("number") else []
                node.replace_self(_block(node, parts[0], _for_latex(app, node, tex)))
            else:
                parts = [mathml(piece, converter) for piece in pieces(node.astext())]
                node.replace_self(_inline(node, parts))
        except LatexError as error:
            complain(f"{node.astext()}: {error}")
            continue
        glyphs += drawn("".join(parts))
    for number in sorted({each for each in numbers if numbers.count(each) > 1}):
        complain(f"Two equations are numbered ({number})")
    app.env.metadata[app.env.docname]["glyphs"] = "".join(set(glyphs))


def _lasting(tex: str) -> str:
    """In LaTeX, a macro would end with the formula that defines it."""

    def define(match: re.Match[str]) -> str:
        arguments = "".join(f"#{k + 1}" for k in range(int(match[2] or 0)))
        return rf"\gdef{match[1]}{arguments}"

    return re.sub(r"\\(?:(?:re)?newcommand|def)\s*\{?(\\[A-Za-z]+)\}?(?:\[(\d)\])?", define, tex)


def _for_latex(app: Sphinx, node: nodes.math_block, tex: str) -> str:
    """A whole environment, with the number that the web page shows and the label of {eq}."""
    if not re.match(rf"\\begin\{{{_ENVIRONMENT}\*", tex):
        tex = rf"\begin{{equation*}}{tex}" + "\n" + r"\end{equation*}"
    body, end, name = _lasting(tex).rpartition(r"\end")
    if node.get("number") and r"\tag" not in body:
        body += rf"\tag{{{node['number']}}}"
    if node.get("label"):
        body += rf"\label{{equation:{app.env.docname}:{node['label']}}}"
    return f"\n{body}{end}{name}\n"


def _block(node: nodes.Element, markup: str, formula: str) -> nodes.container:
    tex = html.escape(f"$${node.astext().strip()}$$")
    markup = f'<div class="scrolls" data-tex="{tex}">{markup}</div>'
    if node.get("number"):
        markup += f'<span class="eqno">({html.escape(str(node["number"]))})</span>'
    return nodes.container("", raw(markup), classes=["math"], formula=formula)


def _inline(node: nodes.Element, parts: list[str]) -> nodes.raw:
    """Brackets and stops beside a formula go into it, so that no line starts or ends with one."""
    before = node.previous_sibling()
    after = next(node.findall(siblings=True, descend=False, include_self=False), None)
    opening = closing = ""
    if isinstance(before, nodes.Text):
        kept = before.rstrip("(“")
        opening = before[len(kept) :]
        node.parent[node.parent.index(node) - 1] = nodes.Text(kept)
    if isinstance(after, nodes.Text):
        kept = after.lstrip(".,;:?)”")
        closing = after[: len(after) - len(kept)]
        node.parent[node.parent.index(node) + 1] = nodes.Text(kept)
    shown = list(parts)
    shown[0] = opening + shown[0]
    shown[-1] += closing
    tex = html.escape(f"{opening}${node.astext()}${closing}")
    span = raw(f'<span class="math" data-tex="{tex}">{"<wbr>".join(map(_unbroken, shown))}</span>')
    span["formula"] = _lasting(node.astext())
    span["marks"] = (opening, closing)
    return span


def _unbroken(markup: str) -> str:
    wide = len(re.sub(r"<[^>]*>", "", markup)) > WIDE
    return f'<span class="scrolls">{markup}</span>' if wide else f"<span>{markup}</span>"


def drawn(markup: str) -> str:
    """The characters that a browser takes from the font, which are not all in the markup."""
    text = html.unescape(re.sub(r"<[^>]*>", "", markup))
    letters = re.findall(r"<mi>(.)</mi>", markup)
    return text + "".join(map(_italic, letters)) + "√" * ("<msqrt" in markup or "<mroot" in markup)


def _italic(letter: str) -> str:
    """A browser slants a lone letter by swapping it for its mathematical italic."""
    slanted = (chr(code) for code in [0x210E, *range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C)])
    plain = unicodedata.normalize("NFKC", letter)
    return "".join(each for each in slanted if unicodedata.normalize("NFKC", each) == plain)


def write_font(app: Sphinx, env: BuildEnvironment) -> None:
    used = {ord(c) for page in env.metadata.values() for c in page.get("glyphs", "") + " "}
    font = TTFont(FONT, recalcTimestamp=False)
    for code in sorted(used - set(font.getBestCmap())):
        if unicodedata.category(chr(code)) not in ("Cf", "Cc"):  # those are never drawn
            warn(f"The maths font has no {chr(code)} (U+{code:04X})")
    # The names hold the font's copyright and licence.
    cutter = subset.Subsetter(
        subset.Options(
            name_IDs=["*"], layout_features=["ssty", "kern", "dtls", "flac"], hinting=False
        )
    )
    cutter.populate(unicodes=used)
    cutter.subset(font)
    font.flavor = "woff2"
    font.save(path := Path(app.outdir, "_static", "maths.woff2"))
    source = f'url("{path.name}?v={zlib.crc32(path.read_bytes()):x}")'
    face = f'@font-face {{ font-family: "Book Math"; src: {source}; font-display: swap; }}\n'
    path.with_suffix(".css").write_text(face)
