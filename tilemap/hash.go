package tilemap

import (
	"math"
	"strconv"

	"github.com/zeebo/xxh3"
)

// Hash is a 128-bit hash of a map or a game position.
type Hash struct{ Hi, Lo uint64 }

// HashString hashes s with XXH3.
func HashString(s string) Hash { return Hash(xxh3.HashString128(s)) }

// Multiply returns h multiplied by odd numbers taken from salt. For a given salt
// it is a bijection, and it maps zero to zero.
func (h Hash) Multiply(salt Hash) Hash { return Hash{h.Hi * (salt.Hi | 1), h.Lo * (salt.Lo | 1)} }

// Xor combines the hashes of two parts. A second call with other removes that part.
func (h Hash) Xor(other Hash) Hash { return Hash{h.Hi ^ other.Hi, h.Lo ^ other.Lo} }

// MixUint64 returns a hash of h followed by value.
func (h Hash) MixUint64(value uint64) Hash {
	lo := mixBits(h.Lo + value*0x9e3779b97f4a7c15)
	return Hash{mixBits(h.Hi ^ lo), lo}
}

// mixHash returns a hash of h followed by next.
func (h Hash) mixHash(next Hash) Hash { return h.MixUint64(next.Hi).MixUint64(next.Lo) }

// mixBits is the SplitMix64 finalizer.
func mixBits(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// layerHash is the Zobrist hash of a layer: the XOR of a key for each tile and each [Data].
// Once it is computed, a write to one cell updates it, and a bulk edit invalidates it.
type layerHash struct {
	isHashValid              bool
	salt, tileHash, dataHash Hash
}

// toggleTileHash adds the key of a tile to the hash, or removes it if it is included.
func (l *Layer) toggleTileHash(index int32, id ID) {
	if l.isHashValid && id != Empty {
		tileKey, cellKey := l.tiles.nameHashes[id], l.m.cellKey(index)
		key := Hash{mixBits(l.salt.Hi ^ tileKey.Hi + cellKey), mixBits(l.salt.Lo ^ tileKey.Lo + cellKey)}
		l.tileHash = l.tileHash.Xor(key)
	}
}

// toggleDataHash is toggleTileHash for a cell's data.
func (l *Layer) toggleDataHash(index int32, data *Data) {
	if l.isHashValid && data != nil {
		l.dataHash = l.dataHash.Xor(l.m.hashData(data).Xor(l.salt).MixUint64(l.m.cellKey(index)))
	}
}

// cellKey packs a cell's coordinates, so that the key does not depend on the map's width.
func (m *Map) cellKey(index int32) uint64 {
	p := m.cellPoint(index)
	return uint64(p.Y)<<32 | uint64(p.X)
}

// hashData caches its results, because a search moves the same data back and forth.
func (m *Map) hashData(data *Data) Hash {
	const maxCachedBytes = 1 << 22 // of Data that the cache keeps reachable
	if hash, ok := m.dataHashes[data]; ok {
		return hash
	}
	if m.cachedDataBytes > maxCachedBytes || m.dataHashes == nil {
		m.dataHashes = map[*Data]Hash{}
		m.cachedDataBytes = 0
	}
	hash := HashString(data.Name).Xor(hashValue(data.Props))
	for _, script := range data.Scripts {
		hash = hash.mixHash(HashString(script.Code))
	}
	m.dataHashes[data] = hash
	m.cachedDataBytes += data.EstimateBytes()
	return hash
}

// hashValue hashes a property value. The order of a map's keys does not affect the result.
func hashValue(value any) (hash Hash) {
	switch v := value.(type) {
	case bool:
		return HashString(strconv.FormatBool(v)).MixUint64('b')
	case float64, int64, uint64:
		number, _ := ToFloat(v)
		return hash.MixUint64('n').MixUint64(math.Float64bits(number))
	case string:
		return HashString(v).MixUint64('s')
	case []any:
		for _, item := range v {
			hash = hash.mixHash(hashValue(item))
		}
		return hash.MixUint64('[')
	case map[string]any:
		for key, item := range v {
			hash = hash.Xor(HashString(key).mixHash(hashValue(item)))
		}
		return hash.MixUint64('{')
	}
	return hash
}

func (l *Layer) ensureHash() {
	if !l.isHashValid {
		l.computeHash()
	}
}

func (l *Layer) computeHash() {
	l.layerHash = layerHash{isHashValid: true, salt: HashString(l.name)}
	for start, ids := range l.cells.iterateAllSpans() {
		for i, id := range ids {
			l.toggleTileHash(int32(start+i), id)
		}
	}
	for index, data := range l.data {
		l.toggleDataHash(index, data)
	}
}

// Hashes returns the two parts of [Map.Hash]. Only the first call reads every cell.
//
// The hash tiles is the XOR of a key for every tile, made from its name, its layer's name
// and its coordinates. Replays store digests of it, so those keys must never change.
// The hash other covers the size, the list of layers, and each cell's data.
func (m *Map) Hashes() (tiles, other Hash) {
	m.overrides.ensureHash()
	tiles = m.overrides.tileHash
	for _, l := range m.layers {
		l.ensureHash()
		tiles = tiles.Xor(l.tileHash)
		other = other.Xor(l.dataHash)
		if len(m.layers) > standardLayerCount { // the names and the order of the layers can vary
			other = other.MixUint64(l.salt.Lo)
		}
	}
	return tiles, other.MixUint64(uint64(m.size.X)<<32 | uint64(m.size.Y))
}

// Hash is equal for maps with the same size, tiles, cell names, properties and scripts.
func (m *Map) Hash() Hash {
	tiles, other := m.Hashes()
	return tiles.Xor(other)
}
