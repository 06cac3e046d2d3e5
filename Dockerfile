FROM golang:1.26-alpine AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION
RUN CGO_ENABLED=0 go build -trimpath -pgo tools/release/server.pgo \
    -ldflags "-s -w -X github.com/damiera/damiera/internal/platform/release.stamp=${VERSION}" \
    -o /damiera ./cmd/damiera

# Alpine brings the certificate authorities for SMTP, and wget for the health check.
FROM alpine:3.22
RUN adduser -D -H -u 10001 damiera && install -d -o damiera /data
COPY --from=build /damiera /usr/local/bin/damiera
USER 10001
WORKDIR /data
VOLUME /data
ENV DAMIERA_ADDR=:8080 DAMIERA_CACHE_DIR=/data/cache
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=6s --start-period=60s \
    CMD ["wget", "-q", "-O", "/dev/null", "http://127.0.0.1:8080/readyz"]
ENTRYPOINT ["damiera"]
CMD ["serve"]
