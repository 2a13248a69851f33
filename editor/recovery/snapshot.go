package recovery

// ReadSnapshot returns the content that was last given to [Log.WriteSnapshot], for a log that does not hold a map.
func (o Orphan) ReadSnapshot() ([]byte, error) {
	sections, err := o.readSections()
	return sections.snapshot, err
}
