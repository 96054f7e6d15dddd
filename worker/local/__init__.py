"""Running jobs in this process's children, under a time limit."""
