//! The status bar, menus and console screen.
