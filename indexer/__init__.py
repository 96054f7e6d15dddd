"""Documents in and out: file readers and stores."""
