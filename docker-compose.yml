# Copy .env.example to .env and fill it in, then: docker compose up --build --wait
name: matome

x-service: &service
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

x-matome: &matome
  <<: *service
  build:
    context: .
    dockerfile: docker/matome.Dockerfile
  init: true
  env_file:
    - path: .env
      required: false
  environment: &settings
    MATOME_STORE: http://elasticsearch:9200
    MATOME_STORE_USER: elastic
    MATOME_STORE_PASSWORD: &store-password ${MATOME_STORE_PASSWORD:?set it in .env, see .env.example}
    MATOME_STORE_API_KEY: ""
    MATOME_STORE_CA_FILE: ""
    MATOME_BROKER: redis://redis:6379/0
    MATOME_BROKER_PASSWORD: &broker-password ${MATOME_BROKER_PASSWORD:?set it in .env, see .env.example}
  depends_on:
    elasticsearch:
      condition: service_healthy
    redis:
      condition: service_healthy

x-check: &check
  interval: 30s
  timeout: 30s
  retries: 3
  start_period: 3m

services:
  elasticsearch:
    <<: *service
    build:
      context: docker
      dockerfile: elasticsearch.Dockerfile
    environment:
      discovery.type: single-node
      xpack.security.enabled: "true"
      xpack.security.http.ssl.enabled: "false"
      ELASTIC_PASSWORD: *store-password
      ES_JAVA_OPTS: -Xms${ELASTICSEARCH_HEAP:-1g} -Xmx${ELASTICSEARCH_HEAP:-1g}
    volumes:
      - elasticsearch:/usr/share/elasticsearch/data
    healthcheck:
      <<: *check
      # One node with replicas is never green.
      test: >-
        curl --silent --fail --noproxy '*' --user "elastic:$$ELASTIC_PASSWORD"
        'http://127.0.0.1:9200/_cluster/health?wait_for_status=yellow&timeout=5s'

  redis:
    <<: *service
    image: redis:7.2-alpine
    user: redis
    command:
      [redis-server, --port, "6379", --appendonly, "yes", --maxmemory-policy, noeviction, --requirepass, *broker-password]
    environment:
      REDISCLI_AUTH: *broker-password
    volumes:
      - redis:/data
    healthcheck:
      <<: *check
      test: redis-cli -p 6379 ping | grep -q PONG

  worker:
    <<: *matome
    command: [matome, worker]
    stop_grace_period: 1m
    healthcheck:
      <<: *check
      # The store answers, and this container's worker is among the live ones.
      test: matome status --json | grep -F "@$$(uname -n)\""

  scheduler:
    <<: *matome
    command: [matome, scheduler]
    healthcheck:
      <<: *check
      test: matome status > /dev/null

  web:
    <<: *matome
    command: [matome, serve, --host, 0.0.0.0, --port, "8000"]
    environment:
      <<: *settings
      MATOME_TOKEN: ${MATOME_TOKEN:?set it in .env, see .env.example}
    ports:
      - 127.0.0.1:${WEB_PORT:-8000}:8000
    healthcheck:
      <<: *check
      test:
        - CMD
        - python
        - -c
        - >-
          import http.client as h; c = h.HTTPConnection('127.0.0.1:8000'); c.request('GET', '/api/health');
          raise SystemExit(c.getresponse().status != 200)

volumes:
  elasticsearch:
  redis:
