"""Files as people save them, read into rows that each hold one document."""
