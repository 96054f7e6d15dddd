"""Elasticsearch and OpenSearch: a thin seam over their clients, and the store that stands on it."""
