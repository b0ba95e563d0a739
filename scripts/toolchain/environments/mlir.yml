# Native MLIR, on a system that does not have Debian's packages of it.
channels: [conda-forge]
dependencies:
  - mlir=22.1.0
  - llvmdev=22.1.0
