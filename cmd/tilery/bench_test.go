package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"tilery/internal/bench"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
	"tilery/tilemap/tilemaptest"
)

// benchmarkFixture is a directory in which whole programs are timed.
type benchmarkFixture struct {
	b      *testing.B
	dir    string
	peakKB float64 // the peak memory of the last program
}

func newBenchmarkFixture(b *testing.B) *benchmarkFixture {
	if _, err := exec.LookPath("time"); err != nil {
		b.Skip("GNU time is not installed")
	}
	d := &benchmarkFixture{b: b, dir: b.TempDir()}
	d.writeFile("touch.lua", `map.set("effect", 3, 3, not map.get("effect", 3, 3) and "fire" or nil)`)
	return d
}

func (d *benchmarkFixture) writeFile(name, text string) {
	if err := os.WriteFile(filepath.Join(d.dir, name), []byte(text), 0o644); err != nil {
		d.b.Fatal(err)
	}
}

func (d *benchmarkFixture) writeMap(m *tilemap.Map) *benchmarkFixture {
	data, err := mapfile.Marshal(m)
	if err != nil {
		d.b.Fatal(err)
	}
	d.writeFile("map.yaml", string(data))
	return d
}

// timeCommand times a command line. Only check, solve and diff may have the exit status 1.
func (d *benchmarkFixture) timeCommand(b *testing.B, line string) time.Duration {
	// A child of this large process would count its memory too, so a small one starts it.
	cmd := exec.Command("time", append([]string{"-q", "-f", "%M", "-o", "peak"}, strings.Fields(line)...)...)
	cmd.Dir, cmd.Env = d.dir, append(os.Environ(), "QT_QPA_PLATFORM=offscreen")
	cmd.Stdin = strings.NewReader(d.readFile("moves"))
	var out []byte
	var err error
	elapsed := bench.MeasureDuration(func() { out, err = cmd.CombinedOutput() })
	hasVerdict := slices.Contains([]string{"check", "solve", "diff"}, strings.Fields(line)[1])
	if err != nil && (!hasVerdict || cmd.ProcessState.ExitCode() != 1) {
		b.Fatalf("%s: %v: %.500s", line, err, out)
	}
	d.peakKB, _ = strconv.ParseFloat(strings.TrimSpace(d.readFile("peak")), 64)
	return elapsed
}

func (d *benchmarkFixture) readFile(name string) string {
	text, _ := os.ReadFile(filepath.Join(d.dir, name))
	return string(text)
}

// benchmarkScaling times each command on a small job and a large one.
func benchmarkScaling(b *testing.B, small, large *benchmarkFixture, commands ...string) {
	for _, command := range commands {
		name, line, _ := strings.Cut(command, ": ")
		b.Run(name, func(b *testing.B) {
			bench.MeasureScaling(b, func() (time.Duration, time.Duration) {
				return small.timeCommand(b, "tilery "+line), large.timeCommand(b, "tilery "+line)
			})
			b.ReportMetric(large.peakKB/1024, "large-MB")
			b.ReportMetric(large.peakKB/small.peakKB, "x-memory")
		})
	}
}

const editOneCellCommand = "script touch.lua map.yaml --write"

// BenchmarkCommands runs each command on 100,000 cells, and on ten times as many.
func BenchmarkCommands(b *testing.B) {
	for _, shape := range tilemaptest.Shapes() {
		b.Run(shape.Name, func(b *testing.B) {
			benchmarkScaling(b, newBenchmarkFixture(b).writeMap(shape.BuildMap(b, 100_000)), newBenchmarkFixture(b).writeMap(shape.BuildMap(b, 1_000_000)),
				"script: "+editOneCellCommand, "fmt: fmt map.yaml", "check: check map.yaml", "run: run map.yaml --moves right*50 --json",
				"export json: export map.yaml -o out.json --force", "export csv: export map.yaml -o out.csv --force",
				"export tmx: export map.yaml -o out.tmx --force", "import tmx: import out.tmx -o back.yaml --force",
				"export xp: export map.yaml -o out.xp --force", "import xp: import out.xp -o back.yaml --force",
				"export png: export map.yaml -o out.png --cell-size 2 --force", "diff: diff map.yaml back.yaml", "scatter: script scatter map.yaml --tile tree")
		})
	}
}

// BenchmarkLargestMap changes one cell of a five-layer map, at 1024² and 4096².
func BenchmarkLargestMap(b *testing.B) {
	layers := tilemaptest.Shapes()[0]
	benchmarkScaling(b, newBenchmarkFixture(b).writeMap(layers.BuildMap(b, 1024*1024)), newBenchmarkFixture(b).writeMap(layers.BuildMap(b, 4096*4096)), "script: "+editOneCellCommand)
}

