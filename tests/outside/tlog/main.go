// Checks a running service's checkpoints, proofs and exports with Go's own sumdb/note and sumdb/tlog.
package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func require(holds bool, format string, args ...any) {
	if !holds {
		log.Fatalf(format, args...)
	}
}

func request(method, path string, body []byte) []byte {
	asked := must(http.NewRequest(method, os.Getenv("COUNTERSIGN_URL")+path, bytes.NewReader(body)))
	asked.Header.Set("Authorization", "Bearer "+os.Getenv("COUNTERSIGN_KEY"))
	asked.Header.Set("Content-Type", "application/json")
	answer := must(http.DefaultClient.Do(asked))
	defer answer.Body.Close()
	text := must(io.ReadAll(answer.Body))
	require(answer.StatusCode < 300, "%s %s: %s %s", method, path, answer.Status, text)
	return text
}

func get(format string, args ...any) []byte {
	return request("GET", fmt.Sprintf(format, args...), nil)
}

func write(run string, count int) {
	records := make([]map[string]string, count)
	for i := range records {
		records[i] = map[string]string{"kind": "Note", "text": "a note"}
	}
	request("POST", "/runs/"+run+"/records", must(json.Marshal(map[string]any{"user": "alice", "records": records})))
}

func proof(format string, args ...any) []tlog.Hash {
	var answer struct{ Hashes []tlog.Hash }
	check(json.Unmarshal(get("/journal/proofs/"+format, args...), &answer))
	return answer.Hashes
}

// open checks a checkpoint's signature and reads its three lines.
func open(signed []byte, keys note.Verifiers) tlog.Tree {
	lines := strings.Split(must(note.Open(signed, keys)).Text, "\n")
	require(len(lines) == 4 && lines[0] == "countersign/acme", "not a checkpoint of acme: %q", lines)
	return tlog.Tree{N: must(strconv.ParseInt(lines[1], 10, 64)), Hash: must(tlog.ParseHash(lines[2]))}
}

type trailer struct {
	Checkpoint string
	Proof      []tlog.Hash
}

func export(query string) (records [][]byte, last trailer) {
	lines := bytes.Split(bytes.TrimSuffix(get("/journal/export%s", query), []byte("\n")), []byte("\n"))
	check(json.Unmarshal(lines[len(lines)-1], &last))
	return lines[:len(lines)-1], last
}

// root builds Go's own tree over the records.
func root(records [][]byte) tlog.Hash {
	if len(records) == 0 {
		return sha256.Sum256(nil)
	}
	var stored []tlog.Hash
	reader := tlog.HashReaderFunc(func(indexes []int64) (hashes []tlog.Hash, _ error) {
		for _, index := range indexes {
			hashes = append(hashes, stored[index])
		}
		return hashes, nil
	})
	for index, record := range records {
		stored = append(stored, must(tlog.StoredHashes(int64(index), record, reader))...)
	}
	return must(tlog.TreeHash(int64(len(records)), reader))
}

func main() {
	keys := note.VerifierList(must(note.NewVerifier(strings.TrimSpace(string(get("/journal/key"))))))

	signed := get("/journal/checkpoint")
	_, err := note.Open(bytes.Replace(signed, []byte("\n"), []byte("\n1"), 1), keys)
	require(err != nil, "a checkpoint with another size opened")

	trees := []tlog.Tree{open(signed, keys)}
	for round := 0; round < 24; round++ {
		write(fmt.Sprint("run-", round%3), 1+round*round%100)
		write("long", 60)
		trees = append(trees, open(get("/journal/checkpoint"), keys))
	}

	records, last := export("")
	whole := open([]byte(last.Checkpoint), keys)
	require(whole.N == int64(len(records)) && whole.N > 2048, "%d records under a checkpoint of %d", len(records), whole.N)

	inclusions, consistencies := 0, 0
	for at, tree := range append(trees, whole) {
		require(root(records[:tree.N]) == tree.Hash, "another root at size %d", tree.N)
		for _, index := range []int64{0, 255, 256, 1023, tree.N / 2, tree.N - 1} {
			if index < tree.N {
				hashes := proof("inclusion?index=%d&size=%d", index, tree.N)
				check(tlog.CheckRecord(hashes, tree.N, tree.Hash, index, tlog.RecordHash(records[index])))
				forged := tlog.RecordHash([]byte("{}"))
				require(tlog.CheckRecord(hashes, tree.N, tree.Hash, index, forged) != nil, "a forged record is included")
				inclusions++
			}
		}
		for _, old := range trees[:at] {
			check(tlog.CheckTree(proof("consistency?from=%d&to=%d", old.N, tree.N), tree.N, tree.Hash, old.N, old.Hash))
			consistencies++
		}
	}

	run, last := export("?run=run-1")
	var place struct{ Index int64 }
	check(json.Unmarshal(run[len(run)-1], &place))
	tree := open([]byte(last.Checkpoint), keys)
	check(tlog.CheckRecord(last.Proof, tree.N, tree.Hash, place.Index, tlog.RecordHash(run[len(run)-1])))

	fmt.Printf("Go verified %d checkpoints, %d inclusion and %d consistency proofs over %d records\n",
		len(trees)+2, inclusions+1, consistencies, whole.N)
}
