package main

import (
	"cmp"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"tilery/internal/charset"
	"tilery/internal/diag"
	"tilery/tilemap/convert"
)

// defaultLifeMargin gives a Life pattern space to grow, in cells.
const defaultLifeMargin = 20

// convertFlags are the flags that import and export share.
type convertFlags struct {
	convert.Options
	outputPath string
}

// addToCommand adds the flags to cmd, and lists formats in its help.
func (f *convertFlags) addToCommand(cmd *cobra.Command, formats convert.FormatTable, outputUsage string) {
	cmd.Flags().StringVarP(&f.outputPath, "out", "o", "", outputUsage)
	cmd.Flags().StringVar(&f.Format, "format", "", "use the format `NAME`, regardless of the file extension")
	cmd.Flags().StringArrayVar(&f.Legend, "legend", nil, "for text and CSV, map a symbol to a tile, as `SYMBOL=TILE`; may be repeated")
	cmd.Flags().BoolVar(&f.Force, "force", false, "replace existing files")
	// Both calls fail only for a flag that does not exist.
	_ = cmd.MarkFlagRequired("out")
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(formats.Names(), cobra.ShellCompDirectiveNoFileComp))
	cmd.Long += "\n\nFormats:"
	for _, format := range formats {
		const maxListedExtensions = 4
		extensions := strings.Join(format.Extensions, " ")
		if len(format.Extensions) > maxListedExtensions {
			extensions = strings.Join(format.Extensions[:maxListedExtensions-1], " ") + " ..."
		}
		cmd.Long += fmt.Sprintf("\n  %-9s%-24s%s", format.Name, extensions, format.Title)
	}
}

// reportConversion prints the warnings and a summary of result, or else returns err,
// as a usage error if the flags caused it.
func reportConversion(cmd *cobra.Command, source string, result *convert.Result, err error) error {
	if errors.Is(err, convert.ErrUnknownFormat) || errors.Is(err, convert.ErrUnsupportedOption) || errors.Is(err, convert.ErrInvalidOption) {
		return usageError{err}
	}
	if err != nil {
		return err
	}
	for _, warning := range result.Warnings {
		cmd.PrintErrf("%s: warning: %s\n", source, warning)
	}
	summary := "Wrote " + result.Path
	if result.LevelCount > 1 {
		summary += ", a pack of " + diag.FormatCount(result.LevelCount, "level")
	}
	if result.CompanionCount > 0 {
		summary += ", and " + diag.FormatCount(result.CompanionCount, "file") + " that it refers to"
	}
	if result.RemovedCount > 0 {
		summary += "; removed " + diag.FormatCount(result.RemovedCount, "file") + " of the last import"
	}
	if len(result.SheetTiles) > 0 {
		summary += fmt.Sprintf("\nIt has the tiles %.400s", strings.Join(result.SheetTiles, ", "))
	}
	if result.TilesetPath != "" {
		summary += "\nAdded its tilesets to " + result.TilesetPath
	}
	if result.ManifestPath != "" {
		summary += "\nMade it the pack's tileset in " + result.ManifestPath
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), summary)
	return err
}

// importFlags are the flags of `tilery import`, and of the editor's :import.
type importFlags struct {
	convertFlags
	encoding charset.Encoding
	tileSize tileSizeFlag
	command  *cobra.Command
}

func (f *importFlags) addToCommand(cmd *cobra.Command) {
	f.command = cmd
	f.convertFlags.addToCommand(cmd, convert.Formats().Importers(), "write the map, the pack or the tileset to `DEST`")
	cmd.Flags().IntVar(&f.Margin, "margin", 0,
		fmt.Sprintf("put `N` empty cells around a Life pattern (default %d); for an image, the pixels before its first tile", defaultLifeMargin))
	cmd.Flags().Var(&f.tileSize, "tile-size", "for an image, the size of one tile in pixels, as `WxH`")
	cmd.Flags().IntVar(&f.Sheet.Spacing, "spacing", 0, "for an image, the `N` pixels between tiles")
	cmd.Flags().StringVar((*string)(&f.Sheet.Transparent), "transparent", "", "for an image, a `COLOR` that is not drawn, such as '#ff00ff'")
	cmd.Flags().StringVar(&f.Sheet.Name, "name", "", "for an image, the `NAME` of the sheet (default: the file's name)")
	cmd.Flags().BoolVar(&f.CopyAbsolutePaths, "copy-absolute-paths", false, "also read and copy the images and tilesets that FILE names by absolute path")
	addEncodingFlag(cmd, &f.encoding)
}

