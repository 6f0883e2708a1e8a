"""Two ways to lower a loss. Each changes the network and returns the loss history."""

from typing import NamedTuple

import numpy as np

from ._arrays import Array
from ._constants import BLOW_UP, DAMPING, EXACT, TIE
from ._progress import progress
from .activations import ACTIVATIONS
from .backprop import backward, forward, jacobian
from .losses import SQUARED_ERROR, Loss, Penalty
from .network import Network

LEAST_WEIGHT = 1e-12  # for a point whose probability has rounded to 0 or 1, since we divide by it


def gradient_descent(
    network: Network,
    X: Array,
    y: Array,
    steps: int,
    rate: float,
    *,
    mean: bool = True,
    decay: float = 0.0,
) -> Array:
    """Step against the gradient of half the mean (or else the sum) of the squared errors.

    Here and below, `decay` adds decay * |theta|² to that sum. The history leaves it out.
    """
    share = 1 / len(y) if mean else 1.0
    layers, x, y = network.layers, X.T.copy(), y[None]  # a column for each point
    ones = np.ones((y.size, 1))  # a bias is the weight of an input that is always 1
    h = forward(layers, x)
    error = h[-1] - y
    history = [share / 2 * np.vdot(error, error)]
    limit = BLOW_UP * (1 + history[0])

    with np.errstate(all="ignore"), progress(steps, cost=sum(map(np.size, h))) as counter:
        for step in counter:
            # For this loss, d loss / d output is share * error. The gradient is linear in that,
            # so putting the rate in too gives the step itself.
            deltas = backward(layers, h, rate * share * error)
            for k, (W, b, _) in enumerate(layers):
                if decay:  # the penalty's gradient shrinks every parameter by the same share
                    W -= rate * share * decay * W
                    b -= rate * share * decay * b
                W -= deltas[k].dot(h[k].T)  # delta times input, summed over the points
                b -= deltas[k].dot(ones)
            h = forward(layers, x)
            error = h[-1] - y
            history.append(share / 2 * np.vdot(error, error))
            if not history[-1] < limit:  # NaN fails this too
                raise ValueError(
                    f"Training diverged at step {step} with learning_rate={rate:g}: each step "
                    f"overshot the last. Try a smaller rate, such as {rate / 10:g}."
                )
    return np.array(history)


def levenberg_marquardt(
    network: Network, X: Array, y: Array, steps: int, *, decay: float = 0.0
) -> Array:
    """Take damped steps down half the mean squared error, until the fit is exact or none helps."""
    history = [total_loss(network, X, y, SQUARED_ERROR) / len(y)]
    damping = DAMPING["start"]
    penalty = Penalty(decay)
    with progress(steps, cost=10 * len(y) * len(network.theta)) as counter:
        for _ in counter:
            linear = linearize(network, X, y, SQUARED_ERROR)
            total, damping = damped_step(network, X, y, SQUARED_ERROR, penalty, linear, damping)
            if damping >= DAMPING["most"]:
                break
            history.append(total / len(y))
    return np.array(history)


class Linear(NamedTuple):
    """Near its present parameters, a network is a linear model with the rows of J as columns."""

    J: Array
    G: Array  # gram(J), which every regression on J needs
    error: Array
    total: float  # the summed loss


def linearize(network: Network, X: Array, y: Array, loss: Loss) -> Linear:
    """Each point is weighted by its loss's second derivative, as in logistic regression."""
    layers = network.layers
    h = forward(layers, X.T)
    z = h[-1][0]
    g, slope = ACTIVATIONS[loss.output]
    with np.errstate(over="ignore"):
        prediction = g(z)
    root = np.sqrt(np.maximum(slope(prediction), LEAST_WEIGHT))  # 1 for squared error
    J = jacobian(layers, h)
    J *= root
    return Linear(J, gram(J), (prediction - y) / root, loss.each(z, y).sum())


def damped_step(
    network: Network,
    X: Array,
    y: Array,
    loss: Loss,
    penalty: Penalty,
    linear: Linear,
    damping: float,
) -> tuple[float, float]:
    """One step of Levenberg–Marquardt. Returns the summed loss after it, and the next damping.

    The step is a ridge regression of the errors on J. Its own penalty, the damping, grows until
    the step lowers loss + penalty. If it reaches its limit first, the network is left as it was.
    """
    theta = network.theta
    goal = linear.total + penalty(theta)
    if goal <= EXACT * (y @ y) / 2:  # from here on, rounding would decide which steps help
        return linear.total, DAMPING["most"]
    # Nor may rounding break a tie. It counts as a gain only where the decay may yet change.
    goal *= 1 + TIE if penalty.decay else 1 - TIE
    while damping < DAMPING["most"]:
        # The damping pulls towards theta, and the decay towards its centre. Together they act
        # as one ridge penalty, which pulls towards a point between the two.
        strength = damping * len(y) + penalty.decay
        pull = penalty.decay / strength * (theta - penalty.centre)
        error = linear.error - pull @ linear.J
        new = theta - pull - ridge(linear.J, error, strength, linear.G)
        network.theta = new
        total = total_loss(network, X, y, loss)
        if total + penalty(new) < goal:
            return total, max(damping / DAMPING["down"], DAMPING["least"])
        damping *= DAMPING["up"]
    network.theta = theta
    return linear.total, damping


def total_loss(network: Network, X: Array, y: Array, loss: Loss) -> float:
    with np.errstate(all="ignore"):  # a wild step may overflow, and is then refused
        z = forward(network.layers, X.T)[-1][0]
        return float(loss.each(z, y).sum())


def gram(J: Array) -> Array:
    """The smaller of J Jᵀ and Jᵀ J. Either serves for a ridge regression."""
    parameters, points = J.shape
    return J @ J.T if parameters <= points else J.T @ J


def ridge(J: Array, error: Array, penalty: float, G: Array | None = None) -> Array:
    """Regress the errors on the rows of J. Pass G = gram(J) if you have it."""
    G = gram(J) if G is None else G
    A = G + penalty * np.eye(len(G))
    try:
        step = np.linalg.solve(A, J @ error) if len(G) == len(J) else J @ np.linalg.solve(A, error)
    except np.linalg.LinAlgError:  # the penalty was lost in rounding: no step, so it will grow
        step = np.zeros(len(J))
    return np.asarray(step, dtype=float)
