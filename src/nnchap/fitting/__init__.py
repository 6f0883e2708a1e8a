"""The fit_* functions and `compare`: they check the data, train, and say what could mislead."""
