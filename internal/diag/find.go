package diag

import "errors"

// FindByName returns the index of the item for which nameOf returns name. If there is none,
// the error message comes from [FormatUnknownName], with kind as the noun.
func FindByName[T any](kind, name string, items []T, nameOf func(T) string) (int, error) {
	for i, item := range items {
		if nameOf(item) == name {
			return i, nil
		}
	}
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = nameOf(item)
	}
	return -1, errors.New(FormatUnknownName(kind, name, names))
}
