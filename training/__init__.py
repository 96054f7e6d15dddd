"""What the bundled role model is made from, and how."""
