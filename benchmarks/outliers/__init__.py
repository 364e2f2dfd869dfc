"""The figures of docs/benchmarks-outliers.md. Each runs as `python -m benchmarks.outliers.NAME`."""
