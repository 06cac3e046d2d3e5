version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gochecknoinits
    - misspell
    - unconvert
  settings:
    depguard:
      rules:
        only-storage-imports-gorm:
          files: ["!**/internal/storage/**"]
          deny:
            - pkg: gorm.io
              desc: only storage imports GORM
        pure-packages:
          files: ["**/engine/**", "**/tournament/**"]
          deny:
            - pkg: net/http
              desc: engine and tournament are pure
            - pkg: database/sql
              desc: engine and tournament are pure
        # Imports run one way; docs/architecture.md has the diagram.
        core-imports:
          files: ["**/engine/**", "**/tournament/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/damiera/damiera/engine
            - github.com/damiera/damiera/tournament
            - github.com/damiera/damiera/internal/platform/textenc
          deny:
            - pkg: github.com/damiera/damiera
              desc: engine and tournament know nothing of the server
        machinery-imports:
          files: ["**/internal/platform/**", "**/internal/storage/**", "**/auth/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/damiera/damiera/auth
            - github.com/damiera/damiera/engine
            - github.com/damiera/damiera/tournament
            - github.com/damiera/damiera/internal/platform
            - github.com/damiera/damiera/internal/storage
            - github.com/damiera/damiera/migrations
            - github.com/damiera/damiera/templates/locales
          deny:
            - pkg: github.com/damiera/damiera
              desc: machinery knows no product area
        area-imports:
          files: ["**/internal/people/**", "**/internal/play/**", "**/internal/events/**", "**/internal/archive/**", "**/internal/notify/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/damiera/damiera/auth
            - github.com/damiera/damiera/engine
            - github.com/damiera/damiera/tournament
            - github.com/damiera/damiera/internal/platform
            - github.com/damiera/damiera/internal/storage
            - github.com/damiera/damiera/internal/people
            - github.com/damiera/damiera/internal/play
            - github.com/damiera/damiera/internal/events
            - github.com/damiera/damiera/internal/archive
            - github.com/damiera/damiera/internal/notify
          deny:
            - pkg: github.com/damiera/damiera
              desc: a product area knows neither handlers nor wiring
        play-imports:
          files: ["**/internal/play/**", "!$test"]
          deny:
            - pkg: github.com/damiera/damiera/internal/events
              desc: events and the archive are built on play, and hear of it by its hooks
            - pkg: github.com/damiera/damiera/internal/archive
              desc: events and the archive are built on play, and hear of it by its hooks
        test-kit-is-for-tests:
          files: ["!$test", "!**/internal/testkit/**", "!**/tools/**"]
          deny:
            - pkg: github.com/damiera/damiera/internal/testkit
              desc: the product does not carry its test rigs
    misspell:
      # Italian words that tests and parsers must spell this way.
      ignore-rules: [concluso, contraddice, eliminato, nome, nominativo, patta, partita, registrato]
  exclusions:
    presets: [std-error-handling]
    rules:
      # huma and GORM take these two settings only as globals.
      - linters: [gochecknoinits]
        path: (api/request_problem|internal/storage/query)\.go
formatters:
  enable: [gofmt]
