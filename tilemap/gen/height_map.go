package gen

import "tilery/tilemap"

// Heights are integers below heightCount. Noise values are fixed-point numbers, in which fixedOne is 1.
const (
	heightCount = 1 << 13
	fixedOne    = 1 << 12
)

// generateTerrain builds a height map from noise, and assigns tiles by height percentile,
// so that each tile covers its requested share of the area for any seed.
func generateTerrain(j *job) brush {
	size, scale, island := j.Size(), j.intParam("scale"), j.boolParam("island")
	var octaves []noise
	for period := scale; period >= 2 && len(octaves) < 5; period /= 2 {
		octaves = append(octaves, noise{j.Uint64(), period, tilemap.Pt(j.IntN(period), j.IntN(period))})
	}
	heights := make([]uint16, size.X*size.Y)
	var histogram [heightCount]int
	j.beginStage(90, j.area.Len())
	for p := range j.area.Points() {
		j.advanceStage()
		height := heightCount * 3 / 4
		for i, octave := range octaves {
			height += octave.sampleAt(p) >> (i + 2)
		}
		if island {
			x, y := int64(2*p.X+1-size.X)*fixedOne/int64(size.X), int64(2*p.Y+1-size.Y)*fixedOne/int64(size.Y)
			height -= int((x*x + y*y) / fixedOne / 2)
		}
		height = min(max(height, 0), heightCount-1)
		heights[p.Y*size.X+p.X] = uint16(height)
		histogram[height]++
	}
	var tiles [heightCount]tilemap.ID
	sea, beach, hills := j.intParam("sea"), j.intParam("beach"), j.intParam("hills")
	water, shore, land, peak := j.tiles["water"], j.tiles["shore"], j.tiles["land"], j.tiles["peak"]
	lowerCount, total := 0, j.area.Len()
	for height, count := range histogram {
		switch percent := lowerCount * 100 / total; {
		case percent < sea:
			tiles[height] = water
		case percent < sea+beach:
			tiles[height] = shore
		case percent < 100-hills:
			tiles[height] = land
		default:
			tiles[height] = peak
		}
		lowerCount += count
	}
	return func(p tilemap.Point) tilemap.ID { return tiles[heights[p.Y*size.X+p.X]] }
}

// noise is one octave of gradient noise: it interpolates random gradients on a lattice.
type noise struct {
	seed   uint64
	period int
	offset tilemap.Point // keeps the lattices of the octaves from lining up
}

// sampleAt returns the noise at p, which is roughly between -fixedOne and fixedOne.
func (n noise) sampleAt(p tilemap.Point) int {
	p = p.Add(n.offset)
	corner := p.Div(n.period)
	x, y := (p.X-corner.X*n.period)*fixedOne/n.period, (p.Y-corner.Y*n.period)*fixedOne/n.period
	dotGradient := func(right, down int) int {
		h := n.seed + uint64(corner.X+right)*0x9e3779b97f4a7c15 + uint64(corner.Y+down)*0xc2b2ae3d27d4eb4f
		h = (h ^ h>>32) * 0xd6e8feb86659fd93
		h = (h ^ h>>32) * 0xd6e8feb86659fd93
		return (int(int8(h>>56))*(x-right*fixedOne) + int(int8(h>>48))*(y-down*fixedOne)) >> 6
	}
	// interpolate uses the smoothstep of t.
	interpolate := func(a, b, t int) int { return a + (b-a)*(t*t/fixedOne*(3*fixedOne-2*t)/fixedOne)/fixedOne }
	return interpolate(interpolate(dotGradient(0, 0), dotGradient(1, 0), x), interpolate(dotGradient(0, 1), dotGradient(1, 1), x), y)
}
