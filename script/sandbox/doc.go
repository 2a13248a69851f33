// Package sandbox runs untrusted Lua 5.1 on gopher-lua, with correct and
// deterministic results and with limits on time and memory. It knows nothing of
// maps or games, and imports neither tilemap nor game.
//
// [Compile] rewrites a script's syntax tree, to avoid the constructs that
// gopher-lua miscompiles and to route every write and allocation through a guard:
// a Go function that enforces the limits. A [VM] runs the result with its own
// standard library, counts its steps and memory, and can freeze everything that
// the script built while it loaded. It can then bind what is frozen as constants
// ([VM.BindConstants]), and reuse tables between calls ([VM.RecycleTables]).
//
// The host is the program that embeds a VM, and a native is a Go function that
// Lua calls. A host's native must call [VM.ChargeSteps] for its work, and the value
// of a userdata that holds much memory must implement [MemorySizer].
package sandbox
