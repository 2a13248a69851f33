package tuitest

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"fmt"
	"image"
	"io"
	"maps"
	"strconv"
	"strings"

	"tilery/internal/tui"
)

const maxKittyPayloadBytes = 4096

type kittyState struct {
	images     map[int]*image.NRGBA
	placements map[[2]int]kittyPlacement // by image ID and placement ID
	// transmission is the first command of an image that has more chunks, or nil.
	transmission kittyCommand
	payload      string
}

type kittyPlacement struct {
	pixels       *image.NRGBA
	sourceOrigin image.Point
	bounds       image.Rectangle
}

// kittyCommand holds the keys and values of a command.
type kittyCommand map[string]string

func (c kittyCommand) getNumber(key string) int {
	number, _ := strconv.Atoi(c[key])
	return number
}

func (c kittyCommand) getPoint(xKey, yKey string) image.Point {
	return image.Pt(c.getNumber(xKey), c.getNumber(yKey))
}

func (e *Emulator) decodeKitty(text string) error {
	control, payload, _ := strings.Cut(text, ";")
	command := kittyCommand{}
	for pair := range strings.SplitSeq(control, ",") {
		key, value, _ := strings.Cut(pair, "=")
		command[key] = value
	}
	imageID := command.getNumber("i")
	switch action := command["a"] + command["d"]; {
	case command["a"] == "q":
		e.SendInput(fmt.Sprintf("\x1b_Gi=%d;OK\x1b\\", imageID))
	case command["q"] != "2" || len(payload) > maxKittyPayloadBytes:
		return fmt.Errorf("%q has a reply, or a payload of over %d bytes", control, maxKittyPayloadBytes)
	case action == "t" || e.kitty.transmission != nil:
		return e.kitty.receiveChunk(command, payload)
	case e.kitty.images[imageID] == nil:
		return fmt.Errorf("%q refers to no image", control)
	case action == "p":
		return e.placeKittyImage(command)
	case action == "di":
		delete(e.kitty.placements, [2]int{imageID, command.getNumber("p")})
	case action == "dI":
		delete(e.kitty.images, imageID)
		maps.DeleteFunc(e.kitty.placements, func(ids [2]int, _ kittyPlacement) bool { return ids[0] == imageID })
	default:
		return fmt.Errorf("%q is not modelled", control)
	}
	return nil
}

func (k *kittyState) receiveChunk(command kittyCommand, payload string) error {
	if k.transmission == nil {
		k.transmission = command
		k.payload = ""
	}
	k.payload += payload
	if command["m"] == "1" {
		return nil
	}
	first := k.transmission
	k.transmission = nil
	compressed, err := base64.StdEncoding.DecodeString(k.payload)
	if err != nil {
		return err
	}
	reader, err := zlib.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return err
	}
	data, err := io.ReadAll(reader)
	if err != nil {
		return err
	}
	pixels := image.NewNRGBA(image.Rectangle{Max: first.getPoint("s", "v")})
	if first["f"] != "32" || first["o"] != "z" || len(data) != len(pixels.Pix) {
		return fmt.Errorf("%v does not describe %d bytes of compressed RGBA", first, len(data))
	}
	pixels.Pix = data
	k.images[first.getNumber("i")] = pixels
	return nil
}

func (e *Emulator) placeKittyImage(command kittyCommand) error {
	pixels := e.kitty.images[command.getNumber("i")]
	source := pixels.Rect
	if command["w"] != "" {
		source = image.Rectangle{Max: command.getPoint("w", "h")}.Add(command.getPoint("x", "y"))
	}
	offset := command.getPoint("X", "Y")
	bounds := image.Rectangle{Max: source.Size()}.Add(tui.MultiplyPoints(e.cursor, e.cellPixels)).Add(offset)
	if command["C"] != "1" || !offset.In(image.Rectangle{Max: e.cellPixels}) || !source.In(pixels.Rect) || !bounds.In(e.sixelPixels.Rect) {
		return fmt.Errorf("%v at %v moves the cursor, or is outside its cell, its image or the screen", command, e.cursor)
	}
	e.kitty.placements[[2]int{command.getNumber("i"), command.getNumber("p")}] = kittyPlacement{pixels, source.Min, bounds}
	return nil
}
