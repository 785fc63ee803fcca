"""The protobuf messages of Paddle's files, with which scripts read the shape of a saved variable."""
