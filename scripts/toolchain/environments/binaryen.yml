# Apart from build.yml because Emscripten's package pins Binaryen 117, which breaks optimised links.
channels: [conda-forge]
dependencies:
  - binaryen=121
