package workspace

import "slices"

// ListPackMaps returns the sorted paths of the maps in the current map's pack, including
// open maps that were never saved.
func (w *Workspace) ListPackMaps() ([]string, error) {
	pack := w.current.File.Pack
	names, err := pack.ListMaps()
	for _, buffer := range w.buffers {
		if buffer.IsInPack(pack) {
			names = append(names, buffer.File.Path)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), err
}

// VisitPackMaps calls visit for each map in the current map's pack, the current map first.
// A map that is not open is loaded without a tab. It returns the paths of those that cannot be loaded.
func (w *Workspace) VisitPackMaps(visit func(*Buffer) error) (unreadableMaps []string, err error) {
	return w.visitPackMaps(visit, func(error) bool { return false })
}

// visitPackMaps stops at a load error that satisfies isFatal.
func (w *Workspace) visitPackMaps(visit func(*Buffer) error, isFatal func(error) bool) (skippedMaps []string, err error) {
	first := w.current
	names, err := w.ListPackMaps()
	if err != nil {
		return nil, err
	}
	visitedKeys := map[string]bool{}
	reportProgress := w.config.ReportProgress.WithLabel("maps of the pack")
	w.isVisitingPack = true
	defer func() { w.isVisitingPack = false }()
	for index, name := range slices.Insert(names, 0, first.File.Path) {
		if err := reportProgress(index, len(names)); err != nil {
			return nil, err
		}
		buffer, err := w.getBuffer(first.File.Pack, name)
		switch {
		case err != nil && isFatal(err):
			return nil, err
		case err != nil:
			skippedMaps = append(skippedMaps, name)
		case !visitedKeys[buffer.fileKey]:
			visitedKeys[buffer.fileKey] = true
			if err := visit(buffer); err != nil {
				return nil, err
			}
		}
	}
	return skippedMaps, reportProgress(len(names), len(names))
}

// reportEditProgress is the [document.ProgressFunc] of each buffer.
func (w *Workspace) reportEditProgress(label string, doneCount, totalCount int) error {
	if w.isVisitingPack || w.config.ReportProgress == nil {
		return nil
	}
	return w.config.ReportProgress(label, doneCount, totalCount)
}
