package publish

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"math/big"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tilery/internal/must"
	"tilery/player/publish/engine"
	"tilery/player/web/assets"
	"tilery/tilemap/convert"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/mapfile"
)

const mapText = "size: [1, 1]\n"

// newPlaceholderEngine returns an engine that cannot run. The browser tests use the real one, which is slow to build.
func newPlaceholderEngine() *engine.Engine {
	return &engine.Engine{CompressedModule: []byte("module"), Notices: "The engine's <licence>"}
}

// createPack writes files to a new directory called "game", and returns it.
func createPack(t *testing.T, files map[string]string) string {
	t.Helper()
	directory := filepath.Join(t.TempDir(), "game")
	must.Do(t, os.Mkdir(directory, 0o700))
	for name, content := range files {
		must.Do(t, os.WriteFile(filepath.Join(directory, name), []byte(content), 0o600))
	}
	return directory
}

func bundlePack(t *testing.T, level string, options BundleOptions) *Bundle {
	t.Helper()
	ref := must.Get(new(mapfile.Finder).FindLevels(level))(t)[0]
	file := must.Get(ref.Pack.LoadMap(ref.Path))(t)
	return must.Get(NewBundle(new(exchange.Job), convert.Level{File: file, IsWholePack: true}, options))(t)
}

func openBundle(t *testing.T, bundle *Bundle) fs.FS {
	t.Helper()
	return must.Get(zip.NewReader(bytes.NewReader(bundle.packZip), int64(len(bundle.packZip))))(t)
}

func TestBuiltInBundlesHaveEveryMapAndNoSolution(t *testing.T) {
	for _, pack := range mapfile.BuiltinPacks() {
		bundle := bundlePack(t, pack.BuiltinName, BundleOptions{})
		must.Do(t, bundle.StartLevels())
		if expected := must.Get(pack.ListMaps())(t); len(bundle.mapPaths) != len(expected) {
			t.Errorf("%s has the maps %q, expected %q", pack.BuiltinName, bundle.mapPaths, expected)
		}
		if replays := must.Get(fs.Glob(openBundle(t, bundle), "*.replay.yaml"))(t); len(replays) > 0 {
			t.Errorf("%s has the replays %q", pack.BuiltinName, replays)
		}
	}
}

func TestSolutionsAreWinsWithRelativePaths(t *testing.T) {
	directory := createPack(t, map[string]string{
		"pack.yaml":        "levels: [a.yaml]\n",
		"a.yaml":           mapText,
		"a.replay.yaml":    "moves: [unreadable",
		"lost.replay.yaml": "version: 1\nlevel: a.yaml\nseed: 0\nstatus: lost\nmoves: up\n",
	})
	solution := "version: 1\nlevel: " + filepath.Join(directory, "a.yaml") + "\nseed: 0\nstatus: won\nmoves: down\n"
	must.Do(t, os.WriteFile(filepath.Join(directory, "won.replay.yaml"), []byte(solution), 0o600))

	files := openBundle(t, bundlePack(t, directory, BundleOptions{IncludesSolutions: true}))
	names := must.Get(fs.Glob(files, "*.replay.yaml"))(t)
	if len(names) != 1 {
		t.Fatalf("the replays are %q, expected one", names)
	}
	if text := string(must.Get(fs.ReadFile(files, names[0]))(t)); !strings.Contains(text, "level: a.yaml\n") || !strings.Contains(text, "down") {
		t.Errorf("the solution is:\n%s", text)
	}
}

func TestGameIDSurvivesEditsAndMoves(t *testing.T) {
	computeID := func(manifest string, options BundleOptions) string {
		directory := createPack(t, map[string]string{"pack.yaml": manifest + "levels: [a.yaml]\n", "a.yaml": mapText})
		return bundlePack(t, directory, options).settings.ID
	}
	original := computeID("name: Old\n", BundleOptions{})
	if renamed := computeID("name: New\n", BundleOptions{}); renamed != original {
		t.Errorf("a new name and parent directory changed the ID from %s to %s", original, renamed)
	}
	if computeID("author: Other\n", BundleOptions{}) == original || computeID("", BundleOptions{GameID: "other"}) == original {
		t.Error("another author or GameID gave the same ID")
	}
}

func TestPageHasNoMarkupOrPathFromTheGame(t *testing.T) {
	const markup = "</script></title></pre><!--<b>"
	directory := createPack(t, map[string]string{"pack.yaml": "name: '" + markup + "'\nlevels: [a.yaml]\n", "a.yaml": mapText, "LICENSE": markup})
	bundle := bundlePack(t, directory, BundleOptions{})
	bundle.settings.LevelPath = markup
	page := string(must.Get(bundle.EncodePage(newPlaceholderEngine()))(t))
	for _, part := range []string{"<b>", "<licence>", directory, "connect-src"} {
		if strings.Contains(page, part) {
			t.Errorf("the page contains %q", part)
		}
	}
	for _, part := range []string{"default-src 'none'", "This game: LICENSE", "The engine&#39;s &lt;licence&gt;"} {
		if !strings.Contains(page, part) {
			t.Errorf("the page does not contain %q", part)
		}
	}
}

