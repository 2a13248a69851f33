package main

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"tilery/editor/scaffold"
)

func newNew() *cobra.Command {
	var templateName string
	var size sizeFlag
	var force bool
	cmd := &cobra.Command{
		Use:   "new PATH",
		Short: "Create a map or a pack from a template",
		Long: `Create a playable map or pack from a template.

A PATH that ends in .yaml is one map. Any other PATH is a directory for a pack, with a
replay for "tilery test", the files that let a text editor complete and check
its YAML and Lua, and a .gitattributes for "tilery merge".

Templates:`,
		Example: "  tilery new cellar.yaml --size 30x16\n  tilery new quest --template adventure",
		Args:    requireOneArg,
		RunE: wrapRunE(func(cmd *cobra.Command, args []string) error {
			template, err := scaffold.FindTemplate(templateName)
			if err == nil && cmd.Flags().Changed("size") {
				err = template.CheckSize(size.Point)
			}
			if err != nil {
				return usageError{err}
			}
			levelPath, err := template.CreateFiles(args[0], size.Point, force)
			if err != nil {
				return err
			}
			cmd.Printf("Made %s. Next:\n  tilery play %[1]s\n  tilery edit %s\n", quoteForShell(args[0]), quoteForShell(levelPath))
			return nil
		}),
	}
	templates := scaffold.Templates()
	var completions []string
	for _, template := range templates {
		cmd.Long += fmt.Sprintf("\n  %-13s%s", template.Name, template.Help)
		completions = append(completions, cobra.CompletionWithDesc(template.Name, template.Help))
	}
	cmd.Flags().StringVarP(&templateName, "template", "t", templates[0].Name, "use the template `NAME`")
	cmd.Flags().Var(&size, "size", "the level's width and height, as `WxH`")
	cmd.Flags().BoolVar(&force, "force", false, "replace existing files")
	_ = cmd.RegisterFlagCompletionFunc("template", cobra.FixedCompletions(completions, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

var shellSafePattern = regexp.MustCompile(`^[\w./\\:+-]+$`)

// quoteForShell returns path as one word that can be pasted into a shell.
func quoteForShell(path string) string {
	if shellSafePattern.MatchString(path) {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
