package gen

// ProgressFunc receives how many of totalCount units of work are done. totalCount is 0 if it is
// unknown. An error from it stops the work, which returns that error and changes nothing.
type ProgressFunc func(doneCount, totalCount int) error

// abortedWork is the panic value that unwinds from an inner loop to recoverAbort.
type abortedWork struct{ err error }

// reportOrAbort calls report, unless it is nil. The caller must run under recoverAbort.
func (report ProgressFunc) reportOrAbort(doneCount, totalCount int) {
	if report == nil {
		return
	}
	if err := report(doneCount, totalCount); err != nil {
		panic(abortedWork{err})
	}
}

// recoverAbort is deferred. It stores the error that aborted the work, if any, in err.
func recoverAbort(err *error) {
	switch cause := recover().(type) {
	case nil:
	case abortedWork:
		*err = cause.err
	default:
		panic(cause)
	}
}

// stage is a part of a generator's work, as a range of percentages of the whole.
type stage struct{ start, end int }

// reportInterval is the number of calls of advanceStage for each report.
const reportInterval = 1 << 14

// beginStage starts a part of the work that lasts until endPercent of the whole, and that calls
// advanceStage about stepCount times.
func (j *job) beginStage(endPercent, stepCount int) {
	j.stage = stage{j.stage.end, endPercent}
	j.stageStepCount, j.doneStepCount = max(stepCount, 1), 0
	j.reportStage()
}

// advanceStage counts one step of the current stage.
func (j *job) advanceStage() {
	j.doneStepCount++
	if j.doneStepCount%reportInterval == 0 {
		j.reportStage()
	}
}

func (j *job) reportStage() {
	stagePercent := (j.stage.end - j.stage.start) * min(j.doneStepCount, j.stageStepCount) / j.stageStepCount
	j.reportProgress.reportOrAbort(j.stage.start+stagePercent, 100)
}
