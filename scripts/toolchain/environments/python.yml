# For running exported Python and for the benchmark. conda-forge has no newer bindings.
channels: [conda-forge]
dependencies:
  - mlir-python-bindings=19.1.7
  - python=3.12
  - numpy
