//! Small generated maps, models, sounds and game code for tests.
