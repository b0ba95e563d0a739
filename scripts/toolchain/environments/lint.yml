channels: [conda-forge]
dependencies:
  - clang-format=21.1.8
  - clang-tools=21.1.8