func TestScriptsCannotEndTheirElements(t *testing.T) {
	for _, source := range []string{payloadScript, reloadScript, assets.EngineScript(), assets.PageScript()} {
		if lower := strings.ToLower(source); strings.Contains(lower, "</script") || strings.Contains(lower, "<!--") {
			t.Errorf("the script that starts with %.80q contains </script or <!--", source)
		}
	}
}

func TestBase116IsReversible(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := rapid.SliceOf(rapid.Byte()).Draw(t, "data")
		var decoded []byte
		for text := encodeBase116(data); len(text) > 0; text = text[digitsPerGroup:] {
			var value int64
			for _, digit := range text[:digitsPerGroup] {
				value = value*116 + int64(strings.IndexByte(base116Alphabet, digit))
			}
			decoded = append(decoded, big.NewInt(value).FillBytes(make([]byte, bytesPerGroup))...)
		}
		if !bytes.Equal(decoded[:len(data)], data) {
			t.Fatalf("decoded %x", decoded)
		}
	})
}

// startServer serves a playtest of a one-cell map until the test ends.
func startServer(t *testing.T) *Server {
	t.Helper()
	bundle := bundlePack(t, filepath.Join(createPack(t, map[string]string{"a.yaml": mapText}), "a.yaml"), BundleOptions{})
	server := must.Get(Listen(0, newPlaceholderEngine(), bundle, Playtest{}))(t)
	result := make(chan error)
	go func() { result <- server.Serve(t.Context()) }()
	t.Cleanup(func() { must.Do(t, <-result) })
	return server
}

// sendRequest returns the response to a request with the Host header host, which may be "" for the default.
func sendRequest(t *testing.T, method, url, host string) (status int, version, body string) {
	t.Helper()
	request := must.Get(http.NewRequestWithContext(t.Context(), method, url, nil))(t)
	request.Host = host
	response := must.Get(http.DefaultClient.Do(request))(t)
	defer response.Body.Close()
	return response.StatusCode, response.Header.Get("Tilery-Version"), string(must.Get(io.ReadAll(response.Body))(t))
}

func TestServerRequiresItsTokenAndALoopbackHost(t *testing.T) {
	server := startServer(t)
	origin := strings.TrimSuffix(server.URL(), server.token+"/")
	if !strings.HasPrefix(origin, "http://127.0.0.1:") || server.token == startServer(t).token {
		t.Errorf("the URL %s is not on the loopback interface, or its token is not random", server.URL())
	}
	for _, test := range []struct {
		method, url, host string
		expectedStatus    int
	}{
		{"GET", server.URL(), "", http.StatusOK},
		{"GET", server.URL(), "localhost:8000", http.StatusOK},
		{"GET", origin + server.token, "", http.StatusOK},
		{"GET", server.URL(), "rebound.invalid", http.StatusForbidden},
		{"GET", server.URL(), "127.0.0.1.invalid", http.StatusForbidden},
		{"GET", origin, "", http.StatusForbidden},
		{"GET", origin + server.token[1:] + "/pack", "", http.StatusForbidden},
		{"GET", server.URL() + "a.yaml", "", http.StatusNotFound},
		{"POST", server.URL(), "", http.StatusMethodNotAllowed},
	} {
		if status, _, _ := sendRequest(t, test.method, test.url, test.host); status != test.expectedStatus {
			t.Errorf("%+v: status %d", test, status)
		}
	}
}

func TestServerSendsEachVersionOnce(t *testing.T) {
	server := startServer(t)
	original := server.readState().bundle
	if server.UpdateBundle(original, nil) {
		t.Error("unchanged files gave a new version")
	}

	server.UpdateBundle(nil, errors.New("broken map"))
	if _, version, body := sendRequest(t, "GET", server.URL()+"pack?after=0", ""); version != "1" || body != "broken map\n" {
		t.Errorf("version %s has the body %q, expected version 1 with the error", version, body)
	}
	if _, _, page := sendRequest(t, "GET", server.URL(), ""); !strings.Contains(page, `data-version="0"`) {
		t.Error("expected the page of the last version that loaded")
	}

	go server.UpdateBundle(original, nil)
	if _, version, body := sendRequest(t, "GET", server.URL()+"pack?after=1", ""); version != "2" || body != string(original.packZip) {
		t.Errorf("version %s has the body %.20q, expected version 2 with the pack", version, body)
	}
}
