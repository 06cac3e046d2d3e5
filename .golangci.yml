version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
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
    misspell:
      # Italian words that tests and parsers must spell this way.
      ignore-rules: [contraddice, nome, patta, partita]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
