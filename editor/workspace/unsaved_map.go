package workspace

import "tilery/tilemap"

// OpenUnsavedMap returns a copy of the map at mapPath in the current map's pack, if a snapshot of
// the current map would include it. Otherwise it returns nil. It suits script.Options.Open.
func (w *Workspace) OpenUnsavedMap(mapPath string) *tilemap.Map {
	for _, buffer := range w.listSnapshotBuffers(w.Current()) {
		if buffer.File.Path == mapPath {
			return buffer.Map().Clone()
		}
	}
	return nil
}
