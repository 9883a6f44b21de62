"""Speed, scale and matching quality, each written to benchmarks/results/."""
