"""Speed, as ratios from one run, and page weight. See docs/performance.md."""
