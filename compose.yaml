# Driftline on PostgreSQL. docs/deployment.md says what goes in .env and config/driftline.yaml.
services:
  driftline:
    build: .
    restart: unless-stopped
    init: true
    read_only: true
    # For the copy of a repository that git reads.
    tmpfs: [/tmp]
    cap_drop: [ALL]
    # Time for a repair to end the step that it is on.
    stop_grace_period: 60s
    ports: ["127.0.0.1:4180:4180"]
    env_file: .env
    environment:
      DRIFTLINE_DATABASE_URL: postgres://driftline:${POSTGRES_PASSWORD:?Set it in .env}@postgres/driftline
      DRIFTLINE_DIGEST_KEY: ${DRIFTLINE_DIGEST_KEY:?Set it in .env}
    volumes: ["./config:/config:ro"]
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: driftline
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, driftline]
      interval: 5s
      retries: 12

volumes:
  postgres:
