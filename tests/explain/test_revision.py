"""The revision sheet's formulas, against the books' own."""

import pytest

from id3.explain.blocks import Formula
from id3.explain.notation import NOTATIONS
from id3.explain.revision import algorithms, formulas
from id3.explain.words import Words
from id3.writing.to_text import plain_text

BOOKS = {
    "zhou": [  # Equations 4.1 to 4.6, and 4.12.
        "Ent(D) = -Σ[k] p[k] log2 p[k]",
        "Gain(D, a) = Ent(D) - Σ[v] |D[v]|/|D| Ent(D[v])",
        "Gain_ratio(D, a) = Gain(D, a)/IV(a)",
        "IV(a) = -Σ[v] |D[v]|/|D| log2 |D[v]|/|D|",
        "Gini(D) = 1 - Σ[k] p[k]^2",
        "Gini_index(D, a) = Σ[v] |D[v]|/|D| Gini(D[v])",
        "Gain(D, a) = ρ × Gain(D̃, a)",
    ],
    "li": [
        "H(D|A) = Σ[i] |D[i]|/|D| H(D[i])",
        "g(D, A) = H(D) - H(D|A)",
        "g[R](D, A) = g(D, A)/H[A](D)",
        "C[α](T) = C(T) + α|T|",
    ],
    "han": ["Gain(A) = Info(D) - Info[A](D)", "GainRatio(A) = Gain(A)/SplitInfo[A](D)"],
    "mitchell": ["Gain(S, A) = Entropy(S) - Σ[v] |S[v]|/|S| Entropy(S[v])"],
    "plain": ["Gain(D, A) = ρ × (H(D̃) - H(D̃|A))", "t = (x[n] + x[n+1]) / 2"],
}


@pytest.mark.parametrize("notation", NOTATIONS)
def test_the_formulas_are_the_books(notation):
    words = Words("en", notation)
    written = [plain_text([each], words).strip() for each in formulas(words) if isinstance(each, Formula)]
    assert set(BOOKS[notation]) - set(written) == set()


def test_each_algorithm_has_its_criterion_in_the_books_terms():
    grid = algorithms(Words("zh", "li"))[1]
    criteria = dict(zip(grid.header, grid.rows[1], strict=True))
    assert "信息增益最大" in criteria["ID3"]
    assert "信息增益比最大" in criteria["C4.5"]
    assert "基尼指数最小" in criteria["CART"]
