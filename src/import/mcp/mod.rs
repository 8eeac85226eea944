//! `import mcp`.
