"""The parts of the prune page: each method's controls, the replay and what it achieved."""
