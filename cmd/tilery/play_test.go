package main

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"tilery/internal/must"
)

// playPlain runs play --plain on a fixed Minesweeper board, and returns its standard output.
func playPlain(t *testing.T, input string, flags ...string) (string, error) {
	t.Helper()
	var output strings.Builder
	cmd := newPlay(new(progressLine))
	cmd.SilenceErrors = true
	cmd.SilenceUsage = true
	cmd.SetArgs(append([]string{"minesweeper", "--plain", "--seed", "1"}, flags...))
	cmd.SetIn(strings.NewReader(input))
	cmd.SetOut(&output)
	err := cmd.Execute()
	return output.String(), err
}

func TestPlainPlayDecodesItsInput(t *testing.T) {
	const input = "4 4\r\nf 0 0\r\ndéjà\r\n"
	encodeUTF16 := func(byteOrder unicode.Endianness, bom unicode.BOMPolicy) string {
		return must.Get(unicode.UTF16(byteOrder, bom).NewEncoder().String(input))(t)
	}
	expected := must.Get(playPlain(t, strings.ReplaceAll(input, "\r", "")))(t)
	for name, test := range map[string]struct {
		input string
		flags []string
	}{
		"CR":                 {input: strings.ReplaceAll(input, "\n", "")},
		"UTF-8 with BOM":     {input: "\ufeff" + input},
		"UTF-16LE with BOM":  {input: encodeUTF16(unicode.LittleEndian, unicode.UseBOM)},
		"UTF-16BE with BOM":  {input: encodeUTF16(unicode.BigEndian, unicode.UseBOM)},
		"UTF-16LE with flag": {input: encodeUTF16(unicode.LittleEndian, unicode.IgnoreBOM), flags: []string{"--encoding", "utf-16le"}},
		"Latin-1 with flag":  {input: "4 4\nf 0 0\nd\xe9j\xe0\n", flags: []string{"--encoding", "latin1"}},
	} {
		if output, err := playPlain(t, test.input, test.flags...); err != nil || output != expected {
			t.Errorf("%s: got the error %v and\n%s\nexpected\n%s", name, err, output, expected)
		}
	}
}
