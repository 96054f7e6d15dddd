"""What is handed to others: the brief and the digest, each outlined once and then written in a format."""
