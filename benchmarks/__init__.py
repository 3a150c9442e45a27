"""The measurements that the docs quote. Run each from a checkout: `python -m benchmarks.NAME`."""
