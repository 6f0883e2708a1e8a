"""Does a network beat a regression on this table? Fit both to some rows, and score the others.

Three rivals, each able to do more than the one before, meet the same five folds. The verdict goes
to the simplest that no other clearly beats.
"""

import textwrap
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _checks as checks
from .._arrays import Array
from .._progress import progress
from ..activations import sigmoid
from ..losses import LOG_LOSS, SQUARED_ERROR, Loss
from ..stream import Stream, as_stream
from ..table.prepare import prepare
from . import notes, summary, units
from .data import Data, check_classes, standardized
from .penalty import STEPS, regress
from .summary import FOLDS
from .tries import train

if TYPE_CHECKING:
    from matplotlib.figure import Figure

RIVALS = ("linear", "bent", "network")  # simplest first. Before them comes "nothing", a constant.
QUARTILES = (0.25, 0.5, 0.75)  # where the bent line may bend
NOISE = 2  # standard errors, as in the usual test at 5%
NEGLIGIBLE = 0.001  # of the constant's loss: a smaller gain would not show in R²
STRETCHES = (1, 1.5, 2, 3, 4, 6)  # of a classifier's log-odds: see `emboldened`
TAIL = 0.02  # a curve skips this share of the rows at each end, where few rows hold it
POINTS = 25  # along a curve
AVERAGED = 100  # rows behind each point of a curve. More cost time, and hardly move it.

Model: TypeAlias = Callable[[Array], Array]  # from rows of X to z: y itself, or its log-odds


class Fold(NamedTuple):
    held_out: NDArray[np.bool_]
    models: dict[str, Model]  # fitted to the other rows


class Effect(NamedTuple):
    """The mean prediction as one input varies. For two classes that is a probability."""

    name: str
    grid: list[Any]  # the input's values: numbers, or categories with the commonest first
    networks: list[list[float]]  # a curve for each fold
    line: list[float]  # the regression's, averaged over the folds


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """What `compare` found. Print it for a summary.

    Attributes:
        scores: The held-out R² of "linear", "bent" and "network", or for two classes the log-loss.
        verdict: The simplest that is not clearly beaten: "nothing", "linear", "bent" or "network".
        sentence: The verdict in words.
        notes: A sentence for each thing that was done to the table, or that could mislead.
        fold_scores: Each rival's score on each of the five folds.
        spreads: The standard deviation of those five.
        misses: Each rival's median distance from y, or the share of rows that it misclassifies.
        baseline: The score of predicting the mean, whatever the inputs.
        effects: For each input its `name`, a `grid` of its values, and along that grid the curves
            of the five `networks` and of the regression's `line`.
        target: The name of y.
        classes: The two labels in sorted order, or None for a regression.
        rows: How many rows were used.
        groups: How many groups they form. With no groups, each row is one.
    """

    scores: dict[str, float]
    verdict: str
    sentence: str
    notes: tuple[str, ...]
    fold_scores: dict[str, list[float]]
    spreads: dict[str, float]
    misses: dict[str, float]
    baseline: float
    effects: list[Effect]
    target: str
    classes: tuple[Any, ...] | None
    rows: int
    groups: int

    def plot(self, inputs: Iterable[Hashable] | None = None) -> "Figure":
        """Return a Figure of what the named inputs do, or else the twelve that do most."""
        from ..figures.effects import panels  # not at the top: `import nnchap` loads only numpy

        return panels(self, inputs)

    def __repr__(self) -> str:
        groups = f" in {self.groups:,} groups" if self.groups < self.rows else ""
        inputs = f"{len(self.effects):,} input{'' if len(self.effects) == 1 else 's'}"
        target = f"{self.target} = {self.classes[1]!r}" if self.classes else self.target
        measure, miss = ("log-loss", "misclassified") if self.classes else ("R²", "typical miss")
        table = [f"{'':8}{'held-out ' + measure:>19}{'spread':>10}{miss:>15}"]
        for name, score in self.scores.items():
            missed = f"{self.misses[name]:.1%}" if self.classes else summary.size(self.misses[name])
            table.append(
                f"{name:8}{summary.score(score):>19}"
                f"{'±' + summary.score(self.spreads[name]):>10}{missed:>15}"
            )
        if self.classes:
            table.append(
                f"Lower is better. Ignoring the inputs scores {summary.score(self.baseline)}."
            )
        head = f"Predicting {target} from {inputs}: {self.rows:,} rows{groups}, {FOLDS} folds"
        remarks = [
            textwrap.fill(f"Note: {note}", summary.LINE, subsequent_indent="  ")
            for note in self.notes
        ]
        return "\n".join(
            [head, "", *table, "", textwrap.fill(self.sentence, summary.LINE), *remarks]
        )


