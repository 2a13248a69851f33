// Package web is the browser front end of [player.Controller]. An [Engine] applies the page's requests
// to the controller, and describes the result in an [Update], which the page only has to draw.
// Package assets has the page, and cmd/tilery-web connects the two.
//
// The package has no play logic. It must not import syscall/js, so that it can be tested natively.
// Every exported game contains it, so it must not import a large package such as encoding/json or raster.
package web
