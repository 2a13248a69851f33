package luavm

import (
	"maps"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// table has the layout of lua.LTable.
type table struct {
	metatable lua.LValue
	array     []lua.LValue
	dict      map[lua.LValue]lua.LValue
	strdict   map[string]lua.LValue
	keys      []lua.LValue
	k2i       map[lua.LValue]int
}

func castTable(t *lua.LTable) *table { return (*table)(unsafe.Pointer(t)) }

// ArrayPart returns the storage of t's integer keys below [lua.MaxArrayIndex].
// Index i holds t[i+1], or [lua.LNil] in a gap. Writes to the slice change t.
func ArrayPart(t *lua.LTable) []lua.LValue { return castTable(t).array }

// SetArrayPart replaces the slice that [ArrayPart] returns.
func SetArrayPart(t *lua.LTable, array []lua.LValue) { castTable(t).array = array }

// StringFields returns the storage of t's string keys, which may be nil. The caller
// may change it. A key that it adds is not in [HashKeyHistory], and so
// [lua.LTable.Next] misses it.
func StringFields(t *lua.LTable) map[string]lua.LValue { return castTable(t).strdict }

// SetStringFields replaces the map that [StringFields] returns.
func SetStringFields(t *lua.LTable, fields map[string]lua.LValue) { castTable(t).strdict = fields }

// OtherFields returns the storage of the keys of t that are in neither
// [ArrayPart] nor [StringFields]. The caller must not change it.
func OtherFields(t *lua.LTable) map[lua.LValue]lua.LValue { return castTable(t).dict }

// OtherStorage is what a table needs for [OtherFields] and [HashKeyHistory].
type OtherStorage struct {
	fields  map[lua.LValue]lua.LValue
	indexes map[lua.LValue]int
	history []lua.LValue
}

// NewOtherStorage returns empty storage with room for keyCount keys in its history.
func NewOtherStorage(keyCount int) OtherStorage {
	return OtherStorage{map[lua.LValue]lua.LValue{}, map[lua.LValue]int{}, make([]lua.LValue, 0, keyCount)}
}

// AttachTo gives s, which must be empty, to t, for which [HasKeyHistory] must be false.
func (s OtherStorage) AttachTo(t *lua.LTable) {
	castTable(t).dict, castTable(t).k2i, castTable(t).keys = s.fields, s.indexes, s.history
}

// ClearKeys empties s for another table. It replaces s if that has outgrown its room.
func (s *OtherStorage) ClearKeys() {
	if len(s.indexes) > cap(s.history) {
		*s = NewOtherStorage(cap(s.history))
		return
	}
	clear(s.history[:len(s.indexes)])
	clear(s.fields)
	clear(s.indexes)
}

// CountHashKeys returns the number of keys of t outside its array part.
func CountHashKeys(t *lua.LTable) int { return len(castTable(t).strdict) + len(castTable(t).dict) }

// HashKeyHistory returns every key that gopher-lua has stored outside the array part
// of t, oldest first. It includes deleted keys. The caller must not change it.
func HashKeyHistory(t *lua.LTable) []lua.LValue { return castTable(t).keys }

// HasKeyHistory reports whether t has storage for its [HashKeyHistory].
func HasKeyHistory(t *lua.LTable) bool { return castTable(t).keys != nil }

// InitKeyHistory makes [HasKeyHistory] true for t.
func InitKeyHistory(t *lua.LTable) {
	if !HasKeyHistory(t) {
		castTable(t).keys, castTable(t).k2i = []lua.LValue{}, map[lua.LValue]int{}
	}
}

// HashKeyIndex returns the index of key in [HashKeyHistory].
func HashKeyIndex(t *lua.LTable, key lua.LValue) int { return castTable(t).k2i[key] }

// CompactHashPart frees the memory of the deleted keys of t, which gopher-lua never
// does. [HashKeyHistory] keeps only the keys of [OtherFields], in their order.
func CompactHashPart(t *lua.LTable) {
	old := *castTable(t)
	*castTable(t) = table{metatable: old.metatable, array: old.array, strdict: maps.Collect(maps.All(old.strdict))}
	for _, key := range old.keys {
		if value, found := old.dict[key]; found {
			t.RawSetH(key, value)
		}
	}
}

// StringAddress identifies the bytes of text, which many values may share.
func StringAddress(text lua.LString) *byte { return unsafe.StringData(string(text)) }

// ViewAsString returns bytes as a string, without a copy. It is valid until bytes change.
func ViewAsString(bytes []byte) string { return unsafe.String(unsafe.SliceData(bytes), len(bytes)) }
