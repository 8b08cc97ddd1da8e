//! A 2D draw list and its image atlas, with no GPU in it.
