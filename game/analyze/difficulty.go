package analyze

import "math"

// DifficultyMethod states the method of [EstimateDifficulty] for users.
const DifficultyMethod = "log2(moves in a shortest solution x positions that fewer moves reach)"

// EstimateDifficulty rates a level whose shortest solution has moveCount moves, and in which
// positionCount positions can be reached in fewer. Doubling either adds 1.
func EstimateDifficulty(moveCount int, positionCount int64) float64 {
	return math.Log2(max(1, float64(moveCount)*float64(positionCount)))
}
