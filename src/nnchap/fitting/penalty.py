"""Weight decay that chooses its own strength, after MacKay (1992) and Foresee and Hagan (1997).

Training lowers  summed loss + decay * |theta|² / 2,  as ridge regression does. Read the penalty as
a normal prior on the weights, and the best decay is the variance of the noise over the variance
of the weights. So we take turns: fit the weights for this decay, then estimate both variances.

The network's output is z, before the loss's own activation. For two classes that is the log-odds.
"""

from typing import NamedTuple

import numpy as np

from .._arrays import Array
from .._constants import DAMPING
from .._progress import progress
from ..losses import SQUARED_ERROR, Loss, Penalty
from ..network import Network
from ..training import Linear, damped_step, linearize, total_loss

STEPS = 60  # most tables are steady well before this
FIRST_DECAY = 1.0  # weights as variable as standardized noise
FIRST_HOLD = 5  # the evidence rule needs weights that have begun to fit
FIRST_DAMPING = 1 / 30  # short first steps, so that no neuron is thrown out of the data
LEAST_DECAY = 1e-6  # an exact fit would drive it to 0, where the evidence rule cannot come back
MOST_DECAY = 1e30  # more would change nothing, and could overflow
STEADY_DECAY = 0.01  # training ends when the decay moves by less than this share,
STEADY_LOSS = 1e-4  # and loss + penalty by less than this one
TINY = 1e-12  # in standardized units, anything smaller is rounding


class Trained(NamedTuple):
    network: Network
    history: Array  # the mean loss, without the penalty, at the start and after each step
    decay: float
    effective: float  # the effective number of parameters


def left_over(y: Array, X: Array) -> Array:
    """The residuals of least squares."""
    A = np.column_stack([np.ones(len(X)), X])
    return np.asarray(y - A @ np.linalg.lstsq(A, y)[0])


def regress(X: Array, y: Array, loss: Loss) -> Trained:
    """Fit a network with no hidden layer: a ridge regression that chooses its own penalty."""
    neuron = Network([np.zeros((1, X.shape[1]))], [[0]])
    return descend(neuron, X, y, loss, STEPS, FIRST_DECAY, FIRST_HOLD)


def descend(
    network: Network, X: Array, y: Array, loss: Loss, steps: int, decay: float, hold: int
) -> Trained:
    """Levenberg–Marquardt. After `hold` steps, every other step estimates the decay afresh."""
    # The output's bias is pulled towards the best constant and not towards 0, so that a strong
    # decay leaves the mean of y, however rare a class is.
    network.biases[-1][0] = loss.constant(y)
    centre = np.zeros_like(network.theta)
    centre[-1] = loss.constant(y)
    history = [total_loss(network, X, y, loss)]
    damping, linear = FIRST_DAMPING, linearize(network, X, y, loss)

    with progress(steps, cost=10 * len(y) * len(centre)) as counter:
        for step in counter:
            steady = hold == steps
            if step > hold and step % 2 == 0:
                new_decay = evidence(linear, network.theta - centre, y, loss, decay)
                steady = abs(new_decay - decay) < STEADY_DECAY * decay
                decay = new_decay

            penalty = Penalty(min(decay, MOST_DECAY), centre)
            before = linear.total + penalty(network.theta)
            total, damping = damped_step(network, X, y, loss, penalty, linear, damping)
            if damping >= DAMPING["most"]:
                break
            history.append(total)
            if len(network.weights) == 1 and loss is SQUARED_ERROR:  # a line's J never changes
                linear = linear._replace(error=network.theta @ linear.J - y, total=total)
            else:
                linear = linearize(network, X, y, loss)
            after = total + penalty(network.theta)
            if steady and before - after <= STEADY_LOSS * before:
                break

    return Trained(network, np.array(history) / len(y), decay, effective(linear.G, decay))


def evidence(linear: Linear, theta: Array, y: Array, loss: Loss, decay: float) -> float:
    """The next decay. MacKay's rule overfits noisy tables, so we take up to twice as much."""
    n = len(y)
    gamma = effective(linear.G, decay)
    if loss is SQUARED_ERROR:
        noise = 2 * linear.total / max(n - gamma, TINY)  # the usual estimate of the variance
        caution = 2.0
    else:
        noise = 1.0  # the log-loss has no variance to estimate
        caution = 1 + linear.total / loss.each(loss.constant(y), y).sum()  # 1 for clean classes
    weights = (theta @ theta + TINY) / max(gamma, TINY)
    # A decay of n already outweighs all the rows, and with more the weights would vanish for good.
    return float(np.clip(caution * noise / weights, LEAST_DECAY, n))


def effective(G: Array, decay: float) -> float:
    """Ridge regression's degrees of freedom: the sum of λ / (λ + decay) over G's eigenvalues."""
    values = np.linalg.eigvalsh(G)
    values = values[values > TINY * values[-1]]  # the rest are 0 but for rounding
    return float(np.sum(values / (values + decay)))
