"""The use cases as plain functions, with Celery and the schedule around them."""
