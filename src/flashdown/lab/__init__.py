"""The engine for programs: the simulator and the learning environment."""
