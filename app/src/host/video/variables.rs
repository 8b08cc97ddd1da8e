//! The console's names for video.

temblor_console::variables! {
    VID_WIDTH "vid_width" = "1280", Saved, "The window's width in pixels.";
    VID_HEIGHT "vid_height" = "720", Saved, "The window's height in pixels.";
    VID_FULLSCREEN "vid_fullscreen" = "0", Saved, "0 is a window, 1 covers the monitor, and 2 also sets the monitor's mode.";
    VID_FULLMODE "vid_fullmode" = "", Saved, "The mode for fullscreen, as in 1920x1080@144; empty is the desktop's.";
    VID_MONITOR "vid_monitor" = "", Saved, "The monitor, by name or number; empty is the one that the window is on.";
    VID_STRETCH "vid_stretch" = "1", Saved, "How a picture that is smaller than the monitor is shown: 0 centred, 1 enlarged in its own shape, 2 stretched.";
    VID_ADAPTER "vid_adapter" = "", Saved, "The graphics adapter, by any part of its name; empty is the best.";
    VID_LOSEDEVICE "vid_losedevice" = "0", Unsaved, "Throws the graphics device away so many times, as a driver reset does, to test recovery.";
}

temblor_console::commands! {
    pub enum VideoCommand {
        Confirm "vid_confirm" "Keeps the video settings that are in force.",
        Revert "vid_revert" "Undoes a change of video settings that has not been confirmed.",
        Describe "vid_describemodes" "Lists the monitors with their modes, and the graphics adapters.",
        Restart "vid_restart" "Does nothing, as video settings apply at once. Other engines' configs end with it.",
    }
}
