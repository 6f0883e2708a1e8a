"""The network as a regression for your own table."""

from .. import _checks as checks
from ..losses import LOG_LOSS, SQUARED_ERROR
from ..stream import Stream, as_stream
from ..table.prepare import prepare
from . import notes
from .data import check_classes, standardized
from .fit import METHODS, Fit, finished
from .penalty import STEPS
from .tries import WEAK_DECAY, is_truth_table, long_lists, parameters, train


def fit_network(
    X: object,
    y: object,
    width: int = 8,
    seed: int | Stream = 1,
    *,
    decay: float | str = "auto",
    steps: int | None = None,
) -> Fit:
    """Fit one hidden layer of tanh neurons to a table, with a penalty that it chooses itself.

    A number is fitted by least squares, and two classes by log-loss. Print the result to see the
    penalty and the effective number of parameters, which mean what they do in ridge regression.

    Args:
        X: The inputs, as an array with a row for each point, a data frame or the result of
            read_table. A column of text or categories becomes indicator columns, as in R's lm. A
            table with named columns loses incomplete rows and columns of names, with a note.
        y: Numbers, or two classes of any type, or the name of the column of X that holds them.
            A y with just two different values is two classes.
        width: The number of hidden neurons.
        seed: An integer, or a Stream to go on drawing from.
        decay: The penalty on the squared weights, in standardized units. "auto" estimates it from
            the data, and 0 turns it off.
        steps: The most steps of Levenberg–Marquardt to take. The default suits most tables.

    Returns:
        A Fit, which predicts a number or the probability of the second class.
    """
    width = checks.whole("width", width, 1, checks.MAX_WIDTH)
    steps = STEPS if steps is None else checks.whole("steps", steps, 0, checks.MAX_STEPS)
    given, stream = checks.decay(decay), as_stream(seed)
    data = standardized(prepare(X, y, width=width))
    check_classes(data)
    X, y = data.scaled
    lists = long_lists(data.design)
    checks.effort(len(y), parameters(X.shape[1], lists, width))

    loss = LOG_LOSS if data.classes else SQUARED_ERROR
    network, history, used, effective = train(X, y, width, stream, loss, given, steps, lists=lists)
    network.output = loss.output

    # A wild row or a long tail leaves a pattern in the residuals, which more width would not mend.
    said = notes.of_table(data, network) or notes.of_residuals(data, network)
    said = notes.of_leak(data) + notes.of_codes(data) + said + notes.of_shrinkage(data, network)
    source = "chosen from the data" if given is None else "given"
    if given is None and used == WEAK_DECAY and is_truth_table(X, y):
        source = "almost none, since y is a truth table and is taken as exact"
    penalty = (
        f"weight decay {used:.2g} ({source}), "
        f"{effective:.1f} effective parameters of {len(network.theta):,}"
    )
    return finished(data, network, history, METHODS["lm"], said, penalty)