def compare(
    X: object, y: object, *, groups: object = None, width: int = 8, seed: int | Stream = 1
) -> Comparison:
    """Cross-validate a regression, that regression with bends, and a network, on the same folds.

    Rows with a missing number are dropped, and so are columns that only name the rows. The
    result's notes tell of every such step.

    Args:
        X: The inputs: a data frame, the result of `read_table`, or an array with a row for each
            point.
        y: Numbers, or two classes of any type, or the name of the column of X that holds them.
        groups: A label of any type for each row, or the name of a column of X. Rows with the same
            label, such as one patient's visits, are held out together.
        width: The number of the network's hidden neurons.
        seed: An integer, or a Stream to go on drawing from. It deals the folds and starts the
            networks.

    Returns:
        A Comparison, with the held-out scores, a verdict and a plot of what each input does.
    """
    sample = ready(X, y, groups)
    return conclude(sample, list(cross_validate(sample, width, seed)))


def ready(X: object, y: object, groups: object = None) -> Data:
    """The prepared table, if every fold can have a group to hold out, and something to learn."""
    sample = prepare(X, y, groups, always=True)
    if len(sample.y) < 2 * FOLDS:
        problem = (
            f"{len(sample.y)} rows are too few for {FOLDS} folds, which need at least {2 * FOLDS}."
        )
        raise ValueError(" ".join([problem, *sample.notes]))
    check_classes(sample)
    data = standardized(sample)
    if not data.y_units.size:
        raise ValueError(f"{data.target} never varies, so there is nothing to predict.")
    if (count := data.group.max() + 1) < FOLDS:
        raise ValueError(
            f"There are only {count} groups, too few for {FOLDS} folds. Choose others, or none."
        )
    said = notes.of_columns(data) + notes.of_leak(data) + notes.of_codes(data)
    for k, label in enumerate(data.classes or ()):
        members = data.group[data.y == k]
        if not np.ptp(members):
            one = "group" if len(members) > 1 else "row"
            raise ValueError(
                f"Class {label!r} of {data.target} is all in one {one}, so it cannot be both "
                "learned and held out."
            )
        if len(members) < 4 * FOLDS:
            said.append(f"Class {label!r} has only {len(members)} rows, so the scores are rough.")
    return replace(data, notes=tuple(said))


