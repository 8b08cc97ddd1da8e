//! The search path, archives and the model cache.
