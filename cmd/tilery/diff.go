package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"tilery/internal/safefile"
	"tilery/tilemap/diff/report"
	"tilery/tilemap/mapfile"
)

type diffOptions struct {
	asJSON, omitsPicture, force, isGitDriver bool
	outputPath                               string
}

func newDiffCommand() *cobra.Command {
	var options diffOptions
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Show the cells and settings that differ between two maps",
		Long: `List the cells and settings that differ between two maps, and show the maps side by
side. Two tilesets, or two pack.yaml files, are compared by key. Comments, layout
and legend symbols do not count as differences.

The exit status is 1 if there are differences.`,
		Example:           "  tilery diff cellar.yaml cellar2.yaml -o changes.png\n  tilery diff <(git show HEAD:cellar.yaml) cellar.yaml",
		Args:              options.checkArgs,
		ValidArgsFunction: completeLevels,
		RunE: wrapRunE(func(cmd *cobra.Command, args []string) error {
			if options.isGitDriver {
				return options.printGitDiff(cmd, args)
			}
			return options.compareFiles(cmd, args[0], args[1])
		}),
	}
	cmd.Flags().BoolVar(&options.asJSON, "json", false, "print every change as JSON")
	cmd.Flags().StringVarP(&options.outputPath, "out", "o", "", "write the picture to `X.png`, not to the terminal")
	cmd.Flags().BoolVar(&options.omitsPicture, "no-picture", false, "print only the list")
	cmd.Flags().BoolVar(&options.force, "force", false, "replace an existing PNG")
	cmd.Flags().BoolVar(&options.isGitDriver, "git", false, "take the arguments of git's external diff")
	_ = cmd.Flags().MarkHidden("git")
	return cmd
}

func (o *diffOptions) checkArgs(_ *cobra.Command, args []string) error {
	switch {
	case o.isGitDriver && len(args) != 1 && len(args) < 7:
		return errors.New("diff --git takes the arguments that git gives an external diff")
	case !o.isGitDriver && len(args) != 2:
		return fmt.Errorf("diff needs two files, not %d", len(args))
	case o.outputPath != "" && !strings.EqualFold(filepath.Ext(o.outputPath), ".png"):
		return fmt.Errorf("the name after -o must end in .png, unlike %q", o.outputPath)
	}
	return nil
}

// diffOperand is a version of a file, with the location from which its tileset is found.
type diffOperand struct {
	mapfile.FileRef
	displayPath string
	data        []byte
}

// readDiffOperand reads level, which is a file, a pipe or PACK/NAME.
func readDiffOperand(level string) (operand diffOperand, err error) {
	operand.displayPath = level
	if info, statErr := os.Stat(level); statErr == nil && !info.IsDir() && !strings.EqualFold(filepath.Ext(level), ".zip") {
		operand.data, err = readVersion(level)
		if err != nil || !info.Mode().IsRegular() {
			level = filepath.Base(level) // a pipe is in no directory
		}
		var packErr error
		operand.Pack, operand.Path, packErr = mapfile.OpenEnclosingPack(level)
		return operand, cmp.Or(err, packErr)
	}
	operand.Pack, operand.Path, err = mapfile.Locate(level)
	if err != nil {
		return operand, err
	}
	if operand.Path == "" {
		return operand, fmt.Errorf("%s is a pack; name one of its files", level)
	}
	operand.data, err = operand.Pack.ReadFile(operand.Path)
	return operand, err
}

func compareOperands(oldOperand, newOperand diffOperand) (*report.Report, error) {
	oldRevision, oldErr := oldOperand.Pack.ParseRevision(oldOperand.Path, oldOperand.displayPath, oldOperand.data)
	newRevision, newErr := newOperand.Pack.ParseRevision(newOperand.Path, newOperand.displayPath, newOperand.data)
	if err := cmp.Or(oldErr, newErr); err != nil {
		return nil, err
	}
	return report.New(oldRevision, newRevision)
}

