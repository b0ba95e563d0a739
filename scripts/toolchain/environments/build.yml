# The compilers. Whatever shapes their output is pinned exactly.
channels: [conda-forge]
dependencies:
  - emscripten=4.0.9
  - clangxx=21.1.8
  - lld=21.1.8
  - llvm-tools=21.1.8
  - compiler-rt=21.1.8
  - gtest=1.17.0
  - cmake=4.4.4
  - ninja=1.13.2
  - nodejs=24.16.0
