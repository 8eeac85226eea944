//! The shapes in which model APIs define tools, call them and take their results.
