package convert_test

import "testing"

func TestEngineJSONKeeps64BitIntegers(t *testing.T) {
	const props = `{"id":76561198000000001,"list":[-9223372036854775807,18446744073709551615],"ratio":0.5}`
	file := loadMap(t, createFile(t, "a.yaml", "size: [1, 1]\nlayers:\n  trigger: {cells: [{at: [0, 0], tile: plate, props: "+props+"}]}\n"))
	path, _ := exportMap(t, file, ".json")
	assertContains(t, readFile(t, path), props)
}
