# Publishes Elasticsearch and Redis on loopback, for the tests and for a `matome` command on the host:
#   docker compose -f docker-compose.yml -f docker-compose.host.yml up --build --wait
services:
  elasticsearch:
    ports:
      - 127.0.0.1:9200:9200
  redis:
    ports:
      - 127.0.0.1:6379:6379
