//! The interface's console variables.

temblor_console::variables! {
    CON_NOTIFYTIME "con_notifytime" = "3", Saved, "Seconds that messages stay at the top of the screen.";
    CROSSHAIR "crosshair" = "0", Saved, "The aiming mark: 0 none, 1 a cross, 2 a dot.";
    HUDSTYLE "hudstyle" = "0", Saved, "0 Quake's status bar, 1 its figures in the corners, 2 also the ammunition at the side, 3 as in QuakeWorld.";
    MENU_ADDRESS "menu_address" = "", Saved, "The address that was last typed in the menu for joining a game.";
    MENU_HOSTMAP "menu_hostmap" = "start", Unsaved, "The map that is chosen in the menu for hosting a game.";
    MENU_HOSTPLAYERS "menu_hostplayers" = "4", Saved, "The number of players that is chosen in the menu for hosting a game.";
    MENU_HOSTRULES "menu_hostrules" = "0", Saved, "The rules that are chosen in the menu for hosting a game: 0 co-op, 1 deathmatch, 2 teams.";
    SCR_CENTERTIME "scr_centertime" = "2", Saved, "Seconds that messages stay in the middle of the screen.";
    SCR_CLOCK "scr_clock" = "0", Saved, "1 shows the time spent in this level.";
    SCR_CONALPHA "scr_conalpha" = "0.75", Saved, "The opacity of the console's background over a game, 0 to 1.";
    SCR_CONSCALE "scr_conscale" = "0", Saved, "The size of the console's text; 0 suits it to the window.";
    SCR_CONSPEED "scr_conspeed" = "2000", Saved, "How fast the console slides: 600 is a screen a second, 0 is at once.";
    SCR_CROSSHAIRSCALE "scr_crosshairscale" = "0", Saved, "The size of the crosshair; 0 suits it to the window.";
    SCR_FONT "scr_font" = "0", Saved, "The letters of the console, menus and messages: 0 the game's, 1 a smooth font.";
    SCR_HUDASPECT "scr_hudaspect" = "1.78", Saved, "Keeps the HUD's edges within a screen of this shape: 1.78 is 16:9, and 0 the whole window.";
    SCR_MENUSCALE "scr_menuscale" = "0", Saved, "The size of menus and intermissions; 0 suits it to the window.";
    SCR_PRINTSPEED "scr_printspeed" = "8", Unsaved, "Letters a second that the text of a finale appears at.";
    SCR_SBARALPHA "scr_sbaralpha" = "0.75", Saved, "The opacity of the status bar's background, 0 to 1.";
    SCR_SBARSCALE "scr_sbarscale" = "0", Saved, "The size of the status bar and centred messages; 0 suits it to the window.";
    SCR_SHOWFPS "scr_showfps" = "0", Saved, "1 shows the frames drawn each second.";
    SHOWPAUSE "showpause" = "1", Unsaved, "0 hides the plaque while the game is paused.";
}
