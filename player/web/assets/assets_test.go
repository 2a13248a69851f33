package assets

import (
	"io/fs"
	"regexp"
	"strings"
	"testing"
)

func TestPageScriptHasEveryModuleOnce(t *testing.T) {
	script := PageScript()
	if statement := regexp.MustCompile(`(?m)^(import|export)\b.*`).FindString(script); statement != "" {
		t.Errorf("the script still has %q", statement)
	}
	declarationPattern := regexp.MustCompile(`(?m)^(?:export )?(?:async )?(?:function|class|const|let) (\w+)`)
	counts := map[string]int{}
	for _, groups := range declarationPattern.FindAllStringSubmatch(script, -1) {
		counts[groups[1]]++
	}
	paths, _ := fs.Glob(files, "page/*.js")
	for _, modulePath := range paths {
		for _, groups := range declarationPattern.FindAllStringSubmatch(readFile(modulePath), -1) {
			if name := groups[1]; counts[name] != 1 {
				t.Errorf("%s of %s is declared %d times; expected once", name, modulePath, counts[name])
			}
		}
	}
}

func TestMarkupHasEveryElementThatTheScriptUses(t *testing.T) {
	for _, groups := range regexp.MustCompile(`(?:getElement|new Modal)\("([\w-]+)"`).FindAllStringSubmatch(PageScript(), -1) {
		id := groups[1]
		isFromExporter := strings.HasPrefix(id, "tilery-")
		if !isFromExporter && !strings.Contains(Markup(), ` id="`+id+`"`) {
			t.Errorf("the markup has no element #%s", id)
		}
	}
}

func TestInlineTextCannotEndItsElement(t *testing.T) {
	if text := regexp.MustCompile(`(?i)</(script|style)|<!--`).FindString(PageScript() + EngineScript() + Style()); text != "" {
		t.Errorf("a script or the style has %q", text)
	}
}
