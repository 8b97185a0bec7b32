"""The measurements behind docs/performance.md. They run the real bot against the tests' stand-in for Discord."""
