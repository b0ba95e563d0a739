channels: [conda-forge]
dependencies:
  - geckodriver=0.37.1
