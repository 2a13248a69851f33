package game

import "tilery/tilemap"

// mapTotals holds sums over a game's loaded maps. Only the maps that have changed are
// measured again, so that a turn takes the same time however many are loaded.
type mapTotals struct {
	unmeasuredMaps []*loadedMap // those whose term of byteCount is out of date
	unhashedMaps   []*loadedMap // those whose terms of the hashes are out of date

	byteCount            int
	tilesHash, otherHash tilemap.Hash // see [Game.hashChanges]
}

// mapTerms is what one map contributes to [mapTotals].
type mapTerms struct {
	isUnmeasured, isUnhashed bool   // the map is in that list of mapTotals
	invalidate               func() // adds the map to both lists

	byteCount            int
	tilesHash, otherHash tilemap.Hash
}

// addMap includes loaded in the totals.
func (t *mapTotals) addMap(loaded *loadedMap) {
	terms := &loaded.terms
	terms.invalidate = func() {
		if !terms.isUnmeasured {
			t.unmeasuredMaps = append(t.unmeasuredMaps, loaded)
		}
		if !terms.isUnhashed {
			t.unhashedMaps = append(t.unhashedMaps, loaded)
		}
		terms.isUnmeasured, terms.isUnhashed = true, true
	}
	terms.invalidate()
}

// updateByteCount makes byteCount current, in t and in the terms of each map.
func (t *mapTotals) updateByteCount() {
	for _, loaded := range t.unmeasuredMaps {
		terms := &loaded.terms
		t.byteCount -= terms.byteCount
		terms.byteCount = loaded.m.EstimateBytes()
		t.byteCount += terms.byteCount
		terms.isUnmeasured = false
		loaded.m.NotifyOnNextChange(terms.invalidate)
	}
	t.unmeasuredMaps = t.unmeasuredMaps[:0]
}

// updateHashes makes the hashes of t current. hashMap returns the terms of one map.
func (t *mapTotals) updateHashes(hashMap func(*loadedMap) (tilesHash, otherHash tilemap.Hash)) {
	for _, loaded := range t.unhashedMaps {
		terms := &loaded.terms
		tilesHash, otherHash := hashMap(loaded)
		t.tilesHash = t.tilesHash.Xor(terms.tilesHash).Xor(tilesHash)
		t.otherHash = t.otherHash.Xor(terms.otherHash).Xor(otherHash)
		terms.tilesHash, terms.otherHash = tilesHash, otherHash
		terms.isUnhashed = false
		loaded.m.NotifyOnNextChange(terms.invalidate)
	}
	t.unhashedMaps = t.unhashedMaps[:0]
}
