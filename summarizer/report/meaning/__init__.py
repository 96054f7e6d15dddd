"""Which parts of a sentence can go without changing what it says."""
