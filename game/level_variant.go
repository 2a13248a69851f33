package game

import "tilery/tilemap"

// WithMap returns the level with m in place of its first map. The rules are not compiled again,
// and the other maps are shared. m must not change while a game of the result may still load it.
func (l Level) WithMap(m *tilemap.Map) Level {
	firstPath, loadOtherMap := l.Path, l.Load
	l.Load = func(path string) (*tilemap.Map, error) {
		if path == firstPath {
			return m.Clone(), nil
		}
		return loadOtherMap(path)
	}
	return l
}
