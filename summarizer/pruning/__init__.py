"""What may be cut from a sentence, and the search for the best cut. Reports and topics both use it."""
