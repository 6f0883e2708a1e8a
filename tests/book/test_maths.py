"""Formulas become MathML as the book is built."""

import pytest
from fontTools.ttLib import TTFont

from nnchap.book.maths import drawn, mathml, pieces


def test_the_font_keeps_what_a_browser_draws_but_the_markup_lacks(book):
    needed = set(drawn(mathml(r"\sqrt{h \varepsilon x}")))
    assert {"√", "\N{PLANCK CONSTANT}", "\N{MATHEMATICAL ITALIC SMALL X}"} <= needed
    font = TTFont(book / "_static" / "maths.woff2")
    assert set(map(ord, needed)) <= set(font.getBestCmap())
    assert "MATH" in font
    assert "Open Font License" in font["name"].getDebugName(13)


def test_a_long_formula_is_parted_only_outside_its_brackets():
    assert pieces(r"\sigma(2w^\top x + 2b + c) = \frac{a + b}{2}") == [
        r"\sigma(2w^\top x + 2b + c) = {}",
        r"\frac{a + b}{2}",
    ]


@pytest.mark.parametrize(
    "tex",
    [
        "a + b",
        r"\left| f(x) - g(x) + h(x) - k(x) \right|",
        r"\begin{matrix} first + second + third & b \end{matrix}",
        r"\displaystyle first + second + \sum_i x_i",
        r"]0, 1] \cup \frac{(first + second + third)}{first + second + third}",
    ],
)
def test_a_formula_is_never_parted_if_short_or_inside_a_group(tex):
    assert pieces(tex) == [tex]