// BenchmarkSaveAgainstTiled changes one cell of a 1024² five-layer map, while Tiled only opens and saves it.
func BenchmarkSaveAgainstTiled(b *testing.B) {
	if _, err := exec.LookPath("tiled"); err != nil {
		b.Skip("tiled is not installed")
	}
	d := newBenchmarkFixture(b).writeMap(tilemaptest.Shapes()[0].BuildMap(b, 1024*1024))
	d.timeCommand(b, "tilery export map.yaml -o map.tmx")
	var ourKB float64
	bench.CompareWithPeer(b, func() (ours, peer time.Duration) {
		ours = d.timeCommand(b, "tilery "+editOneCellCommand)
		ourKB = d.peakKB
		return ours, d.timeCommand(b, "tiled --export-map tmx map.tmx again.tmx")
	})
	b.ReportMetric(ourKB/1024, "MB")
	b.ReportMetric(d.peakKB/1024, "peer-MB")
}

// BenchmarkPacks runs the commands that take a pack on 100 levels, and on 1,000.
func BenchmarkPacks(b *testing.B) {
	pack := func(levels int) *benchmarkFixture {
		d, manifest := newBenchmarkFixture(b), "version: 1\nrules: sokoban\nlevels:\n"
		d.writeFile("touch.lua", `map.count("box")`)
		for i := range levels {
			d.writeFile(fmt.Sprint(i, ".yaml"), `version: 1
size: [5, 1]
layers:
  floor: {legend: {",": floor}, rows: ",,,,,"}
  doodad: {legend: {g: goal}, rows: "....g"}
  mob: {legend: {"@": player, $: box}, rows: "@.$.."}
`)
			manifest += fmt.Sprintf("  - %d.yaml\n", i)
		}
		d.writeFile("pack.yaml", manifest)
		return d
	}
	pack(1).timeCommand(b, "tilery export . -o ../game.html") // so that building the web engine is not timed
	benchmarkScaling(b, pack(100), pack(1000), "solve: solve . --save", "check: check .", "test: test .", "fmt: fmt .", "script: script touch.lua .",
		"analyze: analyze .", "export zip: export . -o ../pack.zip --force", "export html: export . -o ../game.html --force")
}

// BenchmarkLinkedRooms checks a corridor of 100 maps, and one of 1,000.
func BenchmarkLinkedRooms(b *testing.B) {
	corridor := func(rooms int) *benchmarkFixture {
		d := newBenchmarkFixture(b)
		d.writeFile("pack.yaml", "version: 1\nlevels: [0.yaml]\n")
		for i := range rooms {
			d.writeFile(fmt.Sprint(i, ".yaml"), fmt.Sprintf(`version: 1
size: [2, 1]
layers:
  floor: {legend: {",": floor}, rows: ",,"}
  trigger: {cells: [{at: [0, 0], tile: plate, name: in}, {at: [1, 0], tile: teleporter, props: {to: "%d.yaml#in"}}]}
`, (i+1)%rooms))
		}
		return d
	}
	benchmarkScaling(b, corridor(100), corridor(1000), "check: check .")
}

// BenchmarkLongGames plays 10,000 moves, and 100,000.
func BenchmarkLongGames(b *testing.B) {
	game := func(moves int) *benchmarkFixture {
		d := newBenchmarkFixture(b)
		d.writeFile("moves", strings.Repeat("right left left undo ", moves/2))
		return d
	}
	benchmarkScaling(b, game(10_000), game(100_000), "walk: run tour --moves - --json", "adventure: run adventure --moves - --json")
}

// BenchmarkAdventureMobs plays 100 turns among 30 mobs of each movement, and among 300.
func BenchmarkAdventureMobs(b *testing.B) {
	newTown := func(rowCount int) *benchmarkFixture {
		d := newBenchmarkFixture(b)
		for _, movement := range []string{"wander", "chase"} {
			text := fmt.Sprintf("rules: adventure\nsize: [40, %d]\nlayers:\n  floor:\n    legend: {',': floor}\n    rows: |\n", 4*rowCount)
			text += strings.Repeat("      "+strings.Repeat(",", 40)+"\n", 4*rowCount)
			text += "  mob:\n    cells:\n      - {at: [0, 0], tile: player}\n"
			for i := range 10 * rowCount {
				text += fmt.Sprintf("      - {at: [%d, %d], tile: rat, props: {movement: %s}}\n", i%10*4, i/10*4+2, movement)
			}
			d.writeFile(movement+".yaml", text)
		}
		d.writeFile("moves", strings.Repeat("right left ", 50))
		return d
	}
	benchmarkScaling(b, newTown(3), newTown(30), "wander: run wander.yaml --moves - --json", "chase: run chase.yaml --moves - --json")
}
