"""PDF files with a text layer: a page's glyphs, the rows that they stand in, and the text that those make."""
