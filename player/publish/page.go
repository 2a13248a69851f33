package publish

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"html"
	"strings"

	"tilery/internal/diag"
	"tilery/player/publish/engine"
	"tilery/player/web/assets"
)

var (
	//go:embed payload.js
	payloadScript string
	//go:embed reload.js
	reloadScript string
)

// pageSettings is what player/web reads from the element tilery-settings.
type pageSettings struct {
	ID          string            `json:"id"`
	BuiltinName string            `json:"builtinName"`
	LevelPath   string            `json:"levelPath"`
	IsPlaytest  bool              `json:"isPlaytest"`
	Seed        *uint64           `json:"seed,omitzero,string"`
	Params      map[string]string `json:"params,omitempty"`
	Replay      string            `json:"replay,omitempty"`
}

// pageScript is an executable script element.
type pageScript struct{ attributes, source string }

// EncodePage returns the HTML file that plays b with the compiled engine. It can make no network request.
func (b *Bundle) EncodePage(compiled *engine.Engine) ([]byte, error) {
	return b.encodePage(compiled, 0)
}

// encodePage is EncodePage with the version of b on a playtest's server, which is ignored for any other page.
func (b *Bundle) encodePage(compiled *engine.Engine, version int) ([]byte, error) {
	settings, err := json.Marshal(b.settings, json.Deterministic(true), jsontext.EscapeForHTML(true), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return nil, err
	}
	scripts := []pageScript{
		{` id="tilery-engine"`, compiled.RuntimeScript + "\n" + assets.EngineScript()},
		{"", payloadScript},
		{` type="module"`, assets.PageScript()},
	}
	if b.settings.IsPlaytest {
		scripts = append(scripts, pageScript{fmt.Sprintf(` data-version="%d"`, version), reloadScript})
	}

	var page bytes.Buffer
	fmt.Fprintf(&page, `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="%s">
<meta name="viewport" content="width=device-width,initial-scale=1,viewport-fit=cover">
<meta name="generator" content="Tilery">
<link rel="icon" href="data:,">
<title>%s</title>
<style>%s</style>
</head>
<body data-status="loading">
%s
<pre id="tilery-notices" hidden>%s</pre>
<script type="application/json" id="tilery-settings">%s</script>
`, formatSecurityPolicy(scripts, b.settings.IsPlaytest), html.EscapeString(diag.SanitizeLine(b.title)), assets.Style(),
		assets.Markup(), html.EscapeString(b.notices+compiled.Notices), settings)
	writeDataElement(&page, "tilery-module", compiled.CompressedModule)
	writeDataElement(&page, "tilery-pack", b.packZip)
	for _, script := range scripts {
		fmt.Fprintf(&page, "<script%s>%s</script>\n", script.attributes, script.source)
	}
	page.WriteString("</body>\n</html>\n")
	return page.Bytes(), nil
}

func writeDataElement(page *bytes.Buffer, elementID string, data []byte) {
	fmt.Fprintf(page, `<script type="application/octet-stream" id="%s" data-length="%d" data-alphabet="%s">%s</script>`+"\n",
		elementID, len(data), base116Alphabet, encodeBase116(data))
}

// formatSecurityPolicy returns a Content-Security-Policy that allows only scripts and the page's style.
// It forbids every request, except those of a playtest to its own server.
func formatSecurityPolicy(scripts []pageScript, isPlaytest bool) string {
	scriptSources := []string{"script-src", "'wasm-unsafe-eval'"}
	for _, script := range scripts {
		scriptSources = append(scriptSources, formatHashSource(script.source))
	}
	directives := []string{
		"default-src 'none'", "base-uri 'none'", "form-action 'none'",
		strings.Join(scriptSources, " "), "style-src " + formatHashSource(assets.Style()),
		"worker-src blob:", "media-src blob:", "img-src data:",
	}
	if isPlaytest {
		directives = append(directives, "connect-src 'self'")
	}
	return strings.Join(directives, "; ")
}

// formatHashSource returns the source expression that allows an inline element with this content.
func formatHashSource(content string) string {
	// A checkout on Windows may have CRLF, which an HTML parser converts before the browser hashes it.
	sum := sha256.Sum256([]byte(strings.ReplaceAll(content, "\r\n", "\n")))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
