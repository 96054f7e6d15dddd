"""From what a person types to the conditions that a store matches. See docs/search.md."""
