"""Static graphs: a Program is a list of calls over named, writable Variables."""
