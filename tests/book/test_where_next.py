"""The closing page's own code, run in each library, and the glossary that goes with the chapter."""

import json
import re
import shutil
import sys
from functools import cache

import numpy as np
import pytest

from nnchap import Network

from ..helpers import ROOT, SECTIONS, WHOLE, close, soup, sources
from . import scratch

PAGE = (ROOT / "chapters/where-next.md").read_text(encoding="utf-8")
OURS, SCIKIT_LEARN, PYTORCH, NNET = BLOCKS = re.findall(r"```\w+\n(.*?)```", PAGE, re.DOTALL)
PROSE = " ".join(re.sub(r"```.*?```", "", PAGE, flags=re.DOTALL).split())
SCORE = re.search(r"the same training \S+ (\d\.\d+)", PROSE)[1]
GAP = float(re.search(r"further from ours than (\S+) standard deviations", PROSE)[1])
DECAY = float(re.search(r"decay=(\d+)", OURS)[1])
# Bold words that only stress a phrase.
NOT_TERMS = {"exists", "training finds it", "holds on new data"}


def run(folder, *command):
    done = scratch.run(folder, *command)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


def python(folder, block, arrays, program=sys.executable):
    """Run our block and then this one. Return the arrays asked for, if each printed the score."""
    report = f"import json; print(json.dumps([each.tolist() for each in {arrays}]))"
    *scores, last = run(folder, program, "-c", f"{OURS}\n{block}\n{report}")
    assert scores == [SCORE] * (2 if block else 1)
    return [np.array(each) for each in json.loads(last)]


class Ours:
    def __init__(self, folder):
        self.folder = folder
        self.X, self.y, *parts = python(
            folder, "", "[X, y, *fit.network.weights, *fit.network.biases]"
        )
        self.network = Network(parts[:2], parts[2:])

    def error(self, network):
        return np.sum((network(self.X) - self.y) ** 2) / 2

    def agrees(self, network, gap=GAP):
        assert [W.shape for W in network.weights] == [(2, 8), (1, 2)]
        close(network(self.X), self.network(self.X), gap * self.y.std())


def penalty(*arrays):
    return DECAY * sum(np.sum(each**2) for each in arrays) / 2


@pytest.fixture(scope="module")
def ours(tmp_path_factory):
    return Ours(tmp_path_factory.mktemp("where-next"))


def test_scikit_learn_lowers_our_loss_with_the_biases_free(ours):
    asked = "[*model.coefs_, *model.intercepts_, np.array(model.loss_)]"
    W1, W2, b1, b2, loss = python(ours.folder, SCIKIT_LEARN, asked)
    network = Network([W1.T, W2.T], [b1, b2])
    close(loss * len(ours.y), ours.error(network) + penalty(W1, W2), 1e-6)
    ours.agrees(network)


def test_scikit_learns_defaults_and_its_softmax_are_as_the_page_says():
    from sklearn.neural_network import MLPClassifier, MLPRegressor

    assert (MLPRegressor().activation, MLPRegressor().solver) == ("relu", "adam")
    model = MLPClassifier(random_state=1).partial_fit(np.eye(3), range(3), classes=range(3))
    assert model.out_activation_ == "softmax"


@pytest.mark.weekly
def test_pytorch_lowers_the_very_loss_that_we_do(ours):
    assert (ROOT / ".venv-weekly/.done").exists(), "PyTorch is missing. Run `make weekly`."
    program = ROOT / ".venv-weekly/bin/python"
    W1, b1, W2, b2 = python(ours.folder, PYTORCH, "net.parameters()", program)
    network = Network([W1, W2], [b1, b2])
    theirs, our = (ours.error(each) + penalty(each.theta) for each in (network, ours.network))
    assert theirs == pytest.approx(our, rel=1e-3)
    ours.agrees(network)


@pytest.mark.weekly
def test_nnet_lowers_our_loss_with_the_outputs_bias_shifted(ours):
    assert shutil.which("Rscript"), "R is missing. On Debian: sudo apt-get install r-cran-nnet"
    report = 'cat("\\n", sprintf("%.17g", c(fit$value, fit$wts)))'
    (ours.folder / "fit.R").write_text(NNET + report)
    score, numbers = run(ours.folder, "Rscript", "fit.R")
    assert score == SCORE
    # Each neuron's bias comes before its weights. Halving them turns a sigmoid into a tanh.
    loss, *halved = np.array(numbers.split(), float) / 2
    hidden, (shifted, *v) = np.reshape(halved[:-3], (2, -1)), halved[-3:]
    network = Network([hidden[:, 1:], [v]], [hidden[:, 0], [2 * shifted + sum(v)]])
    close(loss, ours.error(network) + penalty(np.array(halved)), 1e-6)
    ours.agrees(network)


def test_the_code_fits_a_narrow_screen():
    assert max(len(line) for block in BLOCKS for line in block.splitlines()) <= 72


def test_the_glossary_has_every_term_that_the_chapter_sets_in_bold():
    """A term is bold and in lower case. Controls start with a capital, and morals end in a stop."""
    glossary = (ROOT / "chapters/glossary.md").read_text(encoding="utf-8")
    heads = re.findall(r"^\*\*.+?\*\*(?:\s\([^)]*\))?", glossary, re.MULTILINE)
    names = " ".join(" ".join(heads).lower().split())
    text = "\n".join([PAGE, *(cell for path in SECTIONS for cell in sources(path, "markdown"))])
    bold = re.findall(r"\*\*(.+?)\*\*", re.sub(r"```.*?```|`.*?`", "", text, flags=re.DOTALL))
    terms = {each.lower() for each in bold if each[0].islower() and each[-1] != "."} - NOT_TERMS
    assert {"knot", "softmax"} < terms
    assert not WHOLE or "ridge" in terms
    assert {term for term in terms if not re.search(rf"\b{term.removesuffix('s')}", names)} == set()


def test_a_glossary_entry_leads_to_a_page_that_uses_its_term_outside_the_exercises(book):
    @cache
    def taught(name):
        page = soup(book / "chapters" / name).article
        for part in page.select("#exercises"):
            part.decompose()
        return " ".join(page.text.lower().split())

    unused = []
    for entry in soup(book / "chapters/glossary.html").select("article p:has(> strong)"):
        term = entry.strong.text.lower().strip(".")
        for link in entry.select("a[href*='.html#']")[:1]:
            text = taught(link["href"].split("#")[0])
            unused += [each for each in term.split(" and ") if each not in text]
    assert not unused, f"The pages do not use {', '.join(unused)}"
