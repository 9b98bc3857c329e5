# Copy pitwall.env.example to .env and edit it, then: docker compose up --build --detach
name: pitwall

x-pitwall: &pitwall
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  env_file: .env
  environment:
    DATABASE_URL: postgres://pitwall:${POSTGRES_PASSWORD:?set it in .env}@postgres/pitwall
    REDIS_URL: redis://redis/0
    PITWALL_DATA_DIR: /var/lib/pitwall
  volumes:
    - data:/var/lib/pitwall
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  web:
    <<: *pitwall
    command: pitwall serve --host 0.0.0.0 --workers 2
    ports:
      - 127.0.0.1:8000:8000 # Only the reverse proxy may reach it.
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - from urllib.request import urlopen; urlopen("http://127.0.0.1:8000/readyz", timeout=5)
      interval: 10s
      timeout: 10s
      start_period: 5m # It migrates first.
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_started }

  worker:
    <<: *pitwall
    command: pitwall worker
    depends_on:
      web: { condition: service_healthy }

  beat:
    <<: *pitwall
    command: pitwall beat
    depends_on:
      web: { condition: service_healthy }

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: pitwall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, pitwall]
      interval: 5s
      start_period: 1m
    restart: unless-stopped

  redis:
    image: redis:7
    command: [redis-server, --save, ""] # It holds nothing that needs keeping.
    restart: unless-stopped

volumes:
  data:
  postgres:
