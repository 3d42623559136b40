# docs/docker.md says how to make the three secrets and start this.
name: dispositive

x-service: &service
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-dispositive: &dispositive
  <<: *service
  build:
    context: ..
    dockerfile: docker/Dockerfile
  init: true
  read_only: true
  depends_on:
    elasticsearch: {condition: service_healthy}
    redis: {condition: service_healthy}

x-servers: &servers
  DISPOSITIVE_ELASTICSEARCH_URL: http://elastic:${ELASTIC_PASSWORD:?see docs/docker.md}@elasticsearch:9200
  DISPOSITIVE_REDIS_URL: redis://:${REDIS_PASSWORD:?see docs/docker.md}@redis:6379/0

services:
  api:
    <<: *dispositive
    environment:
      <<: *servers
      DISPOSITIVE_ADMIN_KEY: ${DISPOSITIVE_ADMIN_KEY:?see docs/docker.md}
      DISPOSITIVE_WEBHOOK_ALLOWED_HOSTS: ${DISPOSITIVE_WEBHOOK_ALLOWED_HOSTS:-}
      PROMETHEUS_MULTIPROC_DIR: /dev/shm
    # Uploads are spooled here, so it is a disk and not memory.
    volumes: [/tmp]
    ports: ["127.0.0.1:${DISPOSITIVE_PORT:-8642}:8642"]
    stop_grace_period: 15s
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - from urllib.request import urlopen; urlopen("http://127.0.0.1:8642/readyz", timeout=8)
      interval: 10s
      timeout: 10s
      start_period: 60s

  worker:
    <<: *dispositive
    command: [python, -m, dispositive.workers]
    environment:
      <<: *servers
      DISPOSITIVE_WORKERS: ${DISPOSITIVE_WORKERS:-2}
      DISPOSITIVE_WEBHOOK_ALLOWED_HOSTS: ${DISPOSITIVE_WEBHOOK_ALLOWED_HOSTS:-}
    tmpfs: [/tmp]
    stop_grace_period: 30s
    healthcheck:
      test: [CMD, test, -e, /tmp/dispositive/run/worker-ready]
      interval: 10s
      start_period: 60s

  elasticsearch:
    <<: *service
    image: elasticsearch:8.19.21
    user: "1000:0"
    environment:
      ELASTIC_PASSWORD: ${ELASTIC_PASSWORD:?see docs/docker.md}
      ES_JAVA_OPTS: -Xms${DISPOSITIVE_HEAP:-2g} -Xmx${DISPOSITIVE_HEAP:-2g}
      discovery.type: single-node
      xpack.security.enabled: "true"
      xpack.security.http.ssl.enabled: "false"
      path.repo: /usr/share/elasticsearch/data/backups
      cluster.routing.allocation.disk.watermark.low: 1gb
      cluster.routing.allocation.disk.watermark.high: 750mb
      cluster.routing.allocation.disk.watermark.flood_stage: 500mb
      # A failed search is logged with its query, which is privileged.
      # Elasticsearch reads these as YAML, where OFF means false, and would not start.
      logger.rest.suppressed: FATAL
      logger.org.elasticsearch.search: FATAL
    volumes: ["elasticsearch:/usr/share/elasticsearch/data"]
    stop_grace_period: 60s
    healthcheck:
      test:
        - CMD-SHELL
        - curl -fsu "elastic:$$ELASTIC_PASSWORD" "http://127.0.0.1:9200/_cluster/health?wait_for_status=yellow&timeout=5s"
      interval: 10s
      timeout: 10s
      start_period: 120s

  # It needs no volume: the sweeper queues again whatever it loses.
  redis:
    <<: *service
    image: redis:8.8
    user: redis
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?see docs/docker.md}
    command:
      - sh
      - -c
      - exec redis-server --requirepass "$$REDISCLI_AUTH" --save "" --maxmemory-policy noeviction
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 10s

volumes:
  elasticsearch:
