"""Running the expectation suites and giving a verdict on each topic."""