// tileSizeFlag is a size in pixels, written WxH, or as one number for a square. It is zero until set.
type tileSizeFlag struct{ sizeFlag }

func (s *tileSizeFlag) Set(text string) error {
	if _, err := strconv.Atoi(text); err == nil {
		text += "x" + text
	}
	if s.sizeFlag.Set(text) != nil {
		return errors.New("a tile size is a width and a height in pixels, such as 16x16")
	}
	return nil
}

func (f *importFlags) runImport(source, destination string) (*convert.Result, error) {
	if f.Margin < 0 {
		return nil, usageErrorf("--margin cannot be negative")
	}
	f.Sheet.TileSize, f.Sheet.Margin = f.tileSize.Point, f.Margin
	if !f.command.Flags().Changed("margin") {
		f.Margin = defaultLifeMargin
	}
	f.Encoding = f.encoding.String()
	return convert.Formats().Import(source, destination, f.Options)
}

func newImport(progress *progressLine) *cobra.Command {
	var flags importFlags
	cmd := &cobra.Command{
		Use:   "import FILE -o DEST",
		Short: "Convert another tool's file to a map, a pack or a tileset",
		Long: `Convert another tool's file to a map, a pack or a tileset.

A DEST that ends in .yaml is one map; any other DEST is a pack's directory. A map
inside a pack inherits the pack's rules and tileset. The format of a .json, .xml or
.txt file is detected from its content. Warnings name what is left out.

An image or a Tiled tileset is added to the tileset file DEST. A new tileset file
inside a pack becomes the pack's tileset.`,
		Example: `  tilery import town.tmx -o town.yaml
  tilery import town.png --tile-size 16x16 -o quest/tiles.yaml
  tilery import Microban.txt -o microban
  tilery import gun.rle -o gun.yaml --margin 60
  tilery import room.txt -o quest/room.yaml --legend '$=crate'`,
		Args: requireOneArg,
		RunE: wrapRunE(func(cmd *cobra.Command, args []string) error {
			if flags.outputPath == "" {
				return usageErrorf("--out cannot be empty")
			}
			debug.SetGCPercent(400) // most of what an import allocates stays in use, so collecting it is wasted work
			progress.setTask("importing ", args[0])
			result, err := flags.runImport(args[0], flags.outputPath)
			return reportConversion(cmd, args[0], result, err)
		}),
	}
	flags.addToCommand(cmd)
	return cmd
}

// importWithFlags implements the editor's :import, and returns the path of the first map, which is "" for a tileset.
// flagArgs are flags of `tilery import`. If destination is "", it is the value of -o, or
// else a path next to source.
func importWithFlags(
	source, destination string, flagArgs []string, reportProgress func(doneCount, totalCount int) error,
) (levelPath string, warnings []string, err error) {
	var flags importFlags
	flags.OnProgress = reportProgress
	cmd := &cobra.Command{}
	flags.addToCommand(cmd)
	if err := cmd.ParseFlags(flagArgs); err != nil {
		return "", nil, err
	}
	if extraArgs := cmd.Flags().Args(); len(extraArgs) > 0 {
		return "", nil, fmt.Errorf("unexpected argument %q; quote a flag's value if it has spaces", extraArgs[0])
	}
	result, err := flags.runImport(source, cmp.Or(destination, flags.outputPath))
	if err != nil {
		return "", nil, err
	}
	return result.FirstMapPath, result.Warnings, nil
}

// listImportExtensions returns the extensions of the files that the editor offers to import as maps.
func listImportExtensions() []string {
	return append(slices.DeleteFunc(convert.Formats().Importers(), convert.Format.IsTileset).Extensions(), ".json")
}
