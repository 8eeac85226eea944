# `docker compose up` serves the demo shop on http://127.0.0.1:8080.
# docs/deployment.md shows how to serve your own tools instead.
name: countersign

x-countersign: &countersign
  build: .
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  tmpfs: [/tmp]

# The databases publish no port, and only the service shares their network.
x-postgres: &postgres
  image: postgres:17-bookworm
  restart: unless-stopped
  shm_size: 256m
  networks: [databases]
  environment:
    POSTGRES_USER: countersign
    POSTGRES_PASSWORD: &password ${POSTGRES_PASSWORD:-countersign}
    POSTGRES_INITDB_ARGS: --data-checksums
  healthcheck:
    # Over TCP: the image's first-run server listens on a socket only.
    test: [CMD, pg_isready, --host, 127.0.0.1, --username, countersign]
    interval: 2s
    retries: 30

services:
  countersign:
    <<: *countersign
    command: [serve, --demo, --listen, "0.0.0.0:8080"]
    restart: unless-stopped
    # Long enough for approved writes to finish, with the default timeouts.
    stop_grace_period: 2m
    ports: ["127.0.0.1:8080:8080"]
    networks: [default, databases]
    volumes: ["state:/var/lib/countersign"]
    environment:
      DATABASE_URL: postgres://countersign@journal/countersign
      COUNTERSIGN_KEYRING_URL: postgres://countersign@keyring/countersign
      PGPASSWORD: *password
      COUNTERSIGN_MASTER_KEY_FILE: /var/lib/countersign/master.key
    depends_on:
      master-key: { condition: service_completed_successfully }
      journal: { condition: service_healthy }
      keyring: { condition: service_healthy }

  # Generates the master key on the first run. Without it nothing sealed opens: back it up.
  master-key:
    <<: *countersign
    network_mode: none
    healthcheck: { disable: true }
    volumes: ["state:/var/lib/countersign"]
    entrypoint: [sh, -euc]
    command:
      - |
        test -s master.key && exit
        umask 077
        countersign keygen > master.key.new
        sync master.key.new
        mv master.key.new master.key

  journal:
    <<: *postgres
    volumes: ["journal:/var/lib/postgresql/data"]

  # A server of its own, so that the journal's backups hold no keys.
  keyring:
    <<: *postgres
    volumes: ["keyring:/var/lib/postgresql/data"]

networks:
  databases: { internal: true }

volumes:
  state:
  journal:
  keyring:
