package main

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"

	"github.com/c4solve/c4solve/solver/internal/order"
)

// labelStore keeps batches of labels in a folder, so that a stopped run resumes and
// another fit needs no new ones. They are stale after any change to the search.
type labelStore struct {
	folder string // "" keeps none
	seed   uint64
	model  *order.Model
}

// labels returns all batches of those kinds, and makes the ones that are not saved yet.
func (s labelStore) labels(kinds []labelKind) (all []label, err error) {
	number := 0
	for _, kind := range kinds {
		for batch := range kind.batches {
			log.Printf("%s labels: batch %d of %d", kind.name, batch+1, kind.batches)
			labels, err := s.batch(kind, number)
			if err != nil {
				return nil, err
			}
			all = append(all, labels...)
			number++
		}
	}
	return all, nil
}

func (s labelStore) batch(kind labelKind, number int) ([]label, error) {
	if s.folder == "" {
		return kind.batch(s.model, s.seed, number), nil
	}
	path := filepath.Join(s.folder, fmt.Sprintf("%d-%d.gob", s.seed, number))
	labels, err := readLabels(path)
	if errors.Is(err, fs.ErrNotExist) {
		labels = kind.batch(s.model, s.seed, number)
		err = writeLabels(path, labels)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return labels, nil
}

func readLabels(path string) (labels []label, err error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	err = gob.NewDecoder(bytes.NewReader(file)).Decode(&labels)
	return labels, err
}

func writeLabels(path string, labels []label) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	var file bytes.Buffer
	if err := gob.NewEncoder(&file).Encode(labels); err != nil {
		return err
	}
	if err := os.WriteFile(path+".part", file.Bytes(), 0o644); err != nil {
		return err
	}
	return os.Rename(path+".part", path)
}
