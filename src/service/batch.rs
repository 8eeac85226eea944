//! A model's turn of tool calls, dispatched side by side.
