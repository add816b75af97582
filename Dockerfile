FROM rust:1.95-bookworm AS build
WORKDIR /build
# Beside the code, the binary holds the knowledge, texts, word lists, console, migrations and card.
COPY . .
RUN cargo build --release --locked --bin aif-agent

# The C library and root certificates, with no shell.
FROM gcr.io/distroless/cc-debian12:nonroot
COPY --from=build /build/target/release/aif-agent /usr/local/bin/aif-agent
# As a number, which Kubernetes can check against runAsNonRoot.
USER 65532:65532
ENV HOST=0.0.0.0 PORT=8080
EXPOSE 8080
ENTRYPOINT ["/usr/local/bin/aif-agent"]
CMD ["serve"]
