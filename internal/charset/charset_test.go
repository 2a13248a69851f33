package charset_test

import (
	"io"
	"strings"
	"testing"

	"tilery/internal/charset"
	"tilery/internal/must"
)

func TestDecodeConvertsToUTF8(t *testing.T) {
	for _, test := range []struct{ name, input, expected string }{
		{"utf-8", "\xef\xbb\xbfDécor", "Décor"},
		{"utf-8", "D\xe9cor", "D\xe9cor"},
		{"utf-8", "\xff\xfeD\x00\xe9\x00", "Dé"},
		{"ISO-8859-1", "D\xe9cor", "Décor"},
		{"latin1", "\xef\xbb\xbfDécor", "Décor"},
		{"windows-1251", "\xcc\xe8\xf0", "Мир"},
		{"cp437", "\xdb\xb0", "█░"},
		{"Shift_JIS", "\x91\x71\x8c\xc9", "倉庫"},
		{"utf-16le", "D\x00\xe9\x00", "Dé"},
	} {
		var encoding charset.Encoding
		must.Do(t, encoding.Set(test.name))
		decoded := must.Get(encoding.Decode([]byte(test.input)))(t)
		reader := must.Get(charset.NewReader(test.name, strings.NewReader(test.input)))(t)
		streamed := must.Get(io.ReadAll(reader))(t)
		if string(decoded) != test.expected || string(streamed) != test.expected {
			t.Errorf("%s: got %q and %q, expected %q", test.name, decoded, streamed, test.expected)
		}
	}
}

func TestReaderDeliversShortLineWithoutWaiting(t *testing.T) {
	for _, line := range []string{"\n", "q\n", "up\n"} {
		counter := &readCounter{Reader: strings.NewReader(line)}
		buffer := make([]byte, 8)
		length, _ := charset.Encoding{}.NewReader(counter).Read(buffer)
		if string(buffer[:length]) != line || counter.count != 1 {
			t.Errorf("got %q after %d reads, expected %q after 1", buffer[:length], counter.count, line)
		}
	}
}

type readCounter struct {
	io.Reader
	count int
}

func (r *readCounter) Read(buffer []byte) (int, error) {
	r.count++
	return r.Reader.Read(buffer)
}

func TestSetRejectsUnsupportedNames(t *testing.T) {
	for _, name := range []string{"", "klingon", "iso-2022-kr", "utf-7"} {
		var encoding charset.Encoding
		if err := encoding.Set(name); err == nil || !strings.Contains(err.Error(), "unknown encoding") {
			t.Errorf("%q: got %v, expected an unknown encoding", name, err)
		}
	}
}
