"""Great Expectations suites: the one statement of what valid data is."""
