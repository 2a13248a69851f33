// Package must fails a test on an unexpected error. Only tests import it.
package must

// Test is the part of [testing.TB] that property-test libraries also implement.
type Test interface {
	Helper()
	Fatal(args ...any)
}

// Do fails and stops the test if err is not nil.
func Do(t Test, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Get is Do for a call with a result, as in must.Get(os.ReadFile(name))(t).
// The test comes last because Go passes a call's results only as a whole argument list.
func Get[T any](value T, err error) func(Test) T {
	return func(t Test) T {
		t.Helper()
		Do(t, err)
		return value
	}
}
