package command

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"tilery/internal/keys"
	"tilery/internal/yamldoc"
)

// Binding makes a key run a command line.
type Binding struct {
	// Keys is one key name, or two separated by a space.
	Keys string
	Line string
}

// conflictsWith reports whether the keys of one binding are equal to, or a prefix of, those of
// the other. A key cannot both run a command and wait for a second key.
func (b Binding) conflictsWith(other Binding) bool {
	return b.Keys == other.Keys || strings.HasPrefix(b.Keys, other.Keys+" ") || strings.HasPrefix(other.Keys, b.Keys+" ")
}

// Keymap is the default bindings, overridden by those of the user.
type Keymap struct {
	defaults []Binding
	// overrides is in the order of the user's file. An empty Line unbinds the keys.
	overrides []Binding
	// active is in the order in which keys are displayed: the user's bindings first.
	active []Binding
}

// AddDefaults adds bindings. If one conflicts with another default, it adds none and returns an error.
func (k *Keymap) AddDefaults(bindings ...Binding) error {
	defaults := k.defaults
	for _, binding := range bindings {
		if index := slices.IndexFunc(defaults, binding.conflictsWith); index >= 0 {
			other := defaults[index]
			return fmt.Errorf("the default key %q of :%s conflicts with %q of :%s", binding.Keys, binding.Line, other.Keys, other.Line)
		}
		defaults = append(defaults, binding)
	}
	k.defaults = defaults
	for _, binding := range bindings {
		if !k.IsOverridden(binding) {
			k.active = append(k.active, binding)
		}
	}
	return nil
}

// IsOverridden reports whether one of the user's bindings conflicts with binding.
func (k *Keymap) IsOverridden(binding Binding) bool {
	return slices.ContainsFunc(k.overrides, binding.conflictsWith)
}

// setOverrides replaces the user's bindings. Where two conflict, the earlier has priority.
func (k *Keymap) setOverrides(overrides []Binding) {
	k.overrides, k.active = overrides, slices.Clone(k.defaults)
	for _, override := range slices.Backward(overrides) {
		k.active = slices.DeleteFunc(k.active, override.conflictsWith)
		if override.Line != "" {
			k.active = slices.Insert(k.active, 0, override)
		}
	}
}

// ListKeys returns the keys that are bound to exactly line.
func (k *Keymap) ListKeys(line string) []string {
	var boundKeys []string
	for _, binding := range k.active {
		if binding.Line == line {
			boundKeys = append(boundKeys, binding.Keys)
		}
	}
	return boundKeys
}

// FindKey returns the first key that is bound to exactly line, or "".
func (k *Keymap) FindKey(line string) string {
	for _, binding := range k.active {
		if binding.Line == line {
			return binding.Keys
		}
	}
	return ""
}

// LookUpKey returns the command line that key runs. If key starts two-key bindings instead, it
// returns those, each with only its second key.
func (k *Keymap) LookUpKey(key string) (line string, continuations []Binding) {
	prefix := key + " "
	for _, binding := range k.active {
		if binding.Keys == key {
			return binding.Line, nil
		}
		if secondKey, found := strings.CutPrefix(binding.Keys, prefix); found {
			continuations = append(continuations, Binding{secondKey, binding.Line})
		}
	}
	return "", continuations
}

// LoadKeymap applies the user's bindings from the YAML file at path. A missing file is not an
// error. After an error, the keymap is unchanged.
func (r *Registry) LoadKeymap(path string) error {
	const formatVersion = 1
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	doc, err := yamldoc.Parse(path, string(content), nil)
	if err != nil || doc.Root == nil {
		return err
	}
	var reader yamldoc.Reader
	var overrides []Binding
	root := reader.ReadDocument(doc, "a list of keys", formatVersion, "keys")
	for _, entry := range reader.ReadMap(root.Entry("keys")) {
		binding, err := r.parseBinding(entry.Name(), reader.ReadString(entry))
		reader.ReportError(entry.Pos(), err)
		overrides = append(overrides, binding)
	}
	switch {
	case reader.Err != nil:
		return reader.Err
	case len(reader.UnknownKeys) > 0:
		return reader.UnknownKeys[0]
	}
	r.Keymap.setOverrides(overrides)
	return nil
}

// parseBinding validates a binding as the user wrote it, and returns it in normalized form.
func (r *Registry) parseBinding(keyText, line string) (Binding, error) {
	keyNames := strings.Fields(keyText)
	isValid := len(keyNames) == 1 || len(keyNames) == 2
	for i, name := range keyNames {
		keyNames[i] = keys.NormalizeName(name)
		isValid = isValid && keys.IsValid(keyNames[i])
	}
	if !isValid {
		return Binding{}, fmt.Errorf("%q is not a key; write one or two such as g, G, ctrl+g, f2 or shift+left", keyText)
	}
	binding := Binding{Keys: strings.Join(keyNames, " ")}
	if strings.TrimSpace(line) == "" {
		return binding, nil
	}
	command, argument, err := r.ParseLine(line)
	if err != nil {
		return Binding{}, err
	}
	binding.Line = strings.TrimSpace(command.Name + " " + argument)
	return binding, nil
}
