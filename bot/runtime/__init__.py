"""What any long-running program needs: settings, a clock, background work, locks and a health check."""
