//! Integers of any width, IEEE floats and lanes.
