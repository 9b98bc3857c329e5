"""The site as the turn, poll and load benchmarks run it: the product, plus their baselines."""
