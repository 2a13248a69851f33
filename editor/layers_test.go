package editor_test

import "testing"

func TestLockedAndHiddenLayersAreNotEdited(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap)
	s.runCommands("lock floor;hide trigger")
	s.assertRejected("apply", "locked")
	s.assertRejected("generate caves", "locked")
	assertEqual(t, "the form of its params", s.form, nil)
	s.runCommands("all-layers;select-all;clear;replace wall grass")
	s.assertGrid("####### #.....# #.....# #..◊._# #######")
}

func TestShowAndUnlockAreIdempotent(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap)
	s.runCommands("show;unlock;goto 2,2;apply;hide;lock;show;unlock;right;apply")
	s.assertGrid("####### #@....# #.##..# #..◊._# #######")
}

func TestLayerNumberHasPriorityOverLayerName(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap)
	s.runCommands("layer-add 1;layer-add 2024")
	for _, test := range []struct{ input, expectedLayer string }{{"1", "floor"}, {"2", "1"}, {"2024", "2024"}, {"Passability", "passability"}} {
		s.runCommands("layer " + test.input)
		assertEqual(t, "layer "+test.input, s.Document().Layer().Name(), test.expectedLayer)
	}
}
