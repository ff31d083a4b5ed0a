"""The searches as users call them: check the arguments, pick the ends, call the engine."""
