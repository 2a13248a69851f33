// Package luavm gives access to the internals of gopher-lua that its API hides:
// the storage of a table, the call stack, and the encoding of instructions. The
// sandbox needs them to measure memory, to iterate in a fixed order, to unwind
// a failed call correctly, and to reuse the storage of tables.
//
// This is the only package that uses unsafe on gopher-lua's types. It declares
// structs with the same layout as those types, and a test compares each with its
// original. It imports no other package of this module.
package luavm
