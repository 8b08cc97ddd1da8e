//! A fast Quake engine.

fn main() {}
