package sound

import "tilery/tilemap/mapfile"

// ReadEffect returns the content of the clip that [LoadEffect] would, without validating it.
// It is for a caller that has its own decoder, and links none.
func ReadEffect(pack *mapfile.Pack, name string) ([]byte, error) {
	files := ListEffectFiles(pack)
	if filePath := files[name]; filePath != "" {
		return pack.ReadLimitedFile(filePath, MaxEffectMegabytes)
	}
	if !IsBuiltIn(name) {
		return nil, files.CheckName(name)
	}
	return encodeWAV(synthesizeEffect(name)), nil
}
