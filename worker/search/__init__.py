"""What answers a request. It writes nothing."""
