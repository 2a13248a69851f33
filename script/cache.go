package script

import "sync"

// cache memoizes a value for each key, and is safe for concurrent use. It does
// not store errors, because a script can cause any number of them.
type cache[K comparable, V any] struct {
	mutex  sync.Mutex
	values map[K]V
}

// getOrCreate returns the value for key, and calls create if there is none yet.
func (c *cache[K, V]) getOrCreate(key K, create func() (V, error)) (V, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if value, found := c.values[key]; found {
		return value, nil
	}
	value, err := create()
	if err != nil {
		return value, err
	}
	if c.values == nil {
		c.values = map[K]V{}
	}
	c.values[key] = value
	return value, nil
}
