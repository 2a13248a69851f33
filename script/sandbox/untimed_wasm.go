package sandbox

// RunUntimed calls work. WebAssembly has no limit on CPU time to exempt it from.
func (*VM) RunUntimed(work func()) { work() }
