// Package unionfind implements disjoint sets with path halving.
package unionfind

// Sets holds the parent of each member. Members are numbered from 0. The zero value is empty.
type Sets []int32

// Add returns a new member, in a set of its own.
func (s *Sets) Add() int32 {
	*s = append(*s, int32(len(*s)))
	return int32(len(*s) - 1)
}

// Union merges the sets of a and b, and reports whether they were different sets.
func (s Sets) Union(a, b int32) bool {
	a, b = s.findRoot(a), s.findRoot(b)
	s[max(a, b)] = min(a, b)
	return a != b
}

func (s Sets) findRoot(a int32) int32 {
	for ; s[a] != a; a = s[a] {
		s[a] = s[s[a]]
	}
	return a
}
