// Package publish makes a game's web page: it bundles the game's files, writes them into one HTML
// file with the engine, and serves that page for a playtest.
//
// It runs natively, and must not import the editor. The code that runs in the browser is in player/web.
package publish

import (
	"archive/zip"
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"tilery/game"
	"tilery/game/check"
	"tilery/game/replay"
	"tilery/script"
	"tilery/tilemap/convert"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/mapfile"
)

// BundleOptions are an author's choices for a bundle.
type BundleOptions struct {
	// IncludesSolutions adds the replays of the bundled maps, for hints to use.
	IncludesSolutions bool
	// GameID replaces the default name under which a browser stores the game's saves.
	GameID string
}

// Bundle is the part of a page that belongs to one game.
type Bundle struct {
	title    string
	settings pageSettings
	packZip  []byte
	notices  string // the pack's own licence and credits

	level    convert.Level
	mapPaths []string
}

// NewBundle collects the files of level as [convert.CollectGame] does, and adds its warnings to job.
func NewBundle(job *exchange.Job, level convert.Level, options BundleOptions) (*Bundle, error) {
	files, err := convert.CollectGame(job, level)
	if err != nil {
		return nil, err
	}
	pack := level.File.Pack
	if options.IncludesSolutions {
		if err := addSolutions(job, files, pack); err != nil {
			return nil, err
		}
	}
	packZip, err := convert.EncodeZip(files.Contents)
	if err != nil {
		return nil, err
	}
	sourceName := getSourceName(level.File)
	title := cmp.Or(pack.Name, sourceName)
	if pack.Standalone {
		title = cmp.Or(level.File.Map.Info().Name, sourceName)
	}
	// The ID depends on nothing that an edit of the game is likely to change, such as its title.
	identity := cmp.Or(options.GameID, sourceName+"\n"+pack.Author)
	return &Bundle{
		title:    title,
		settings: pageSettings{ID: fmt.Sprintf("%.8x", sha256.Sum256([]byte(identity))), BuiltinName: pack.BuiltinName},
		packZip:  packZip,
		notices:  readPackNotices(pack),
		level:    level,
		mapPaths: files.MapPaths,
	}, nil
}

// getSourceName returns the name of file's pack on disk or as a built-in pack, or that of a standalone map.
func getSourceName(file *mapfile.File) string {
	pack := file.Pack
	if pack.Dir != "" && !pack.Standalone {
		return filepath.Base(pack.Dir)
	}
	fileName := filepath.Base(pack.DisplayPath("."))
	if pack.Standalone {
		fileName = path.Base(file.Path)
	}
	return strings.TrimSuffix(fileName, path.Ext(fileName))
}

// addSolutions adds the winning replays of the maps in files. Each is stored next to its map.
func addSolutions(job *exchange.Job, files *convert.GameFiles, pack *mapfile.Pack) error {
	var index replay.Index
	for _, mapPath := range files.MapPaths {
		refs, err := index.FindReplays(mapfile.FileRef{Pack: pack, Path: mapPath})
		if err != nil {
			return err
		}
		for i, ref := range refs {
			recording, _, err := replay.Load(ref)
			if err != nil {
				job.Warnf("a replay is left out: %v", err)
				continue
			}
			if recording.Status != "" && recording.Status != game.Won.String() {
				continue
			}
			recording.Level = path.Base(mapPath) // the original may be a path on the author's disk
			files.Contents[replay.NumberedPath(mapPath, i+1)] = recording.Encode()
		}
	}
	return nil
}

var noticeFilePattern = regexp.MustCompile(`(?i)^(licen[cs]e|copying|credits)(\.(md|txt))?$`)

// readPackNotices returns the licence and credits files at the root of pack, which the terms of its art may require.
func readPackNotices(pack *mapfile.Pack) string {
	if pack.Standalone {
		return ""
	}
	var notices strings.Builder
	entries, _ := fs.ReadDir(pack.FS, ".") // the pack has loaded, so its directory is readable
	for _, entry := range entries {
		if !noticeFilePattern.MatchString(entry.Name()) || !entry.Type().IsRegular() {
			continue
		}
		if text, err := pack.ReadText(entry.Name()); err == nil {
			fmt.Fprintf(&notices, "==== This game: %s ====\n\n%s\n\n", entry.Name(), strings.TrimSpace(text))
		}
	}
	return notices.String()
}

// StartLevels starts a game of each level from the bundled files alone, and returns the first error.
func (b *Bundle) StartLevels() error {
	archive, err := zip.NewReader(bytes.NewReader(b.packZip), int64(len(b.packZip)))
	if err != nil {
		return err
	}
	pack, err := mapfile.OpenPack(archive, b.level.File.Pack.DisplayPath("."))
	if err != nil {
		return err
	}
	buildLevel := newLevelBuilder()
	for _, levelPath := range pack.Levels {
		file, err := pack.LoadMap(levelPath)
		if err != nil {
			return err
		}
		level, err := buildLevel(file)
		if err != nil {
			return err
		}
		if _, err := game.New(level, 0); err != nil {
			return fmt.Errorf("%w\n%s does not start, so the game is not exported", err, pack.DisplayPath(levelPath))
		}
	}
	return nil
}

// newLevelBuilder returns a function whose levels print nothing, and share their compiled code.
func newLevelBuilder() func(*mapfile.File) (game.Level, error) {
	options := script.Options{Chunks: new(script.ChunkCache)}
	return func(file *mapfile.File) (game.Level, error) { return script.NewLevel(file, options) }
}

// ListFindings returns what `tilery check` reports for the bundled maps and their pack, each once.
func (b *Bundle) ListFindings() []string {
	pack := b.level.File.Pack
	checker := check.Checker{NewLevel: newLevelBuilder(), OpenFiles: map[string]*mapfile.File{b.level.File.Path: b.level.File}}
	maps.Copy(checker.OpenFiles, b.level.UnsavedFiles)
	var findings []check.Finding
	if !pack.Standalone {
		findings = checker.CheckFile(mapfile.FileRef{Pack: pack, Path: mapfile.ManifestName})
	}
	for _, mapPath := range b.mapPaths {
		if file := checker.OpenFiles[mapPath]; file != nil {
			findings = append(findings, checker.CheckMap(file)...)
		} else {
			findings = append(findings, checker.CheckFile(mapfile.FileRef{Pack: pack, Path: mapPath})...)
		}
	}
	var lines []string
	isListed := map[string]bool{}
	for _, finding := range findings {
		if line := finding.String(); !isListed[line] {
			isListed[line] = true
			lines = append(lines, line)
		}
	}
	return lines
}
