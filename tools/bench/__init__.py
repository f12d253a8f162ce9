"""`aizuchi bench`: speed and memory on this machine, with speech that it makes itself."""
