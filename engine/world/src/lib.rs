//! Hull traces, visibility and light at a point.
