# A whole deployment on one machine: ./sealgate compose up --build --wait
# docs/containers.md has the variables, and what to back up. "down --volumes" destroys all data.
name: sealgate

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Native libraries are unpacked here.
  tmpfs: ["/tmp:exec,mode=1777,size=128m"]
  # These images are built here, and never looked for elsewhere.
  pull_policy: never

x-probe: &probe
  interval: 3s
  timeout: 10s
  retries: 5
  start_period: 5m

services:
  setup:
    <<: *confined
    image: localhost/sealgate/metadata:1.0.0
    entrypoint: [sealgate-setup, --setup.folder=/var/lib/sealgate/secrets, --setup.hosts=metadata]
    network_mode: none
    volumes:
      - database-password:/var/lib/sealgate/secrets/database
      - backend-credentials:/var/lib/sealgate/secrets/backend
      - metadata-tls:/var/lib/sealgate/secrets/metadata-tls
      - gateway-tls:/var/lib/sealgate/secrets/gateway-tls

  postgres:
    image: ${SEALGATE_POSTGRES_IMAGE:-postgres:17}
    restart: unless-stopped
    depends_on:
      setup: { condition: service_completed_successfully }
    environment:
      POSTGRES_USER: sealgate
      POSTGRES_DB: sealgate
      POSTGRES_PASSWORD_FILE: /secrets/password
      POSTGRES_INITDB_ARGS: --data-checksums
      PGDATA: /var/lib/postgresql/data
    networks: [trusted]
    volumes:
      - database:/var/lib/postgresql/data
      - database-password:/secrets:ro
    healthcheck:
      <<: *probe
      test: [CMD, pg_isready, --host=127.0.0.1, --username=sealgate]

  backend:
    # Silo is a maintained fork of MinIO, whose own image has left Docker Hub. Either will do.
    image: ${SEALGATE_MINIO_IMAGE:-pgsty/silo:RELEASE.2026-09-03T13-18-01Z}
    restart: unless-stopped
    depends_on:
      setup: { condition: service_completed_successfully }
    # On a single drive, MinIO takes a folder for a bucket.
    entrypoint: [sh, -c, "mkdir -p /data/sealgate && exec $$(command -v silo || echo minio) server --quiet /data"]
    environment:
      MINIO_ROOT_USER_FILE: /secrets/access-key
      MINIO_ROOT_PASSWORD_FILE: /secrets/secret-key
      MINIO_BROWSER: "off"
      MINIO_UPDATE: "off"
    networks: [untrusted]
    volumes:
      - backend:/data
      - backend-credentials:/secrets:ro
    healthcheck:
      <<: *probe
      test:
        - CMD
        - bash
        - -c
        - >-
          exec 3<>/dev/tcp/127.0.0.1/9000 &&
          printf 'GET /minio/health/cluster HTTP/1.0\r\nHost: localhost\r\n\r\n' >&3 &&
          read -r _ status _ <&3 && [ "$$status" = 200 ]

  metadata:
    <<: *confined
    image: localhost/sealgate/metadata:1.0.0
    build:
      context: .
      target: metadata
      args: &base
        BASE: ${SEALGATE_BASE_IMAGE:-eclipse-temurin:21-jre}
    restart: unless-stopped
    depends_on:
      postgres: { condition: service_healthy }
    environment:
      SPRING_DATASOURCE_URL: jdbc:postgresql://postgres/sealgate
      SPRING_DATASOURCE_USERNAME: sealgate
      SPRING_DATASOURCE_PASSWORD_FILE: /var/lib/sealgate/secrets/database/password
      SEALGATE_TLS_DIR: /var/lib/sealgate/secrets/metadata-tls
      SEALGATE_MASTER_KEY_FILE: /var/lib/sealgate/keys/master.key
      SEALGATE_KEY_PROVIDERS_FILE: /var/lib/sealgate/keys/key-providers.conf
      SEALGATE_LOG_FORMAT: ${SEALGATE_LOG_FORMAT:-text}
      SEALGATE_METADATA_OPTS: -XX:TieredStopAtLevel=1
    networks: [trusted, default]
    ports: ["127.0.0.1:${SEALGATE_CONSOLE_PORT:-9001}:9001"]
    volumes:
      - master-key:/var/lib/sealgate/keys
      - database-password:/var/lib/sealgate/secrets/database:ro
      - metadata-tls:/var/lib/sealgate/secrets/metadata-tls:ro
    healthcheck:
      <<: *probe
      test: [CMD, sealgate-ready]

  gateway:
    <<: *confined
    image: localhost/sealgate/gateway:1.0.0
    build:
      context: .
      target: gateway
      args: *base
    restart: unless-stopped
    stop_grace_period: 40s
    # The service tells gateways apart by this, and would miss the one that a new container replaces.
    hostname: gateway
    depends_on:
      metadata: { condition: service_healthy }
      backend: { condition: service_healthy }
    command:
      - --metadata=metadata:9002
      - --metadata-tls-dir=/var/lib/sealgate/secrets/gateway-tls
      - --backend=s3://sealgate?endpoint=http://backend:9000
      - --index=/var/lib/sealgate/index
      - --s3-announce=http://127.0.0.1:${SEALGATE_S3_PORT:-9000}
      - --iscsi-announce=127.0.0.1:${SEALGATE_ISCSI_PORT:-3260}
      - --log-format=${SEALGATE_LOG_FORMAT:-text}
    environment:
      SEALGATE_BACKEND_ACCESS_KEY_FILE: /var/lib/sealgate/secrets/backend/access-key
      SEALGATE_BACKEND_SECRET_KEY_FILE: /var/lib/sealgate/secrets/backend/secret-key
    networks: [untrusted, default]
    ports:
      - 127.0.0.1:${SEALGATE_S3_PORT:-9000}:9000
      - 127.0.0.1:${SEALGATE_ISCSI_PORT:-3260}:3260
    volumes:
      - index:/var/lib/sealgate/index
      - gateway-tls:/var/lib/sealgate/secrets/gateway-tls:ro
      - backend-credentials:/var/lib/sealgate/secrets/backend:ro
    healthcheck:
      <<: *probe
      test: [CMD, sealgate-ready]

  # Runs only when it is named: ./sealgate compose run --rm recover
  recover:
    <<: *confined
    profiles: [recover]
    image: localhost/sealgate/metadata:1.0.0
    depends_on:
      postgres: { condition: service_healthy }
      backend: { condition: service_healthy }
    entrypoint:
      - sealgate
      - recover
      - --database-url=jdbc:postgresql://postgres/sealgate
      - --master-key=/var/lib/sealgate/keys/master.key
      - --data=/var/lib/sealgate/index/recovery
    command: [--kit-lost, "--backend=s3://sealgate?endpoint=http://backend:9000"]
    environment:
      SPRING_DATASOURCE_PASSWORD_FILE: /var/lib/sealgate/secrets/database/password
      SEALGATE_BACKEND_ACCESS_KEY_FILE: /var/lib/sealgate/secrets/backend/access-key
      SEALGATE_BACKEND_SECRET_KEY_FILE: /var/lib/sealgate/secrets/backend/secret-key
    networks: [trusted, untrusted, default]
    volumes:
      # A checkpoint may not fit in /tmp. This volume has no name, so --rm removes it.
      - /var/lib/sealgate/index
      - master-key:/var/lib/sealgate/keys:ro
      - database-password:/var/lib/sealgate/secrets/database:ro
      - backend-credentials:/var/lib/sealgate/secrets/backend:ro

networks:
  trusted: { internal: true }
  untrusted: { internal: true }

volumes:
  master-key:
  database:
  backend:
  index:
  database-password:
  backend-credentials:
  metadata-tls:
  gateway-tls:
