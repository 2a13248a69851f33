package tiled

import (
	"maps"
	"path"
	"path/filepath"
	"slices"

	"tilery/tilemap/convert/exchange"
)

// An import into a pack refers to the copies that earlier imports made, wherever they are in the pack.

// toPackPath converts filePath, which is relative to the map's directory, to a path from the pack's root.
func toPackPath(job *exchange.Job, filePath string) string {
	return path.Join(path.Dir(job.MapPath), filePath)
}

// fromPackPath is the inverse of toPackPath.
func fromPackPath(job *exchange.Job, packPath string) string {
	return makeRelativePath(path.Dir(job.MapPath), packPath)
}

// makeRelativePath returns target relative to directory, or "" if there is no such path.
func makeRelativePath(directory, target string) string {
	relativePath, _ := filepath.Rel(filepath.FromSlash(directory), filepath.FromSlash(target))
	return filepath.ToSlash(relativePath)
}

// assetGroup is a set of assets that must keep their relative positions, because they refer to each other.
type assetGroup struct {
	paths []string
	links []assetLink
}

// groupAssets partitions the keys of copies.
func (a *assetSet) groupAssets(copies assetCopies) (groups []assetGroup) {
	linksByPath := map[string][]assetLink{}
	for _, link := range a.links {
		if copies[link.referrerPath] != "" && copies[link.targetPath] != "" {
			linksByPath[link.referrerPath] = append(linksByPath[link.referrerPath], link)
			linksByPath[link.targetPath] = append(linksByPath[link.targetPath], link)
		}
	}
	isGrouped := map[string]bool{}
	for _, firstPath := range slices.Sorted(maps.Keys(copies)) {
		var group assetGroup
		for queue := []string{firstPath}; len(queue) > 0; queue = queue[1:] {
			if isGrouped[queue[0]] {
				continue
			}
			isGrouped[queue[0]] = true
			group.paths = append(group.paths, queue[0])
			for _, link := range linksByPath[queue[0]] {
				queue = append(queue, link.referrerPath, link.targetPath)
				group.links = append(group.links, link)
			}
		}
		if group.paths != nil {
			groups = append(groups, group)
		}
	}
	return groups
}

// findExistingCopies returns paths for the assets whose group the pack already has, in whole
// or in part. planned gives the positions of the assets relative to each other.
func (a *assetSet) findExistingCopies(planned assetCopies) assetCopies {
	existing := assetCopies{}
	if a.job.FindPackFiles == nil {
		return existing
	}
	for _, group := range a.groupAssets(planned) {
		maps.Copy(existing, a.findGroupLocation(group, planned))
	}
	return existing
}

// findGroupLocation returns the paths at which the pack has the most files of group, or nil.
func (a *assetSet) findGroupLocation(group assetGroup, planned assetCopies) (best assetCopies) {
	bestCount := 0
	isTried := map[string]bool{} // by the location of the group's first file
	for _, anchorPath := range group.paths {
		for _, foundPath := range a.job.FindPackFiles(path.Base(anchorPath)) {
			locate := func(filePath string) string {
				fromAnchor := makeRelativePath(path.Dir(planned[anchorPath]), planned[filePath])
				return fromPackPath(a.job, path.Join(path.Dir(toPackPath(a.job, foundPath)), fromAnchor))
			}
			if isTried[locate(group.paths[0])] {
				continue
			}
			isTried[locate(group.paths[0])] = true
			candidate := assetCopies{}
			for _, filePath := range group.paths {
				candidate[filePath] = locate(filePath)
			}
			if count := a.countReusableFiles(group, candidate); count > bestCount {
				best, bestCount = candidate, count
			}
		}
	}
	return best
}

// countReusableFiles returns how many files of group exist, unchanged, at their paths in candidate.
// It returns 0 if a reference would break, or if any other file cannot be created there.
func (a *assetSet) countReusableFiles(group assetGroup, candidate assetCopies) (count int) {
	for _, link := range group.links {
		referrerDirectory := path.Dir(toPackPath(a.job, candidate[link.referrerPath]))
		if resolvePath(referrerDirectory, link.reference) != toPackPath(a.job, candidate[link.targetPath]) {
			return 0
		}
	}
	for filePath, copyPath := range candidate {
		isIdentical, isAbsent := a.compareWithOutput(copyPath, filePath)
		switch {
		case isIdentical && slices.Contains(a.job.FindPackFiles(path.Base(copyPath)), copyPath):
			count++
		case !isAbsent || !filepath.IsLocal(copyPath):
			return 0
		}
	}
	return count
}
