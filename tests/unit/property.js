const requestedRuns = Number(process.env.FUZZ_RUNS);

/** Options for every `fc.assert`: the same cases each time, and `FUZZ_RUNS` of them if set. */
export const propertyOptions = {
  seed: 2118,
  numRuns: requestedRuns > 1 ? requestedRuns : process.env.FUZZ_RUNS ? 20_000 : 200,
};
