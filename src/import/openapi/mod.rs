//! `import openapi`.
