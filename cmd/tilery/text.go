package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"tilery/internal/charset"
	"tilery/internal/diag"
	"tilery/internal/yamldoc"
	"tilery/tilemap/mapfile"
)

const maxInput = 128 << 20

// addEncodingFlag adds --encoding to cmd, and stores its value in encoding.
func addEncodingFlag(cmd *cobra.Command, encoding *charset.Encoding) {
	cmd.Flags().Var(encoding, "encoding", "the encoding of input that is not UTF-8, such as windows-1252")
	names := []string{"utf-8", "utf-16le", "windows-1250", "windows-1251", "windows-1252", "latin1", "cp437", "shift_jis", "gbk", "big5", "euc-kr"}
	_ = cmd.RegisterFlagCompletionFunc("encoding", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
}

// readInput reads all of r, unless it is longer than maxInput. Errors refer to the input by name.
func readInput(name string, r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxInput+1))
	if err == nil && len(data) > maxInput {
		return nil, fmt.Errorf("%s is over %d MB", name, maxInput>>20)
	}
	return data, err
}

// readText is readEncodedText for a command that has no --encoding flag, which its error must not recommend.
func readText(name string, r io.Reader) (string, error) {
	data, err := readInput(name, r)
	if err != nil {
		return "", err
	}
	return yamldoc.DecodeProjectText(name, string(data))
}

// readEncodedText reads all of r, and returns it as UTF-8 with LF line endings.
// Errors refer to the input by name.
func readEncodedText(name string, r io.Reader, encoding charset.Encoding) (string, error) {
	data, err := readInput(name, r)
	if err != nil {
		return "", err
	}
	data, err = encoding.Decode(data)
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	return mapfile.DecodeText(name, data)
}

// printJSON prints a value on one line. It escapes the control characters that
// outputStream would replace, so that a parser receives them unchanged.
func printJSON(w io.Writer, value any) error {
	var encoded, line strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	for _, r := range encoded.String() {
		if r >= utf8.RuneSelf-1 && diag.SanitizeText(string(r)) != string(r) {
			fmt.Fprintf(&line, `\u%04x`, r)
		} else {
			line.WriteRune(r)
		}
	}
	_, err := io.WriteString(w, line.String())
	return err
}
