module github.com/c4solve/c4solve/solver/internal/kernel/gen

go 1.26.0

replace github.com/c4solve/c4solve => ../../../..

require (
	github.com/c4solve/c4solve v0.0.0-00010101000000-000000000000
	github.com/mmcloughlin/avo v0.6.0
)

require (
	golang.org/x/mod v0.42.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/tools v0.52.0 // indirect
)
