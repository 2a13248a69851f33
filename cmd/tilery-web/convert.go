//go:build js && wasm

package main

import (
	"encoding/binary"
	"reflect"
	"strings"
	"syscall/js"
)

// formatPropertyName returns the JavaScript name of field: moveCount for MoveCount.
func formatPropertyName(field reflect.StructField) string {
	return strings.ToLower(field.Name[:1]) + field.Name[1:]
}

// encodeValue converts plain data to JavaScript. A struct becomes an object, a nil pointer null,
// a []byte a Uint8Array, a []int32 an Int32Array, and any other slice an array.
func encodeValue(value any) js.Value { return js.ValueOf(encodeReflected(reflect.ValueOf(value))) }

// encodeReflected returns an argument for [js.ValueOf].
func encodeReflected(value reflect.Value) any {
	switch value.Kind() {
	case reflect.Pointer, reflect.Interface:
		if value.IsNil() {
			return nil
		}
		return encodeReflected(value.Elem())
	case reflect.Struct:
		// The page compares objects as JSON, so their properties need a fixed order, which a Go map would not give.
		object := js.ValueOf(map[string]any{})
		for index := range value.NumField() {
			object.Set(formatPropertyName(value.Type().Field(index)), encodeReflected(value.Field(index)))
		}
		return object
	case reflect.Slice:
		return encodeSlice(value)
	case reflect.String:
		return value.String()
	}
	return value.Interface()
}

func encodeSlice(value reflect.Value) any {
	switch slice := value.Interface().(type) {
	case []byte:
		return encodeBytes(slice)
	case []int32:
		data, _ := binary.Append(nil, binary.LittleEndian, slice) // it accepts []int32
		return js.Global().Get("Int32Array").New(encodeBytes(data).Get("buffer"))
	}
	array := make([]any, value.Len())
	for index := range array {
		array[index] = encodeReflected(value.Index(index))
	}
	return array
}

func encodeBytes(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

// decodeValue is the inverse of [encodeValue], for structs, slices, strings, ints and bools.
// pointer points to a zero value. The parts that are null or undefined in source remain zero.
func decodeValue(source js.Value, pointer any) {
	decodeReflected(source, reflect.ValueOf(pointer).Elem())
}

func decodeReflected(source js.Value, target reflect.Value) {
	switch {
	case !source.Truthy():
	case target.Kind() == reflect.Struct:
		for index := range target.NumField() {
			decodeReflected(source.Get(formatPropertyName(target.Type().Field(index))), target.Field(index))
		}
	case target.Type() == reflect.TypeFor[[]byte]():
		target.SetBytes(make([]byte, source.Length()))
		js.CopyBytesToGo(target.Bytes(), source)
	case target.Kind() == reflect.Slice:
		target.Set(reflect.MakeSlice(target.Type(), source.Length(), source.Length()))
		for index := range target.Len() {
			decodeReflected(source.Index(index), target.Index(index))
		}
	case target.Kind() == reflect.String:
		target.SetString(source.String())
	case target.Kind() == reflect.Bool:
		target.SetBool(true)
	default:
		target.SetInt(int64(source.Int()))
	}
}
