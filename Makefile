GOLANGCI_LINT ?= golangci-lint
GENERATOR := solver/internal/kernel/gen
BOOK := solver/book/builtin/7x6.book
BOOK_MEMORY ?= 4GiB

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
COMMIT ?= $(shell git describe --always --abbrev=40 --dirty=-modified --exclude='*' 2>/dev/null)
CLI := github.com/c4solve/c4solve/cmd/c4solve/internal/cli
LDFLAGS = -X $(CLI).version=$(VERSION) -X $(CLI).commit=$(COMMIT)

.PHONY: build test lint generate api baseline book test-cluster dist

build:
	go build -ldflags '$(LDFLAGS)' -o bin/ ./cmd/c4solve

test:
	go test ./...

lint:
	$(GOLANGCI_LINT) run ./...
	cd $(GENERATOR) && $(GOLANGCI_LINT) run ./...

# The kernels, from the rules in $(GENERATOR).
generate:
	go generate ./solver/...

# Records new exported names, commands and flags as promised.
api:
	RECORD_API=1 go test -count=1 -run MatchesItsRecord ./internal/promised ./cmd/c4solve/internal/cli

# The node counts that CI holds the search to.
baseline: build
	bin/c4solve bench --suite default,wide --memory 16MiB --runs 1 --format json >bin/baseline.json
	mv bin/baseline.json .ci/baseline.json

# Solves the built-in book again. If stopped, it resumes from its journal in bin/.
book: build
	bin/c4solve book build --depth 8 --memory $(BOOK_MEMORY) --progress -o bin/7x6.book
	mv bin/7x6.book $(BOOK)

test-cluster: build
	solver/book/slurm/test.sh bin/c4solve

dist:
	rm -rf dist
	go run ./cmd/c4solve/internal/dist -version '$(VERSION)' -ldflags '$(LDFLAGS)' -o dist
