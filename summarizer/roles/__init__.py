"""The part that each clause plays in a report: its event, cause, action or prevention."""
