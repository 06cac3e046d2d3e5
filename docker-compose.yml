# The server and its PostgreSQL. Settings go in a file named .env beside this one;
# see docs/operating.md.
services:
  damiera:
    build: .
    restart: unless-stopped
    depends_on:
      postgres:
        condition: service_healthy
    environment:
      DAMIERA_DB: postgres://damiera@postgres/damiera?sslmode=disable
      # Outside the URL, a password needs no escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password and put it in .env}
      DAMIERA_PUBLIC_URL: ${DAMIERA_PUBLIC_URL:-}
      DAMIERA_TRUSTED_PROXIES: ${DAMIERA_TRUSTED_PROXIES:-}
      DAMIERA_SMTP_URL: ${DAMIERA_SMTP_URL:-}
      DAMIERA_MAIL_FROM: ${DAMIERA_MAIL_FROM:-}
    ports:
      - ${DAMIERA_PUBLISH:-127.0.0.1:8080}:8080
    volumes:
      - data:/data
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/readyz"]
      interval: 10s
      timeout: 6s
      start_period: 60s
    stop_grace_period: 30s

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: damiera
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password and put it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    shm_size: 256mb
    healthcheck:
      # Over TCP, because the image's first start listens for a while on its socket alone.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, damiera]
      interval: 5s
      timeout: 3s
      retries: 12

volumes:
  data:
  postgres:
