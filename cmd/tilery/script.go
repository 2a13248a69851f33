package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"tilery/editor/luatool"
	"tilery/internal/safefile"
	"tilery/script"
	"tilery/tilemap/mapfile"
)

type scriptOptions struct {
	scriptSolverFlags
	scriptToolFlags
	seed     uint64
	write    bool
	progress *progressLine
}

func newScript(progress *progressLine) *cobra.Command {
	options := scriptOptions{progress: progress}
	cmd := &cobra.Command{
		Use:   "script FILE.lua [MAP...]",
		Short: "Run a Lua file, alone or once for each map",
		Long: `Run a Lua file, alone or once for each map. A pack stands for all of its maps.

With --write, the changed maps are saved after the script has run on all of them.
If the script fails on any map, or any map cannot be saved, no file changes.

The file may be an editor tool. A tool that the editor lists can also be given by
its name. --at, --from, --tile, --layer and --param replace the editor's input.`,
		Example: "  tilery script add-torches.lua levels/*.yaml --write\n" +
			"  tilery script house village.yaml --from 2,2 --at 8,6 --param side=east --write",
		Args: requireArgs,
		RunE: wrapRunE(options.runScript),
	}
	cmd.Flags().BoolVar(&options.write, "write", false, "save the maps that the script changes")
	cmd.Flags().Uint64Var(&options.seed, "seed", 0, "seed the random generator with `N`")
	options.addSolverFlags(cmd)
	options.addToolFlags(cmd)
	return cmd
}

func (o *scriptOptions) runScript(cmd *cobra.Command, args []string) error {
	toolPath, mapArgs := args[0], args[1:]
	if mapfile.IsYAML(toolPath) {
		return usageErrorf("%s is not a script; name the Lua file first, and then the maps", toolPath)
	}
	findTool, err := newToolFinder(toolPath, len(mapArgs) > 0)
	if err != nil {
		return err
	}
	var printErr error
	console := script.NewConsole(func(line string) {
		if printErr == nil {
			_, printErr = fmt.Fprintln(cmd.OutOrStdout(), line)
		}
	}, o.seed)
	if err := o.configureSolver(cmd, console, o.progress); err != nil {
		return err
	}
	if len(mapArgs) == 0 {
		return o.runWithoutMap(console, findTool)
	}
	mapRefs, err := newFileFinder(mapfile.MapFile).listFiles(mapArgs)
	if err != nil {
		return err
	}
	var batch safefile.Batch
	for _, mapRef := range mapRefs {
		o.progress.setTask("running ", toolPath, " on ", mapRef)
		file, err := loadMap(cmd, mapRef)
		if err != nil {
			return err
		}
		tool, err := findTool(file.Pack)
		if err != nil {
			return err
		}
		isChanged, err := o.runOnMap(console, tool, file)
		switch {
		case err != nil:
			return fmt.Errorf("%w (on %s)", err, mapRef)
		case printErr != nil:
			return printErr
		case !isChanged:
		case !o.write:
			cmd.PrintErrf("%s: changed, but not saved without --write\n", mapRef)
		case file.OSPath() == "":
			return fmt.Errorf("%s cannot be saved: it is built in, or in a zip", mapRef)
		default:
			if err := file.StageSave(&batch); err != nil {
				return err
			}
		}
	}
	return batch.Commit()
}

// toolFinder returns the tool to run on a map of pack.
type toolFinder func(pack *mapfile.Pack) (script.Tool, error)

// newToolFinder reads the Lua file at argument. If there is no such file and argument is a plain
// name, the result looks for the editor tool of that name instead.
func newToolFinder(argument string, hasMaps bool) (toolFinder, error) {
	info, statErr := os.Stat(argument)
	isName := !strings.ContainsAny(argument, `./\`) && (statErr != nil || info.IsDir())
	if !isName || !hasMaps {
		tool, err := loadTool(argument)
		return func(*mapfile.Pack) (script.Tool, error) { return tool, nil }, err
	}
	return func(pack *mapfile.Pack) (script.Tool, error) {
		file, err := luatool.FindFile(getUserToolDirectory(), pack, argument)
		if err != nil {
			return script.Tool{}, err
		}
		return file.CompileTool()
	}, nil
}

// runWithoutMap runs a plain script. An editor tool needs a map.
func (o *scriptOptions) runWithoutMap(console *script.Console, findTool toolFinder) error {
	tool, err := findTool(nil)
	if err != nil {
		return err
	}
	loaded, err := console.LoadTool(tool, nil)
	if loaded != nil {
		return usageErrorf("an editor tool needs a map; name one after the tool")
	}
	return cmp.Or(err, o.rejectToolFlags())
}

// loadTool reads and compiles the Lua file at path.
func loadTool(path string) (script.Tool, error) {
	file, err := os.Open(path)
	if err != nil {
		return script.Tool{}, err
	}
	defer file.Close()
	text, err := readText(path, file)
	if err != nil {
		return script.Tool{}, err
	}
	tool, err := script.CompileTool(path, text)
	if err != nil {
		return script.Tool{}, err
	}
	// A tool that has no pack, such as one from a pipe, still runs.
	if pack, pathInPack, err := mapfile.Locate(path); err == nil {
		tool = tool.WithLocation(pack, pathInPack)
	}
	return tool, nil
}