def cross_validate(sample: Data, width: int, seed: int | Stream) -> Iterator[Fold]:
    """Fit the rivals one fold at a time, so that a caller can show progress, or stop."""
    width = checks.whole("width", width, 1, checks.MAX_WIDTH)
    data, stream = sample, as_stream(seed)
    n, p = data.X.shape
    parameters = (p + 2) * width + 1
    checks.effort(n - n // FOLDS, max(parameters, (1 + len(QUARTILES)) * p + 1), fits=FOLDS)

    fold = deal(data, sample.group, stream)
    with progress(FOLDS, cost=10 * STEPS * n * parameters, unit="fold") as counter:
        for k in counter:
            out = fold == k - 1
            yield Fold(out, fit_rivals(data.X[~out], data.y[~out], loss_of(data), width, stream))


def deal(data: Data, group: NDArray[np.intp], stream: Stream) -> NDArray[np.intp]:
    """Each row's fold. Shuffle the groups, and deal them round like cards."""
    order = np.argsort(stream.uniform(group.max() + 1))
    if data.classes:  # deal one class and then the other, so that each fold gets its share of both
        share = np.bincount(group, data.y) / np.bincount(group)
        order = order[np.argsort(share[order], kind="stable")]
    return np.argsort(order)[group] % FOLDS


def loss_of(data: Data) -> Loss:
    return LOG_LOSS if data.classes else SQUARED_ERROR


def fit_rivals(X: Array, y: Array, loss: Loss, width: int, stream: Stream) -> dict[str, Model]:
    """Everything here, even the scaling and the knots, comes from the training rows alone."""
    y_units = units.standard(y) if loss is SQUARED_ERROR else units.Units()

    def fit(columns: Callable[[Array], Array], hidden: bool) -> Model:
        x_units = units.standard(columns(X))
        scaled = x_units.apply(columns(X)), y_units.apply(y)
        trained = train(*scaled, width, stream, loss) if hidden else regress(*scaled, loss)
        network = units.fold(trained.network, x_units, y_units)
        return lambda new: network(columns(new))

    return {
        "nothing": lambda new: np.full(len(new), loss.constant(y)),
        "linear": fit(np.asarray, hidden=False),
        "bent": fit(with_hinges(X), hidden=False),
        "network": fit(np.asarray, hidden=True),
    }


def with_hinges(X: Array) -> Callable[[Array], Array]:
    """A function that adds the columns max(0, x − knot), for knots at the quartiles of X."""
    knots = []
    for j, x in enumerate(X.T):
        if len(np.unique(x)) > 2:  # a line already passes through two values
            quartiles = np.unique(np.quantile(x, QUARTILES))
            knots += [(j, knot) for knot in quartiles if x.min() < knot < x.max()]
    return lambda new: np.column_stack([new, *(np.maximum(0, new[:, j] - t) for j, t in knots)])


def beats(ours: Array, theirs: Array, group: NDArray[np.intp]) -> bool:
    """A paired t test on two rivals' losses, in which each group of rows counts once."""
    gains = np.bincount(group, theirs - ours)
    standard_error = gains.std(ddof=1) / np.sqrt(len(gains))
    return bool(gains.mean() > NOISE * standard_error)


def judge(losses: dict[str, Array], z: dict[str, Array], sample: Data) -> str:
    """The simplest rival that no other beats, from each one's held-out z and loss at each row."""
    data, group, constant = sample, sample.group, losses["nothing"]
    margin = NEGLIGIBLE * constant.mean()

    # Does anything predict y? A few huge squares can drown any gain in noise, so for a number we
    # also try their roots, the misses themselves.
    useful = {name: losses[name] for name in RIVALS if np.mean(constant - losses[name]) > margin}
    powers = [1] if data.classes else [1, 0.5]
    if not any(beats(each**k, constant**k, group) for each in useful.values() for k in powers):
        return "nothing"

    if data.classes:
        useful = {name: emboldened(z[name], data.y) for name in useful}

    def is_beaten(theirs: Array) -> bool:
        better = [ours for ours in useful.values() if np.mean(theirs - ours) > margin]
        return any(beats(ours, theirs, group) for ours in better)

    return next(name for name in useful if not is_beaten(useful[name]))


def emboldened(z: Array, y: Array) -> Array:
    """Each row's log-loss, after the log-odds z are stretched by the factor that suits them best.

    Where a line separates the classes, only the penalty limits a model's confidence. The network
    would then win by being bolder, and not by finding more.
    """
    return min((LOG_LOSS.each(factor * z, y) for factor in STRETCHES), key=np.sum)


def conclude(sample: Data, folds: Sequence[Fold]) -> Comparison:
    """Score every row by the models that did not see it."""
    data, loss = sample, loss_of(sample)
    z = {name: np.empty(len(data.y)) for name in ("nothing", *RIVALS)}
    for out, models in folds:
        for name, model in models.items():
            z[name][out] = model(data.X[out])
    scale = data.y_units.apply  # after which y has variance 1, unless it is classes
    losses = {name: loss.each(scale(z[name]), scale(data.y)) for name in z}

    def score(each: Array) -> float:
        """The log-loss, or R². The loss is half the squared error."""
        return float(each.mean() if data.classes else 1 - 2 * each.mean())

    def miss(z: Array) -> float:
        return float(np.mean((z > 0) != data.y) if data.classes else np.median(abs(z - data.y)))

    scores = {name: score(each) for name, each in losses.items()}
    by_fold = {name: [score(losses[name][out]) for out, _ in folds] for name in RIVALS}
    verdict = judge(losses, z, sample)
    return Comparison(
        scores={name: scores[name] for name in RIVALS},
        verdict=verdict,
        sentence=summary.sentence(sample, verdict, scores, losses),
        notes=(*sample.notes, *summary.cautions(sample, [out for out, _ in folds], z, losses)),
        fold_scores=by_fold,
        spreads={name: float(np.std(by_fold[name], ddof=1)) for name in RIVALS},
        misses={name: miss(z[name]) for name in RIVALS},
        baseline=scores["nothing"],
        effects=list(effects(data, folds)),
        target=sample.target,
        classes=data.classes,
        rows=len(data.y),
        groups=int(sample.group.max() + 1),
    )


def effects(data: Data, folds: Sequence[Fold]) -> Iterator[Effect]:
    """Partial dependence: set one input to the same value in every row, and average the output."""
    n, p = data.X.shape
    evenly = (np.arange(min(n, AVERAGED)) + 0.5) / min(n, AVERAGED)
    rows = data.X[np.argsort(data.y, kind="stable")[(n * evenly).astype(int)]]  # from low y to high

    def curves(rival: str, changed: Array) -> Array:
        """`changed` has a copy of the rows for each point of the curve."""
        z = np.array([models[rival](changed.reshape(-1, p)) for _, models in folds])
        predictions = sigmoid(z) if data.classes else z
        return np.asarray(predictions.reshape(len(folds), len(changed), -1).mean(axis=2))

    for each, where in zip(data.design.inputs, data.design.places, strict=True):
        name, levels = each.name, each.levels
        grid, settings = categories(data.X[:, where], levels) if levels else steps(data.X[:, where])
        changed = np.tile(rows, (len(grid), 1, 1))
        changed[:, :, where] = settings[:, None]
        line = curves("linear", changed).mean(axis=0)
        yield Effect(str(name), grid, curves("network", changed).tolist(), line.tolist())


def steps(x: Array) -> tuple[list[Any], Array]:
    """Values along a column of numbers, as a list and as a column. Its own, if it has few."""
    low, high = np.quantile(x, [TAIL, 1 - TAIL], method="nearest")
    grid = np.unique(x[(low <= x) & (x <= high)] if low < high else x)
    if len(grid) > POINTS:
        grid = np.linspace(grid[0], grid[-1], POINTS)
    return grid.tolist(), grid[:, None]


def categories(indicators: Array, levels: Sequence[object]) -> tuple[list[Any], Array]:
    """The categories from the commonest down, and the row of indicators that stands for each."""
    settings = np.eye(len(levels))[:, 1:]
    counts = np.array([len(indicators) - indicators.sum(), *indicators.sum(axis=0)])
    order = np.argsort(-counts, kind="stable")
    return [str(levels[k]) for k in order], settings[order]
