package book

import (
	"github.com/c4solve/c4solve/solver/book/internal/build"
	"github.com/c4solve/c4solve/solver/book/internal/counts"
	"github.com/c4solve/c4solve/solver/book/internal/solving"
	"github.com/c4solve/c4solve/solver/book/internal/spec"
	"github.com/c4solve/c4solve/solver/book/internal/verify"
)

// Plan says which book to build: its Root position, and its Depth in moves past that.
// Lean, unless it is zero, makes it a lean book. Shards, unless it is 0, splits the work
// into that many parts for [Builder.Merge], of which Shard, from 0, is the one to build.
type Plan = spec.Plan

// Lean describes a book that holds every score to FullDepth, and after that only the
// scores of draws and of games that last Horizon more moves. It follows the costliest
// Follow percent of its deepest positions two moves further.
type Lean = spec.Lean

// Ply counts the positions with one number of Discs that the first player has Won,
// Drawn or Lost. Mirror images count separately.
type Ply = counts.Ply

// LeanPly is a [Ply] past the full depth of a lean book. Scored of its positions have
// their score in the book.
type LeanPly = counts.LeanPly

// Progress says that Done of the Total positions to search are solved, Resumed of them
// by an earlier run.
type Progress = solving.Progress

// Estimate is the Nodes and CoreHours that a build would take for its Positions, judged by
// the Sampled ones, and the Bytes of its file.
type Estimate = build.Estimate

// Work describes what a part or a journal holds: see [OpenWork].
type Work = build.Work

// Sample is the Count of positions that [Book.Verify] solves again, and the Seed that picks them.
type Sample = verify.Sample

// MismatchError gives the Position at which [Book.Verify] found a book wrong, and the Reason.
type MismatchError = verify.MismatchError
