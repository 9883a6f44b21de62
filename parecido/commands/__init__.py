"""What each command does once its arguments are read: one module per command, each with `run`."""
