version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - exhaustive
    - gocognit
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - thelper
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    # The floors of docs/architecture.md. Tests may reach further.
    depguard:
      rules:
        plumbing:
          files: ["${config-path}/internal/**", "!$test"]
          deny:
            - {pkg: github.com/c4solve/c4solve/position, desc: it is on a higher floor}
            - {pkg: github.com/c4solve/c4solve/encoding, desc: it is on a higher floor}
            - {pkg: github.com/c4solve/c4solve/ttable, desc: it is on a higher floor}
            - {pkg: github.com/c4solve/c4solve/solver, desc: it is on a higher floor}
            - {pkg: github.com/c4solve/c4solve/bench, desc: it is on a higher floor}
            - {pkg: github.com/c4solve/c4solve/cmd, desc: it is on a higher floor}
        rules:
          files: ["${config-path}/position/**", "!$test"]
          deny:
            - {pkg: github.com/c4solve/c4solve/encoding, desc: it is on a higher floor}
            - {pkg: github.com/c4solve/c4solve/ttable, desc: it is on a higher floor}
            - {pkg: github.com/c4solve/c4solve/solver, desc: it is on a higher floor}
            - {pkg: github.com/c4solve/c4solve/bench, desc: it is on a higher floor}
            - {pkg: github.com/c4solve/c4solve/cmd, desc: it is on a higher floor}
        keys:
          files: ["${config-path}/encoding/**", "${config-path}/ttable/**", "!$test"]
          deny:
            - {pkg: github.com/c4solve/c4solve/solver, desc: it is on a higher floor}
            - {pkg: github.com/c4solve/c4solve/bench, desc: it is on a higher floor}
            - {pkg: github.com/c4solve/c4solve/cmd, desc: it is on a higher floor}
        searching:
          files: ["${config-path}/solver/**", "!$test"]
          deny:
            - {pkg: github.com/c4solve/c4solve/bench, desc: it is on a higher floor}
            - {pkg: github.com/c4solve/c4solve/cmd, desc: it is on a higher floor}
        measuring:
          files: ["${config-path}/bench/**", "!$test"]
          deny:
            - {pkg: github.com/c4solve/c4solve/cmd, desc: it is on a higher floor}
        jobs:
          files: ["${config-path}/cmd/c4solve/internal/analysis/**", "${config-path}/cmd/c4solve/internal/arena/**", "${config-path}/cmd/c4solve/internal/dataset/**", "!$test"]
          deny:
            - {pkg: github.com/c4solve/c4solve/cmd/c4solve/internal/report, desc: it is on a higher floor}
            - {pkg: github.com/c4solve/c4solve/cmd/c4solve/internal/cli, desc: it is on a higher floor}
            - {pkg: github.com/c4solve/c4solve/cmd/c4solve/internal/server, desc: it is on a higher floor}
            - {pkg: github.com/c4solve/c4solve/cmd/c4solve/internal/wasm, desc: it is on a higher floor}
            - {pkg: github.com/c4solve/c4solve/cmd/c4solve/internal/web, desc: it is on a higher floor}
            - {pkg: net, desc: only a door knows HTTP}
            - {pkg: golang.org/x/term, desc: only a door knows terminals}
        analysis:
          files: ["${config-path}/cmd/c4solve/internal/analysis/**", "!$test"]
          deny:
            - {pkg: github.com/c4solve/c4solve/cmd/c4solve/internal/arena, desc: analysis serves the other jobs}
            - {pkg: github.com/c4solve/c4solve/cmd/c4solve/internal/dataset, desc: analysis serves the other jobs}
            - {pkg: os, desc: it runs in a browser too}
        reports:
          files: ["${config-path}/cmd/c4solve/internal/report/**", "!$test"]
          deny:
            - {pkg: github.com/c4solve/c4solve/cmd/c4solve/internal/cli, desc: it is on a higher floor}
            - {pkg: github.com/c4solve/c4solve/cmd/c4solve/internal/server, desc: it is on a higher floor}
            - {pkg: github.com/c4solve/c4solve/cmd/c4solve/internal/wasm, desc: it is on a higher floor}
            - {pkg: github.com/c4solve/c4solve/cmd/c4solve/internal/web, desc: it is on a higher floor}
        flags:
          files: ["$all", "!${config-path}/cmd/c4solve/internal/cli/**", "!${config-path}/cmd/c4solve/internal/tools/**", "!$test"]
          deny:
            - {pkg: github.com/spf13, desc: only the command line knows flags}
            - {pkg: github.com/c4solve/c4solve/cmd/c4solve/internal/tools, desc: users never run a tool}
        estimate:
          files: ["${config-path}/cmd/c4solve/internal/analysis/estimate/**", "!$test"]
          deny:
            - {pkg: github.com/c4solve/c4solve/solver, desc: a guess is kept apart from the proofs}
            - {pkg: github.com/c4solve/c4solve/ttable, desc: a guess is kept apart from the proofs}
        guesses:
          files: ["$all", "!${config-path}/cmd/c4solve/internal/analysis/**", "!${config-path}/cmd/c4solve/internal/tools/**", "!$test"]
          deny:
            - {pkg: github.com/c4solve/c4solve/cmd/c4solve/internal/analysis/estimate, desc: ask analysis; where an estimate yields to a proof}
    errcheck:
      # Commands write through a writer that keeps its first error, and check that once.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    exhaustive:
      default-signifies-exhaustive: true
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/c4solve/c4solve]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
