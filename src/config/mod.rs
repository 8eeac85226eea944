//! The configuration file, and the registry that it describes.
