//go:build !unix

package terminal

// startJobControl does nothing, because only Unix suspends processes by signal.
func (*Terminal) startJobControl(<-chan struct{}) {}
