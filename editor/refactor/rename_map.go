package refactor

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"tilery/editor/document"
	"tilery/editor/workspace"
	"tilery/tilemap/mapfile"
)

// MapRenameResult is the outcome of [RenameMap].
type MapRenameResult struct {
	// IsRenamed is false if the map had the new name already.
	IsRenamed bool
	// ReplayWarning names the replays that passed before the rename and fail after it, or is "".
	ReplayWarning   string
	StaleReferences StaleReferences
}

// CheckCanRenameMap returns an error if [RenameMap] would fail for any name.
func CheckCanRenameMap(buffer *workspace.Buffer) error {
	if !buffer.HasFile() {
		return errors.New("this map has no file of its own yet; name one with :save-as")
	}
	return nil
}

// RenameMap renames the current map's file within its directory. It updates the level list,
// the links and the replays on disk at once, so the stored pack is consistent whatever is
// saved later. It saves no other edit.
func RenameMap(ws *workspace.Workspace, name string) (MapRenameResult, error) {
	buffer := ws.Current()
	if err := CheckCanRenameMap(buffer); err != nil {
		return MapRenameResult{}, err
	}
	fileName, err := workspace.ParseFileName(name)
	if err != nil {
		return MapRenameResult{}, err
	}
	move := fileMove{buffer.File.Path, path.Join(path.Dir(buffer.File.Path), fileName)}
	if move.oldPath == move.newPath {
		return MapRenameResult{}, nil
	}
	result := MapRenameResult{IsRenamed: true}
	result.StaleReferences, err = findStaleReferences(ws, path.Base(move.oldPath))
	if err != nil {
		return MapRenameResult{}, err
	}
	if index := slices.Index(result.StaleReferences.ReferringMaps, move.oldPath); index >= 0 {
		result.StaleReferences.ReferringMaps[index] = move.newPath
	}
	rename := &mapRename{ws: ws, buffer: buffer, packDirectory: buffer.File.Pack.Dir, move: move, reportProgress: buffer.BeginProgress("rename")}
	err = ws.RunTransaction("rename map", func(tx *workspace.Transaction) (err error) {
		result.ReplayWarning, err = tx.ApplySideEffect(buffer, rename.toggleName)
		for _, open := range ws.Buffers() {
			if err == nil && open.IsInPack(buffer.File.Pack) {
				_, err = rewriteBufferLinks(tx, open, move.newLinkRedirect(buffer.File.Pack))
			}
		}
		return err
	})
	if err != nil {
		return MapRenameResult{}, err
	}
	return result, nil
}

// mapRename is the reversible, on-disk part of a rename.
type mapRename struct {
	ws            *workspace.Workspace
	buffer        *workspace.Buffer
	packDirectory string
	move          fileMove
	// reportProgress is nil after the first rename, because a rollback must not be canceled.
	reportProgress func(doneCount, totalCount int) error
}

// toggleName is a [document.SideEffect]. Its note is a [MapRenameResult.ReplayWarning].
func (r *mapRename) toggleName() (note string, err error) {
	file := r.buffer.File
	if file.Pack.Dir != r.packDirectory || file.Path != r.move.oldPath {
		return "", &document.ObsoleteError{Reason: "the map has moved since, and keeps its name"}
	}
	if other := r.ws.FindBuffer(file.Pack, r.move.newPath); other != nil && other != r.buffer {
		return "", fmt.Errorf("there is a map called %s already", path.Base(r.move.newPath))
	}
	note, err = r.renameFiles()
	if err != nil {
		return "", fmt.Errorf("not renamed: %w", err)
	}
	r.move, r.reportProgress = r.move.getInverse(), nil
	return note, nil
}

// renameFiles computes every change before it makes the first.
func (r *mapRename) renameFiles() (replayWarning string, err error) {
	listChange, err := newLevelListChange(r.ws, r.buffer.File)
	if err != nil {
		return "", err
	}
	pack := listChange.pack
	plan := &filePlan{pack: pack, moves: []fileMove{r.move}}
	plan.batch.ReportProgress = r.reportProgress
	listIndex := slices.IndexFunc(pack.Levels, func(level string) bool { return pack.IsSameFile(level, r.move.oldPath) })
	isListed := listIndex >= 0 && !pack.Standalone
	if isListed {
		listChange.newLevels[listIndex] = r.move.newPath
		if err := listChange.stageChange(&plan.batch); err != nil {
			return "", err
		}
	}
	rewrites, updatedMaps, err := rewriteStoredLinks(plan, r.move)
	if err != nil {
		return "", err
	}
	replayWarning, err = updateStoredReplays(plan, r.move, updatedMaps)
	if err != nil {
		return "", err
	}
	if err := plan.commitChanges(); err != nil {
		return "", err
	}
	r.buffer.RecordRename(r.move.newPath)
	if isListed {
		listChange.finishChange()
	}
	for _, rewrite := range rewrites {
		if open := r.ws.FindBuffer(pack, rewrite.mapName); open != nil {
			open.RecordRewrite(rewrite.oldContent, rewrite.newContent)
		}
	}
	return replayWarning, nil
}

// mapRewrite is a change to the file of a map.
type mapRewrite struct {
	mapName                string
	oldContent, newContent []byte
}

// rewriteStoredLinks adds to plan the maps on disk whose links must follow move. It also returns
// those maps and the moved one as they are after the rename, by path. Invalid maps are skipped.
func rewriteStoredLinks(plan *filePlan, move fileMove) (rewrites []mapRewrite, updatedMaps map[string]*mapfile.File, err error) {
	names, err := plan.pack.ListMaps()
	if err != nil {
		return nil, nil, err
	}
	if !slices.Contains(names, move.oldPath) { // a pack does not list its stamps
		names = append(names, move.oldPath)
	}
	updatedMaps = map[string]*mapfile.File{}
	for index, name := range names {
		if err := plan.reportProgress(index, len(names)); err != nil {
			return nil, nil, err
		}
		file, oldContent, err := workspace.ReadMap(plan.pack, name)
		if workspace.IsIOError(err) {
			return nil, nil, err
		}
		if err != nil {
			continue
		}
		if plan.pack.IsSameFile(name, move.oldPath) {
			file.Path = move.newPath
			updatedMaps[file.Path] = file
		}
		if document.RewriteLinks(file, move.newLinkRedirect(plan.pack)) == 0 {
			continue
		}
		newContent, err := file.Encode()
		if err != nil {
			return nil, nil, err
		}
		if err := plan.addWrite(name, file.Path, newContent); err != nil {
			return nil, nil, err
		}
		updatedMaps[file.Path] = file
		rewrites = append(rewrites, mapRewrite{file.Path, oldContent, newContent})
	}
	return rewrites, updatedMaps, nil
}
