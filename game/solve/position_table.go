package solve

import (
	"runtime"
	"sync"
	"sync/atomic"

	"tilery/tilemap"
)

// reservationSize is the number of keys that a worker may add between
// beginReservation and endReservation.
const reservationSize = 1024

const (
	slotBytes    = 16
	minShardSize = 128
)

// positionTable maps the key of each position that any worker has reached to a number. It is
// an open-addressing hash table, not a Go map, because the search must know its size in bytes,
// and because a lock per key would make the cores contend.
type positionTable struct {
	// Each shard's length is a power of two. They grow one at a time, so growing
	// needs little more memory than the result.
	shards        [16][]slot
	slotCount     atomic.Int64
	reservedSlots int64 // for the reservations of all workers

	_        cacheLinePadding
	keyCount atomic.Int64 // as of each worker's last endReservation
	mutex    sync.RWMutex // shared during a reservation, and exclusive to grow
	_        cacheLinePadding
}

// cacheLinePadding separates fields that one core writes from fields that another core reads.
type cacheLinePadding [64]byte

// slot holds 96 bits of a key and, in the low half of lo, its value. It is free while hi is 0,
// and is being filled while only lo is 0.
type slot struct{ hi, lo atomic.Uint64 }

const valueMask = 1<<32 - 1

func (s *slot) getValue() uint32 { return uint32(s.lo.Load()) }

// lowerValue sets the slot's value if that makes it smaller, and reports whether it did.
func (s *slot) lowerValue(value uint32) bool {
	for {
		lo := s.lo.Load()
		if uint32(lo) <= value {
			return false
		}
		if s.lo.CompareAndSwap(lo, lo&^valueMask|uint64(value)) {
			return true
		}
	}
}

func (t *positionTable) sizeInBytes() int64 { return slotBytes * t.slotCount.Load() }

// needsGrow reports whether the reservations could raise the load factor above 3/4.
func (t *positionTable) needsGrow() bool {
	return 4*(t.keyCount.Load()+t.reservedSlots) > 3*t.slotCount.Load()
}

// beginReservation ensures room for reservationSize keys, and keeps the table
// from growing until endReservation.
func (t *positionTable) beginReservation() {
	if t.needsGrow() {
		t.mutex.Lock()
		for t.needsGrow() {
			t.doubleCapacity()
		}
		t.mutex.Unlock()
	}
	t.mutex.RLock()
}

// endReservation ends a reservation during which the caller added addedCount keys.
func (t *positionTable) endReservation(addedCount int) {
	t.keyCount.Add(int64(addedCount))
	t.mutex.RUnlock()
}

func (t *positionTable) doubleCapacity() {
	for i := range t.shards {
		old := t.shards[i]
		t.shards[i] = make([]slot, max(2*len(old), minShardSize))
		for j := range old {
			if hi := old[j].hi.Load(); hi != 0 {
				lo := old[j].lo.Load()
				claimed, _ := claimSlot(t.shards[i], hi, lo&^valueMask)
				claimed.lo.Store(lo)
			}
		}
	}
	t.slotCount.Store(int64(len(t.shards) * len(t.shards[0])))
}

// locateKey returns the shard of key, and key as a slot holds it. The top bit of each half is set, so that neither is 0.
func (t *positionTable) locateKey(key tilemap.Hash) (slots []slot, hi, lo uint64) {
	return t.shards[key.Lo%uint64(len(t.shards))], key.Hi | 1<<63, key.Lo&^valueMask | 1<<63
}

// addKey returns the slot of key, and whether key is new. A new key gets the result of
// getValue. The caller must hold a reservation, and the slot is valid until that ends.
func (t *positionTable) addKey(key tilemap.Hash, getValue func() uint32) (*slot, bool) {
	slots, hi, lo := t.locateKey(key)
	claimed, isNew := claimSlot(slots, hi, lo)
	if isNew {
		claimed.lo.Store(lo | uint64(getValue()))
	}
	return claimed, isNew
}

// lookUpValue returns the value of key, if the table has it. The caller must hold a reservation.
func (t *positionTable) lookUpValue(key tilemap.Hash) (value uint32, found bool) {
	slots, hi, lo := t.locateKey(key)
	for i := hi; ; i++ {
		slot := &slots[i&uint64(len(slots)-1)]
		switch slotHi, slotLo := slot.hi.Load(), slot.lo.Load(); {
		case slotHi == 0:
			return 0, false
		case slotHi == hi && slotLo&^valueMask == lo:
			return uint32(slotLo), true
		}
	}
}

// claimSlot finds the slot of a key by linear probing. If the key is new, the caller must store the slot's lo.
func claimSlot(slots []slot, hi, lo uint64) (claimed *slot, isNew bool) {
	for i := hi; ; i++ {
		slot := &slots[i&uint64(len(slots)-1)]
		if slot.hi.Load() == 0 && slot.hi.CompareAndSwap(0, hi) {
			return slot, true
		}
		if slot.hi.Load() == hi {
			for slot.lo.Load() == 0 {
				runtime.Gosched()
			}
			if slot.lo.Load()&^valueMask == lo {
				return slot, false
			}
		}
	}
}
