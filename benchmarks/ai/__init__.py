"""The measurements behind docs/ai.md."""
