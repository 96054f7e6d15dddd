"""Running the same jobs through Celery."""
