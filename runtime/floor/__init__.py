"""Who holds the floor: a pure state machine, with no I/O and no clock of its own."""
