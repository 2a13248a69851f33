package player_test

import (
	"fmt"
	"log"

	"tilery/player"
	"tilery/player/store"
)

// A front end forwards input to the controller, and draws its view.
func ExampleOpen() {
	target, err := store.Locate("testdata/pack/hall.yaml")
	if err != nil {
		log.Fatal(err)
	}
	controller, err := player.Open(target, player.Options{Scheduler: &fakeScheduler{}})
	if err != nil {
		log.Fatal(err)
	}
	defer controller.Close()

	for range 6 {
		controller.HandleKey("right")
	}
	view := controller.View().Game
	fmt.Println(view.LevelTitle, view.Result.Headline, view.Result.Stats)
	fmt.Println(controller.Commands()[0].Help)
	// Output:
	// Trials · Hall You won! [6 moves]
	// Play the next level
}
