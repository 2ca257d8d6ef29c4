# Put POSTGRES_PASSWORD (letters and digits) and any ARMYBUILDER_ setting in a file .env, then: docker compose up -d
services:
  site:
    build: .
    command: serve --host 0.0.0.0 --workers 4
    restart: unless-stopped
    # For the proxy on this machine. Without one, make it "8000:8000".
    ports: ["127.0.0.1:8000:8000"]
    env_file: .env
    environment:
      DATABASE_URL: postgres://armybuilder:${POSTGRES_PASSWORD}@database/armybuilder
    volumes: ["data:/data"]
    depends_on:
      database: {condition: service_healthy}
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: armybuilder
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck: {test: pg_isready -h 127.0.0.1 -U armybuilder, interval: 5s, retries: 20}
volumes:
  data:
  database:
