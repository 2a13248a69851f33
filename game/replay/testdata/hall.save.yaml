version: 1
level: hall.yaml
seed: 7
moves: |
  up/1 right*3
digests: |
  6ac9 6ac9 366a 6fbf 6d31
source: "0123456789abcdef"
milliseconds: 2000
assisted: false
snapshot: |
  H4sIAAAAAAAE/2yRTY/TPhDGx8km+2/+XHjJHmFkaUUiSni7raj2glZIHOHGya0naVTXjuypVlXFjRNfha/AlQPfho+A1qmW
  rujklPHj38zzeLJUxjRbtTb3diLkC09qFfrk0bDoLs4e//jwX/Xu28+vDy9+nX1/C3Dwpdl7ZbgRk48O54Q9N+L+pyVha5zz
  OHKaE/GXD6dplsXTUuSddxurIdfOaaVLgHTt5kLkK6KB/AREkg9GbckXIA6GQujUmpqgtpWM42Vd9C3GpgqrSl75nqxG57F1
  dCmnuNu35BTllSP5pcbZDF8jL8mO94wLVNVIVheRE+G3pmRdPGAKrBWrF7dZlf/HpXJqW1pwCXDKvu86ullXZINRTAkkIgeR
  iixmsUtOjNtozqxjCp8TGwHw+zKkfO3mgRVTE5UBZ1jd+XceX9b4DF8Vg+8tVzLq5BQPVfXB9v+8w3EXT0YX+xK5ABgh172t
  6iO2nz7fa2MJSADOjVsog5oGXuIM34yAmwxjq9nYno9GeH5nOJQAfwIAAP//QeYkCYsCAAA=
later: |
  - 6d31 2000
  right b916 3000
  right b0ee 4000
  undo b916 5000 assisted
  left d912 6000 assisted
