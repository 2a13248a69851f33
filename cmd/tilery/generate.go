package main

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"tilery/internal/diag"
	"tilery/internal/safefile"
	"tilery/tilemap"
	"tilery/tilemap/gen"
	"tilery/tilemap/mapfile"
)

type generateOptions struct {
	gameFlags
	size  sizeFlag
	count int
	out   string
	force bool

	kind        gen.Generator
	paramValues map[string]any
	progress    *progressLine
}

func listGenerators() []gen.Generator { return append(gen.Generators(), newMinesGenerator()) }

func newGenerate(progress *progressLine) *cobra.Command {
	o := generateOptions{progress: progress}
	cmd := &cobra.Command{
		Use:   "generate KIND --size WxH",
		Short: "Generate caves, rooms, mazes, terrain or Minesweeper boards",
		Long: `Generate playable maps, and print or save them.

With no -o, each Minesweeper board is one line: the start as x,y, a space, and
the rows joined by /, with * for a mine.

The kinds, and their params:` + describeGenerators(),
		Example: `  tilery generate caves --size 60x30 --seed 7 -o cave.yaml
  tilery generate mines --size 30x16 --param mines=99 --count 100`,
		Args: requireOneArg,
		RunE: wrapRunE(o.runGenerate),
	}
	for _, kind := range listGenerators() {
		cmd.ValidArgs = append(cmd.ValidArgs, kind.Name)
	}
	o.addFlags(cmd)
	cmd.Flags().Var(&o.size, "size", "the width and height, as `WxH`")
	cmd.Flags().IntVar(&o.count, "count", 1, "generate `N` maps; saved files are numbered")
	cmd.Flags().StringVarP(&o.out, "out", "o", "", "save as `MAP`")
	cmd.Flags().BoolVar(&o.force, "force", false, "replace existing files")
	_ = cmd.MarkFlagRequired("size") // it is defined just above
	return cmd
}

func describeGenerators() string {
	var text strings.Builder
	for _, kind := range listGenerators() {
		fmt.Fprintf(&text, "\n\n%s: %s", kind.Name, kind.Help)
		for _, field := range kind.Params {
			fmt.Fprintf(&text, "\n  %-15s %s", field.Name+"="+tilemap.FormatValue(field.Default), field.Help)
		}
	}
	return text.String()
}

func (o *generateOptions) runGenerate(cmd *cobra.Command, args []string) error {
	if err := o.resolveArguments(strings.ToLower(args[0])); err != nil {
		return usageError{err}
	}
	for i := 0; o.out != "" && !o.force && i < o.count; i++ {
		if err := checkNotExists(o.outputPath(i)); err != nil {
			return err
		}
	}
	generate := o.generateMap
	if o.kind.Name == newMinesGenerator().Name {
		generate = o.generateMines
	}
	generateNumber := func(i int) ([]byte, error) {
		o.progress.setTask("generating ", o.kind.Name, " ", i+1, " of ", o.count)
		return generate(i, rand.New(rand.NewPCG(o.seed, uint64(i))))
	}
	if o.out != "" {
		return o.saveMaps(generateNumber)
	}
	for i := range o.count {
		data, err := generateNumber(i)
		if err != nil {
			return err
		}
		if _, err := cmd.OutOrStdout().Write(data); err != nil {
			return err
		}
	}
	return nil
}

// saveMaps saves all of the maps that generate returns, or none of them.
func (o *generateOptions) saveMaps(generate func(i int) ([]byte, error)) error {
	var batch safefile.Batch
	var generateErr error
	for i := range o.count {
		produce := func() ([]byte, error) {
			data, err := generate(i)
			generateErr = err
			return data, err
		}
		batch.CreateFrom(o.outputPath(i), &lazyReader{produce: produce}, o.force)
	}
	commitErr := batch.Commit()
	return cmp.Or(generateErr, commitErr)
}

// lazyReader calls produce on the first read, and releases the result at its end.
// A batch of generated maps therefore holds one map in memory at a time.
type lazyReader struct {
	produce func() ([]byte, error)
	content *bytes.Reader
}

func (r *lazyReader) Read(buffer []byte) (int, error) {
	if r.content == nil {
		data, err := r.produce()
		if err != nil {
			return 0, err
		}
		r.content = bytes.NewReader(data)
	}
	count, err := r.content.Read(buffer)
	if err != nil {
		r.content.Reset(nil)
	}
	return count, err
}

func (o *generateOptions) resolveArguments(name string) error {
	i, err := diag.FindByName("kind", name, listGenerators(), func(k gen.Generator) string { return k.Name })
	switch {
	case err != nil:
		return err
	case o.count < 1:
		return fmt.Errorf("--count must be at least 1, not %d", o.count)
	case o.out != "" && mapfile.CheckMapName(o.out) != nil:
		return mapfile.CheckMapName(o.out)
	}
	o.kind = listGenerators()[i]
	typed, err := o.parseParams()
	if err == nil {
		o.paramValues, err = o.kind.ResolveParams(typed)
	}
	return err
}

// outputPath returns the path of map number i. Numbers are padded, so that the paths sort in order.
func (o *generateOptions) outputPath(i int) string {
	if o.count == 1 {
		return o.out
	}
	extension := filepath.Ext(o.out)
	return fmt.Sprintf("%s-%0*d%s", strings.TrimSuffix(o.out, extension), len(strconv.Itoa(o.count)), i+1, extension)
}

func (o *generateOptions) generateMap(i int, random *rand.Rand) ([]byte, error) {
	return o.encodeMap(i, tilemap.Info{}, func(m *tilemap.Map) error {
		all := tilemap.SelectRegion(m.Bounds(), tilemap.AllCells)
		if err := gen.Generate(o.kind.Name, m.Layer(tilemap.Floor), all, random, o.paramValues); err != nil {
			return usageError{err}
		}
		start := all.And(m.PassableMask()).Sample(1, random)
		if start.Len() == 0 {
			return fmt.Errorf("this gives no cell to stand on; make it larger than %dx%d, or change its params", o.size.X, o.size.Y)
		}
		player, _ := m.Tileset().FindID("player") // Empty in a tileset that has none
		m.Mobs().FillRegion(start, player)
		return nil
	})
}

// encodeMap creates map number i with the tiles of its destination, calls paint on it, and returns its YAML.
func (o *generateOptions) encodeMap(i int, info tilemap.Info, paint func(*tilemap.Map) error) ([]byte, error) {
	file, err := o.newEmptyFile(i, info)
	if err == nil {
		err = paint(file.Map)
	}
	if err != nil {
		return nil, err
	}
	text, err := file.Encode()
	if i > 0 && o.out == "" {
		text = append([]byte("---\n"), text...)
	}
	return text, err
}

func (o *generateOptions) newEmptyFile(i int, info tilemap.Info) (file *mapfile.File, err error) {
	if o.out == "" {
		file = (&mapfile.Pack{}).NewFile("map.yaml", nil)
	} else {
		file, err = mapfile.NewFile(o.outputPath(i), nil)
	}
	if err != nil {
		return nil, err
	}
	tiles, err := file.Pack.LoadSharedTileset(file.Path, info)
	if err != nil {
		return nil, err
	}
	file.Map, err = tilemap.New(o.size.Point, tiles)
	if err != nil {
		return nil, err
	}
	file.Map.SetInfo(info)
	return file, nil
}
