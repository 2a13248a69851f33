package check

import (
	"fmt"
	"strconv"

	"tilery/tilemap/mapfile"
)

// checkManifest checks the keys and the list of levels in pack's pack.yaml.
func checkManifest(pack *mapfile.Pack) []Finding {
	var findings []Finding
	for _, unknownKey := range pack.UnknownKeys {
		findings = append(findings, NewErrorFinding(unknownKey, ""))
	}
	isListed := map[string]bool{}
	for i, levelPath := range pack.Levels {
		_, err := pack.ResolvePath(mapfile.ManifestName, levelPath)
		if err == nil && isListed[levelPath] {
			err = fmt.Errorf("%s is listed twice", levelPath)
		} else if err == nil && pack.KindOf(levelPath) != mapfile.MapFile {
			err = fmt.Errorf("%s is not a map", levelPath)
		}
		isListed[levelPath] = true
		if err != nil {
			findings = append(findings, Finding{Pos: pack.Pos("levels", strconv.Itoa(i)), Message: err.Error()})
		}
	}
	if len(pack.Levels) == 0 {
		findings = append(findings, Finding{Pos: pack.Pos("levels"), Message: "the pack has no levels; list its first maps under levels"})
	}
	return findings
}
