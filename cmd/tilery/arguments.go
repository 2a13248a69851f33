package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// firstArgName returns the placeholder for a command's first argument in its usage line, such as LEVEL.
func firstArgName(cmd *cobra.Command) string {
	return strings.TrimSuffix(strings.Fields(cmd.Use)[1], "...")
}

// requireArgs accepts one argument or more.
func requireArgs(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return fmt.Errorf("%s needs a %s", cmd.Name(), firstArgName(cmd))
	}
	return nil
}

// requireOneArg accepts exactly one argument.
func requireOneArg(cmd *cobra.Command, args []string) error {
	if len(args) < 2 {
		return requireArgs(cmd, args)
	}
	hint := ""
	if cmd.Flag("moves") != nil {
		hint = "; moves go after --moves, all in one pair of quotes"
	} else if out := cmd.Flag("out"); out != nil && !out.Changed {
		hint = "; to write there, put -o before it"
	}
	return fmt.Errorf("%s takes one %s, so %q is one too many%s", cmd.Name(), firstArgName(cmd), args[1], hint)
}

// parseSelection returns the cells of bounds in the rectangles of --select, or nil if there is no rectangle.
func parseSelection(rectangles []string, bounds tilemap.Rect) (*tilemap.Region, error) {
	if len(rectangles) == 0 {
		return nil, nil
	}
	selection := tilemap.NewRegion(bounds)
	for _, text := range rectangles {
		var corner, size tilemap.Point
		_, err := fmt.Sscanf(strings.ToLower(text)+"\n", "%d,%d,%dx%d\n", &corner.X, &corner.Y, &size.X, &size.Y)
		if err != nil || tilemap.CheckSize(size) != nil {
			return nil, fmt.Errorf("--select %s is not a rectangle; write it as X,Y,WxH, such as 1,1,5x4", text)
		}
		if !corner.In(bounds) {
			return nil, fmt.Errorf("--select %s starts outside the map, which is %d by %d", text, bounds.Dx(), bounds.Dy())
		}
		rect := tilemap.Rect{Min: corner, Max: corner.Add(size)}
		selection.AddRegion(tilemap.SelectRegion(rect.Intersect(bounds), tilemap.AllCells))
	}
	return selection, nil
}

// completeLevels completes prefix with the names of built-in levels and of files.
func completeLevels(_ *cobra.Command, _ []string, prefix string) (names []string, _ cobra.ShellCompDirective) {
	for _, pack := range mapfile.BuiltinPacks() {
		if _, err := os.Stat(pack.BuiltinName); err == nil { // a file of the same name takes precedence
			continue
		}
		if strings.HasPrefix(pack.BuiltinName, prefix) {
			names = append(names, pack.BuiltinName)
		}
		for _, path := range pack.Levels {
			if name := pack.BuiltinName + "/" + strings.TrimSuffix(path, ".yaml"); strings.Contains(prefix, "/") && strings.HasPrefix(name, prefix) {
				names = append(names, name)
			}
		}
	}
	if len(names) > 0 { // a shell offers files only if it is given nothing else
		entries, _ := os.ReadDir(".")
		for _, entry := range entries {
			if name := entry.Name(); strings.HasPrefix(name, prefix) && name[0] != '.' {
				names = append(names, name)
			}
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}
