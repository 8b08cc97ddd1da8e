//! The interface's variables and commands.

temblor_console::variables! {
    CON_NOTIFYTIME "con_notifytime" = "3", Saved, "Seconds that messages stay at the top of the screen.";
    CROSSHAIR "crosshair" = "0", Saved, "The aiming mark: 0 none, 1 a cross, 2 a dot.";
    HUDSTYLE "hudstyle" = "0", Saved, "0 Quake's status bar, 1 its figures in the corners, 2 also the ammunition at the side, 3 as in QuakeWorld.";
    MENU_ADDRESS "menu_address" = "", Saved, "The address that was last typed in the menu for joining a game.";
    MENU_HOSTMAP "menu_hostmap" = "start", Unsaved, "The map that is chosen in the menu for hosting a game.";
    MENU_HOSTPLAYERS "menu_hostplayers" = "4", Saved, "The number of players that is chosen there.";
    MENU_HOSTRULES "menu_hostrules" = "0", Saved, "The rules that are chosen there: 0 co-op, 1 deathmatch, 2 teams.";
    SCR_CENTERTIME "scr_centertime" = "2", Saved, "Seconds that messages stay in the middle of the screen.";
    SCR_CLOCK "scr_clock" = "0", Saved, "1 shows the time spent in this level.";
    SCR_CONALPHA "scr_conalpha" = "0.75", Saved, "The opacity of the console's background over a game, 0 to 1.";
    SCR_CONSCALE "scr_conscale" = "0", Saved, "The size of the console's text; 0 suits it to the window.";
    SCR_CONSPEED "scr_conspeed" = "2000", Saved, "How fast the console slides: 600 is a screen a second, 0 is at once.";
    SCR_CROSSHAIRSCALE "scr_crosshairscale" = "0", Saved, "The size of the crosshair; 0 suits it to the window.";
    SCR_FONT "scr_font" = "0", Saved, "The letters of the console, menus and messages: 0 the game's, 1 a smooth font.";
    SCR_HUDASPECT "scr_hudaspect" = "1.78", Saved, "The HUD's edges stay within this width over height; 0 is the whole window.";
    SCR_MENUSCALE "scr_menuscale" = "0", Saved, "The size of menus and intermissions; 0 suits it to the window.";
    SCR_PRINTSPEED "scr_printspeed" = "8", Unsaved, "Letters a second that the text of a finale appears at.";
    SCR_SBARALPHA "scr_sbaralpha" = "0.75", Saved, "The opacity of the status bar's background, 0 to 1.";
    SCR_SBARSCALE "scr_sbarscale" = "0", Saved, "The size of the status bar and centred messages; 0 suits it to the window.";
    SCR_SHOWFPS "scr_showfps" = "0", Saved, "1 shows the frames drawn each second.";
    SHOWPAUSE "showpause" = "1", Unsaved, "0 hides the plaque while the game is paused.";
}

temblor_console::commands! {
    /// The commands that [`Ui::command`](crate::Ui::command) runs.
    pub enum UiCommand {
        ToggleConsole "toggleconsole" "Opens or closes the console. Shift+Escape always does.",
        ToggleMenu "togglemenu" "Opens or closes the menu. Escape always does.",
        MenuMain "menu_main" "Opens the main menu.",
        MenuSinglePlayer "menu_singleplayer" "Opens the single player menu.",
        MenuLoad "menu_load" "Opens the list of games to load.",
        MenuSave "menu_save" "Opens the list of places to save in.",
        MenuMultiplayer "menu_multiplayer" "Opens the multiplayer menu.",
        MenuSetup "menu_setup" "Opens the menu of the player's name and colours.",
        MenuOptions "menu_options" "Opens the options.",
        MenuVideo "menu_video" "Opens the options of the window and the monitor.",
        MenuGraphics "menu_graphics" "Opens the options of the look: the preset and its parts.",
        MenuGamepad "menu_gamepad" "Opens the options of the gamepad.",
        MenuMaps "menu_maps" "Opens the list of maps.",
        MenuDemos "menu_demos" "Opens the list of demos.",
        MenuGames "menu_games" "Opens the list of games and mods.",
        MenuKeys "menu_keys" "Opens the menu of controls.",
        MenuQuit "menu_quit" "Asks whether to quit.",
        Help "help" "Shows the game's help pages. To look for a command, use find WORD.",
        Chat "messagemode" "Starts a line of chat to everyone.",
        TeamChat "messagemode2" "Starts a line of chat to the team.",
        ShowScores "+showscores" "Shows the scores, or the level's kills and secrets, while held.",
        HideScores "-showscores" "Ends +showscores.",
        SizeUp "sizeup" "Shows less of the HUD.",
        SizeDown "sizedown" "Shows more of the HUD.",
    }
}
