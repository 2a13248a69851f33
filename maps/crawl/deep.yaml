version: 1
name: The Long Way Down
size: [38, 18]
params: {floors: 9}
layers: {}
