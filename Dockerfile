FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/src/target \
    cargo build --release --locked --bin countersign \
    && cp target/release/countersign /countersign

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --no-create-home countersign \
    && install -d -o countersign -g countersign -m 0700 /var/lib/countersign
COPY --from=build /countersign /usr/local/bin/countersign

# The image holds no PostgreSQL: give it DATABASE_URL and COUNTERSIGN_MASTER_KEY_FILE.
USER 10001:10001
WORKDIR /var/lib/countersign
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=30s \
    CMD ["curl", "--fail", "--silent", "http://127.0.0.1:8080/readyz"]
ENTRYPOINT ["countersign"]
CMD ["serve", "--listen", "0.0.0.0:8080"]
