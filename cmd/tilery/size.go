package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"tilery/tilemap"
)

// sizeFlag is a map's size, written WxH. It is zero until set.
type sizeFlag struct{ tilemap.Point }

func (s *sizeFlag) Type() string { return "size" }

func (s *sizeFlag) String() string {
	if s.X == 0 {
		return ""
	}
	return fmt.Sprintf("%dx%d", s.X, s.Y)
}

func (s *sizeFlag) Set(text string) error {
	width, height, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(text), "x")
	x, errX := strconv.Atoi(strings.TrimSpace(width))
	y, errY := strconv.Atoi(strings.TrimSpace(height))
	if errX != nil || errY != nil {
		return errors.New("a size is a width and a height, such as 40x25")
	}
	s.Point = tilemap.Pt(x, y)
	return tilemap.CheckSize(s.Point)
}
