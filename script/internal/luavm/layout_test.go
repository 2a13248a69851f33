package luavm

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

// After an upgrade of gopher-lua, no other test is meaningful until this one passes.
func TestLayoutsMatchGopherLua(t *testing.T) {
	findPointeeType := func(fieldName string) reflect.Type {
		field, found := reflect.TypeFor[lua.LState]().FieldByName(fieldName)
		if !found {
			t.Fatalf("LState has no field %s", fieldName)
		}
		return field.Type.Elem()
	}
	for mirror, original := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[table]():    reflect.TypeFor[lua.LTable](),
		reflect.TypeFor[Frame]():    findPointeeType("currentFrame"),
		reflect.TypeFor[upvalue]():  findPointeeType("uvcache"),
		reflect.TypeFor[registry](): findPointeeType("reg"),
	} {
		for i := range mirror.NumField() {
			got, expected := mirror.Field(i), original.Field(i)
			isLink := got.Type == reflect.PointerTo(mirror) && expected.Type == reflect.PointerTo(original)
			hasSameName := got.Name == "_" || strings.EqualFold(got.Name, expected.Name)
			hasSameType := got.Type == expected.Type || isLink
			if !hasSameName || !hasSameType || got.Offset != expected.Offset {
				t.Errorf("%v has %s %v where %v has %s %v", mirror, got.Name, got.Type, original, expected.Name, expected.Type)
			}
		}
	}
	if reflect.TypeFor[table]().Size() != reflect.TypeFor[lua.LTable]().Size() {
		t.Error("table and LTable differ in size")
	}
}

func TestCompactHashPartDropsDeletedKeys(t *testing.T) {
	subject := &lua.LTable{Metatable: lua.LNil}
	subject.RawSetInt(1, lua.LTrue)
	for _, key := range []lua.LValue{lua.LNumber(-1), lua.LNumber(-2), lua.LString("a"), lua.LNumber(-3)} {
		subject.RawSetH(key, lua.LTrue)
	}
	subject.RawSetH(lua.LNumber(-2), lua.LNil)
	CompactHashPart(subject)
	expected := []lua.LValue{lua.LNumber(-1), lua.LNumber(-3)}
	if got := HashKeyHistory(subject); !slices.Equal(got, expected) || CountHashKeys(subject) != 3 || len(ArrayPart(subject)) != 1 {
		t.Errorf("got the keys %v and the array %v", got, ArrayPart(subject))
	}
}
