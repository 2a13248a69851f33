// A Tiled export format for geometry_test.go. It writes a JSON object with the cell, by Tiled's
// own conversion, that is under the center of each point object and tile object, keyed by name.

function getAnchor(map, tileset) {
  const anchors = {
    [Tileset.TopLeft]: [0, 0], [Tileset.Top]: [0.5, 0], [Tileset.TopRight]: [1, 0],
    [Tileset.Left]: [0, 0.5], [Tileset.Center]: [0.5, 0.5], [Tileset.Right]: [1, 0.5],
    [Tileset.BottomLeft]: [0, 1], [Tileset.Bottom]: [0.5, 1], [Tileset.BottomRight]: [1, 1],
  };
  return anchors[tileset.objectAlignment] || (map.orientation === TileMap.Isometric ? [0.5, 1] : [0, 1]);
}

// getCenterOffset returns the screen offset from an object's position to its center.
function getCenterOffset(map, object) {
  if (!object.tile) {
    return { x: 0, y: 0 };
  }
  const tileset = object.tile.tileset;
  const anchor = getAnchor(map, tileset);
  const x = (0.5 - anchor[0]) * object.width + tileset.tileOffset.x;
  const y = (0.5 - anchor[1]) * object.height + tileset.tileOffset.y;
  const angle = (object.rotation * Math.PI) / 180;
  return { x: x * Math.cos(angle) - y * Math.sin(angle), y: x * Math.sin(angle) + y * Math.cos(angle) };
}

function collectCells(map, parent, offsetX, offsetY, cells) {
  for (let index = 0; index < parent.layerCount; index++) {
    const layer = parent.layerAt(index);
    const x = offsetX + layer.offset.x;
    const y = offsetY + layer.offset.y;
    if (layer.isGroupLayer) {
      collectCells(map, layer, x, y, cells);
    } else if (layer.isObjectLayer) {
      for (let objectIndex = 0; objectIndex < layer.objectCount; objectIndex++) {
        const object = layer.objectAt(objectIndex);
        const position = map.pixelToScreen(object.x, object.y);
        const center = getCenterOffset(map, object);
        const cell = map.screenToTile(position.x + x + center.x, position.y + y + center.y);
        cells[object.name] = { X: Math.floor(cell.x), Y: Math.floor(cell.y) };
      }
    }
  }
  return cells;
}

tiled.registerMapFormat("cells", {
  name: "cells",
  extension: "json",
  write: function (map, path) {
    const file = new TextFile(path, TextFile.WriteOnly);
    file.write(JSON.stringify(collectCells(map, map, 0, 0, {})));
    file.commit();
  },
});