func (o *diffOptions) compareFiles(cmd *cobra.Command, oldLevel, newLevel string) error {
	oldOperand, oldErr := readDiffOperand(oldLevel)
	newOperand, newErr := readDiffOperand(newLevel)
	if err := cmp.Or(oldErr, newErr); err != nil {
		return err
	}
	// An exported copy of a map has lost its pack, and so its tileset.
	if oldOperand.Pack.Standalone && !newOperand.Pack.Standalone || !mapfile.IsYAML(oldOperand.Path) {
		oldOperand.FileRef = newOperand.FileRef
	} else if newOperand.Pack.Standalone && !oldOperand.Pack.Standalone || !mapfile.IsYAML(newOperand.Path) {
		newOperand.FileRef = oldOperand.FileRef
	}
	changes, err := compareOperands(oldOperand, newOperand)
	if err == nil && o.outputPath != "" {
		err = o.writeImage(changes)
	}
	if err != nil {
		return err
	}
	if o.asJSON {
		err = printJSON(cmd.OutOrStdout(), changes.BuildJSON())
	} else {
		err = o.printReport(cmd, changes)
	}
	if err == nil && changes.HasChanges() {
		return errReported
	}
	return err
}

func (o *diffOptions) writeImage(changes *report.Report) error {
	if !changes.HasMaps() {
		return errors.New("-o needs two maps, since other files have no picture")
	}
	if err := checkNotExists(o.outputPath); err != nil && !o.force {
		return err
	}
	var encoded bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, changes.DrawImage()); err != nil {
		return err
	}
	return safefile.Create(o.outputPath, encoded.Bytes(), o.force)
}

// detectTextStyle describes the terminal that shows standard output, directly or through git's pager.
func detectTextStyle() report.TextStyle {
	isShown := term.IsTerminal(int(os.Stdout.Fd())) || os.Getenv("GIT_PAGER_IN_USE") != ""
	style := report.TextStyle{Width: 80, HasColor: isShown && os.Getenv("NO_COLOR") == "", ASCII: os.Getenv("TILERY_ASCII") != ""}
	for _, file := range []*os.File{os.Stdin, os.Stdout} {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && isShown && width > 0 {
			style.Width = width
		}
	}
	return style
}

func (o *diffOptions) printReport(cmd *cobra.Command, changes *report.Report) error {
	fmt.Fprint(cmd.OutOrStdout(), changes.FormatListing())
	if o.omitsPicture || o.outputPath != "" {
		return nil
	}
	_, err := os.Stdout.WriteString(changes.FormatPicture(detectTextStyle())) // the command's stream would replace the escape sequences
	return err
}

// printGitDiff is git's diff driver. args are the path, then the file, hash and mode of each version,
// and for a rename the new path and a header. A file with no difference to report gets git's line diff.
func (o *diffOptions) printGitDiff(cmd *cobra.Command, args []string) error {
	oldName, newName := args[0], args[0]
	if len(args) == 1 {
		cmd.Printf("* Unmerged path %s\n", oldName)
		return nil
	}
	if len(args) > 7 {
		newName = args[7]
	}
	oldPath, newPath := args[1], args[4]
	if changes, err := compareGitVersions(newName, oldPath, newPath); err == nil && changes.HasChanges() {
		cmd.Printf("tilery diff a/%s b/%s\n", oldName, newName)
		return o.printReport(cmd, changes)
	}
	hunks, err := diffLinesWithGit(oldPath, newPath, detectTextStyle().HasColor)
	if err != nil {
		return err
	}
	oldLabel, newLabel := "a/"+oldName, "b/"+newName
	cmd.Printf("diff --git %s %s\n", oldLabel, newLabel)
	const absentPath = "/dev/null" // on every system
	switch oldMode, newMode := args[3], args[6]; {
	case oldPath == absentPath:
		cmd.Printf("new file mode %s\n", newMode)
		oldLabel = absentPath
	case newPath == absentPath:
		cmd.Printf("deleted file mode %s\n", oldMode)
		newLabel = absentPath
	case oldMode != newMode:
		cmd.Printf("old mode %s\nnew mode %s\n", oldMode, newMode)
	}
	if len(args) > 8 {
		cmd.Print(args[8])
	}
	if hunks != "" {
		cmd.Printf("--- %s\n+++ %s\n", oldLabel, newLabel)
	}
	_, err = os.Stdout.WriteString(hunks) // unchanged, so that the patch applies
	return err
}

// compareGitVersions compares the files oldPath and newPath as versions of the file at osPath.
func compareGitVersions(osPath, oldPath, newPath string) (*report.Report, error) {
	pack, name, packErr := mapfile.OpenEnclosingPack(osPath)
	oldData, oldErr := readVersion(oldPath)
	newData, newErr := readVersion(newPath)
	if err := cmp.Or(packErr, oldErr, newErr); err != nil {
		return nil, err
	}
	file := mapfile.FileRef{Pack: pack, Path: name}
	return compareOperands(diffOperand{file, osPath, oldData}, diffOperand{file, osPath, newData})
}
