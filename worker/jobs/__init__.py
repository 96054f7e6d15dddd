"""What is written back to the store, as plain functions that any runner can call."""
