GOLANGCI_LINT ?= golangci-lint
GENERATOR := solver/internal/kernel/gen
TRAINER := solver/internal/order/train
BOARDS ?= 4x4 5x4 4x5 4x6
BOOK := solver/book/builtin/7x6.book
BOOK_MEMORY ?= 8GiB
WEB := cmd/c4solve/internal/web
EXAMPLES := docs/python

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
COMMIT ?= $(shell git describe --always --abbrev=40 --dirty=-modified --exclude='*' 2>/dev/null)
CLI := github.com/c4solve/c4solve/cmd/c4solve/internal/cli
LDFLAGS = -X $(CLI).version=$(VERSION) -X $(CLI).commit=$(COMMIT)

.PHONY: build test lint generate weights test-trainer test-bounds test-explain test-proofs baseline book waits ladder \
	lint-python test-python site lint-web test-browser measure-site bench-server test-cluster dist

build:
	go build -ldflags '$(LDFLAGS)' -o bin/ ./cmd/c4solve

test:
	go test ./...

lint:
	$(GOLANGCI_LINT) run ./...
	GOOS=js GOARCH=wasm $(GOLANGCI_LINT) run ./cmd/c4solve/internal/wasm
	cd $(GENERATOR) && $(GOLANGCI_LINT) run ./...
	cd $(TRAINER) && $(GOLANGCI_LINT) run ./...

# The kernels, from the rules in $(GENERATOR).
generate:
	go generate ./solver/...

# The networks of the move order, from a seed. Later levels of amd64 fuse
# multiplications with additions, and would round otherwise.
weights:
	GOAMD64=v1 go run -C $(TRAINER) . -seed 1

test-trainer:
	go test -C $(TRAINER) .

# Holds the bounds and keys to the full solution of some small boards, and the
# AVX-512 kernel, in an interpreter, to the portable one.
test-bounds:
	go test ./solver/internal/kernel -count=1 -timeout 0 -v -run 'InEveryPosition|Interpreted' -boards '$(BOARDS)' -emulated 2

# Checks every statement that explain makes about 899 positions of close games.
test-explain:
	go test ./cmd/c4solve/internal/analysis/explain -count=1 -timeout 0 -v -whole

# Holds the checker's rules to whole small boards, and then the solver to the checker on every size.
test-proofs:
	go test ./solver/proof/checker -count=1 -timeout 0 -v -run InEveryPosition -boards '4x4 5x4 4x5'
	go test ./solver/proof -count=1 -timeout 0 -run EverySize -positions 100

# The node counts that CI holds the search to.
baseline: build
	bin/c4solve bench --suite default,wide --memory 16MiB --runs 1 --save .ci/baseline.json

# Solves the built-in book again. If stopped, it resumes from its journal in bin/.
book: build
	bin/c4solve book build --depth 12 --lean --follow 1 --memory $(BOOK_MEMORY) --progress -o bin/7x6.book
	bin/c4solve book verify --sample 10000 bin/7x6.book
	mv bin/7x6.book $(BOOK)

# How long analyze takes in close games, by the number of discs.
waits: build
	go run ./cmd/c4solve/internal/tools/waits

# Each level against the one below it.
ladder: build
	bin/c4solve match --format csv --agent easy --opponent random --games 20000
	bin/c4solve match --format csv --agent medium --opponent easy --games 1000
	bin/c4solve match --format csv --agent hard --opponent medium --games 1000
	bin/c4solve match --format csv --agent perfect --opponent hard --games 1000

# These two need ruff, mypy and a python3 with numpy on the path.
lint-python:
	cd $(EXAMPLES) && ruff check --no-cache && ruff format --check --no-cache && mypy --cache-dir $(CURDIR)/bin/mypy

test-python: build
	cd $(EXAMPLES) && PATH="$(CURDIR)/bin:$$PATH" python3 -B -m unittest

# The page as static files, with the engine in WebAssembly.
site:
	rm -rf bin/site
	mkdir -p bin/site
	cp -R $(WEB)/page/. bin/site
	cp -R $(WEB)/site/. bin/site
	install -m 644 "$$(go env GOROOT)/lib/wasm/wasm_exec.js" bin/site
	GOOS=js GOARCH=wasm go build -trimpath -ldflags '-s -w' -o bin/site/engine.wasm ./cmd/c4solve/internal/wasm
	go run ./cmd/c4solve/internal/tools/dist -site-notices -o bin/site
	printf '{"bytes":%d}\n' $$(wc -c <bin/site/engine.wasm) >bin/site/engine.json

$(WEB)/node_modules: $(WEB)/package-lock.json
	cd $(WEB) && npm ci --no-audit --no-fund
	touch $@

lint-web: $(WEB)/node_modules
	cd $(WEB) && npm run lint

# These two need Chromium, on the path or named by CHROMIUM. The tests also need firefox-esr, or FIREFOX.
test-browser: build site $(WEB)/node_modules
	node --test --test-concurrency=1 $(WEB)/test/*.test.js

# POSITIONS names a file of lines as `c4solve analyze --format plain` writes them.
measure-site: site $(WEB)/node_modules
	node $(WEB)/test/measure-site.js $(POSITIONS)

bench-server:
	go test ./cmd/c4solve/internal/server -run '^$$' -bench 'BookAnswers|Mixed' -benchtime 100000x
	go test ./cmd/c4solve/internal/server -run '^$$' -bench BesideHard -benchtime 2000x

test-cluster: build
	solver/book/slurm/test.sh bin/c4solve
	solver/slurm/test.sh bin/c4solve

dist:
	rm -rf dist
	go run ./cmd/c4solve/internal/tools/dist -version '$(VERSION)' -ldflags '$(LDFLAGS)' -o dist
