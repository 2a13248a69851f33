package workspace

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// gitTimeout limits one run of git, which the editor may be waiting for.
const gitTimeout = 10 * time.Second

// ReadCommittedFile returns the content that the file at osPath has in HEAD of its git repository.
func ReadCommittedFile(osPath string) ([]byte, error) {
	if target, err := filepath.EvalSymlinks(osPath); err == nil { // git stores only the path of a link's target
		osPath = target
	}
	directory, name := filepath.Split(osPath)
	content, err := runGit(directory, "cat-file", "blob", "HEAD:./"+name)
	if _, hasExited := errors.AsType[*exec.ExitError](err); !hasExited {
		return content, err
	}
	_, err = runGit(directory, "rev-parse", "--git-dir")
	failure, isOutsideRepository := errors.AsType[*exec.ExitError](err)
	switch {
	case !isOutsideRepository:
		return nil, fmt.Errorf("%s is not in git's HEAD; commit it first", name)
	case bytes.Contains(failure.Stderr, []byte("not a git repository")):
		return nil, fmt.Errorf("%s is not in a git repository", name)
	}
	return nil, fmt.Errorf("git cannot read the repository of %s: %s", name, bytes.TrimSpace(failure.Stderr))
}

// runGit returns the standard output of git. The error is an [*exec.ExitError] if git itself reports a failure.
func runGit(directory string, arguments ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), gitTimeout)
	defer cancel()
	git := exec.CommandContext(ctx, "git", arguments...)
	git.Dir = directory
	// A pack may come with a repository whose configuration runs a program to fetch a missing object.
	git.Env = append(os.Environ(), "LC_ALL=C", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=")
	output, err := git.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return nil, errors.New("git is not installed, or is not on the PATH")
	case err != nil && ctx.Err() != nil:
		return nil, fmt.Errorf("git did not finish within %v", gitTimeout)
	}
	return output, err
}
