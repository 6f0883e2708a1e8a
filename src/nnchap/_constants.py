"""The numbers that Python and the labs' JavaScript both use, read from constants.json."""

import json
from pathlib import Path

CONSTANTS = json.loads((Path(__file__).with_name("constants.json")).read_bytes())

CLASSIFIER_STEPS: int = CONSTANTS["classifier"]["steps"]
CLASSIFIER_RATE: float = CONSTANTS["classifier"]["rate"]  # over the number of points: 0.5 for XOR
MARGIN: float = CONSTANTS["classifier"]["margin"]  # a point is solved when this close to its label
CURVE_STEPS: dict[str, int] = CONSTANTS["curve"]["steps"]
CURVE_RATE: float = CONSTANTS["curve"]["rate"]
CURVE_SPAN: list[float] = CONSTANTS["curve"]["span"]  # where x lies during training
DEEP_STEPS: int = CONSTANTS["deep"]["steps"]
TRACE: float = CONSTANTS["deep"]["trace"]  # a spare kink leaves a piece or a turn this small
BLOW_UP: float = CONSTANTS["blow_up"]  # a loss this many times the first one has diverged
EXACT: float = CONSTANTS["exact"]  # a fit is exact when its squared errors are this share of y²
TIE: float = CONSTANTS["tie"]  # two losses within this share of each other count as equal
DAMPING: dict[str, float] = CONSTANTS["damping"]
TREND: dict[str, float] = CONSTANTS["trend"]  # ratios of losses that count as a rise, or no fall
GATES: dict[str, list[int]] = CONSTANTS["gates"]
ROUNDING: float = CONSTANTS["rounding"]  # a range this small, beside the values, may be rounding
SMALLEST: float = CONSTANTS["smallest"]  # the least range that a weight can stretch to 1
