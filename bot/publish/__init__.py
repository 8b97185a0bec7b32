"""Getting screens onto Discord, and keeping each message in step with its table."""
