package solve

import (
	"strings"

	"tilery/game"
	"tilery/tilemap"
)

// mayWin returns false only if neither the ruleset nor any script or text of the maps at
// mapPaths can win the game.
func (p *problem) mayWin(mapPaths []string) bool {
	rules, err := game.LoadRules(p.level)
	inspector, canInspect := rules.(game.Inspector)
	if err != nil || !canInspect {
		return true
	}
	scan := scriptScan{inspector: inspector, scannedCode: map[string]bool{}}
	scan.addInspection(inspector.InspectRules())
	var tilesets []*tilemap.Tileset
	for _, path := range mapPaths {
		m := p.root.Maps[path]
		if m == nil {
			m, err = p.level.Load(path)
			if err != nil {
				return true
			}
		}
		scan.addMapScripts(m)
		tilesets = append(tilesets, m.Tileset())
	}
	if scan.mayPlaceTiles {
		for _, tileset := range tilesets {
			for _, tile := range tileset.All() {
				scan.addTile(tile)
			}
		}
	}
	return scan.mayWin
}

// scriptScan accumulates what a set of scripts may do.
type scriptScan struct {
	inspector     game.Inspector
	scannedCode   map[string]bool
	mayWin        bool
	mayPlaceTiles bool
}

// addMapScripts adds the scripts and texts of m's cells, and of the tiles that are on m.
func (s *scriptScan) addMapScripts(m *tilemap.Map) {
	for id, tile := range m.Tileset().All() {
		if m.CountTiles(tilemap.NewMatch(id)) == 0 {
			continue
		}
		closedName := strings.TrimSuffix(tile.Name, "_open")
		s.addTile(tile)
		s.addTile(m.Tileset().FindTile(closedName))
		s.addTile(m.Tileset().FindTile(closedName + "_open"))
	}
	for _, layer := range m.Layers() {
		for _, data := range layer.AllData() {
			s.addScripts(&data.Scripts)
			for _, value := range data.Props {
				s.addPropertyValue(value)
			}
		}
	}
}

// addTile adds the scripts and the default property values of tile, which may be nil.
func (s *scriptScan) addTile(tile *tilemap.Tile) {
	if tile == nil {
		return
	}
	s.addScripts(&tile.Scripts)
	for _, field := range tile.Props {
		s.addPropertyValue(field.Default)
	}
}

func (s *scriptScan) addPropertyValue(value any) {
	if text, isText := value.(string); isText {
		s.addInspection(s.inspector.InspectText(text))
	}
}

func (s *scriptScan) addScripts(scripts *tilemap.Scripts) {
	for _, script := range scripts {
		if script.Code != "" && !s.mayWin && !s.scannedCode[script.Code] {
			s.scannedCode[script.Code] = true
			s.addInspection(s.inspector.InspectScript(script))
		}
	}
}

func (s *scriptScan) addInspection(inspection game.Inspection) {
	s.mayWin = s.mayWin || inspection.MayWin
	s.mayPlaceTiles = s.mayPlaceTiles || inspection.MayPlaceTiles
}
