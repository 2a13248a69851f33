# There is no player here, so even the first floor is generated.
version: 1
name: The Sunken Crown
size: [38, 18]
params: {floors: 5}
layers: {}
