"""Indices that the user already has: read into the store, and given their summaries back."""
