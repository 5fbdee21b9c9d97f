"""The benchmark behind scripts/bench: seeded worlds, and timings beside a peer."""
