# The compilers, MLIR's table generators, and native MLIR as the judge in tests.
channels: [conda-forge]
dependencies:
  - emscripten=4.0.9
  - mlir=21.1.8
  - llvmdev=21.1.8
  - clangxx=21.1.8
  - compiler-rt=21.1.8
  - gtest=1.17
  - cmake=4
  - ninja=1.13
  - nodejs=24
