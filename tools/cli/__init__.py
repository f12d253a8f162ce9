"""The `aizuchi` command: one module for each command."""
