package refactor

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"

	"tilery/editor/workspace"
	"tilery/internal/safefile"
)

const addLevelLabel = "add level"

// CheckCanAddLevel returns an error if [AddLevel] would fail for any name.
func CheckCanAddLevel(buffer *workspace.Buffer) error {
	switch pack := buffer.File.Pack; {
	case pack.Dir == "":
		return workspace.ErrReadOnlyPack
	case pack.Standalone && !buffer.HasFile():
		return errors.New("save this map first, because it becomes the pack's first level")
	}
	return nil
}

// AddLevel creates a blank map called name in the current map's directory, with the same rules
// and tileset. It appends the map to the level list, and makes it the current map.
func AddLevel(ws *workspace.Workspace, name string) error {
	current := ws.Current()
	if err := CheckCanAddLevel(current); err != nil {
		return err
	}
	fileName, err := workspace.ParseFileName(name)
	if err != nil {
		return err
	}
	mapName := path.Join(path.Dir(current.File.Path), fileName)
	buffer, err := newLevelBuffer(ws, mapName)
	if err != nil {
		return err
	}
	listChange, err := newLevelListChange(ws, current.File)
	if err != nil {
		return err
	}
	if !slices.Contains(listChange.newLevels, mapName) { // a level can be listed before it has a file
		listChange.newLevels = append(listChange.newLevels, mapName)
	}
	addition := &levelAddition{
		ws: ws, buffer: buffer, listChange: listChange,
		osPath: buffer.File.OSPath(), initialContent: buffer.DiskContent(),
	}
	return runSideEffect(ws, addLevelLabel, buffer, addition.toggleLevel)
}

// newLevelBuffer returns the buffer of a blank map, as it is once its file is written.
func newLevelBuffer(ws *workspace.Workspace, mapName string) (*workspace.Buffer, error) {
	pack := ws.Current().File.Pack
	m, err := ws.NewBlankMap(pack, mapName)
	if err != nil {
		return nil, err
	}
	body, err := pack.NewFile(mapName, m).Encode()
	if err != nil {
		return nil, err
	}
	content := slices.Concat(findSchemaComment(ws.Current().DiskContent()), body)
	file, err := pack.DecodeMap(mapName, content)
	if err != nil {
		return nil, err
	}
	return ws.NewBuffer(file, content), nil
}

// findSchemaComment returns the first line of content if it tells a YAML language server where
// the schema is, and otherwise nil. That line is valid for any map in the same directory.
func findSchemaComment(content []byte) []byte {
	line, _, _ := bytes.Cut(bytes.TrimPrefix(content, []byte("\uFEFF")), []byte("\n"))
	if !bytes.HasPrefix(line, []byte("# yaml-language-server:")) {
		return nil
	}
	return slices.Concat(bytes.TrimSpace(line), []byte("\n"))
}

// levelAddition is the reversible creation of a level.
type levelAddition struct {
	ws             *workspace.Workspace
	buffer         *workspace.Buffer
	listChange     *levelListChange
	osPath         string
	initialContent []byte
	// previousBuffer was current when the level was added.
	previousBuffer *workspace.Buffer
	isAdded        bool
	// isFileKept is true if the last undo removed the level from the list only.
	isFileKept bool
}

// toggleLevel is a [document.SideEffect].
func (a *levelAddition) toggleLevel() (note string, err error) {
	switch {
	case a.isAdded:
		note, err = a.removeLevel()
	case a.isFileKept:
		note, err = a.listChange.toggleChange()
	default:
		err = a.createLevel()
	}
	if err == nil {
		a.isAdded = !a.isAdded
	}
	return note, err
}

func (a *levelAddition) createLevel() error {
	file := a.buffer.File
	if _, err := os.Lstat(a.osPath); err == nil || a.ws.FindBuffer(file.Pack, file.Path) != nil {
		return fmt.Errorf("there is a map called %s already", a.buffer.Name())
	}
	var batch safefile.Batch
	batch.Create(a.osPath, a.initialContent, false)
	if err := a.listChange.commitWith(&batch); err != nil {
		return err
	}
	a.previousBuffer = a.ws.Current()
	a.ws.ActivateBuffer(a.buffer)
	a.listChange.finishChange()
	return nil
}

// removeLevel removes the level from the list. If nothing was saved to its file, it also removes
// the file and the tab, and returns to the previous map, from which the step can be redone.
func (a *levelAddition) removeLevel() (note string, err error) {
	previous, loadErr := a.ws.LoadFromPack(a.buffer.File.Pack, a.previousBuffer.File.Path)
	isUnchanged := a.buffer.File.OSPath() == a.osPath && workspace.HasFileContent(a.osPath, a.initialContent)
	a.isFileKept = !isUnchanged || loadErr != nil || previous == a.buffer
	if a.isFileKept {
		_, err := a.listChange.toggleChange()
		return path.Base(a.buffer.File.Path) + " is no longer a level, but its file is kept", err
	}
	var batch safefile.Batch
	batch.Remove(a.osPath)
	if err := a.listChange.commitWith(&batch); err != nil {
		return "", err
	}
	a.ws.ActivateBuffer(previous)
	a.listChange.finishChange()
	a.buffer.RecordSave(a.initialContent) // its state after a redo
	a.ws.CloseTab(a.buffer)
	previous.PushRedoDelegate(addLevelLabel, a.buffer.Document)
	return "", nil
}
