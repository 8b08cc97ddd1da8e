//! Variables that several crates read. Every [`crate::Console`] has them.

crate::variables! {
    DEVELOPER "developer" = "0", Rule, "1 prints messages meant for makers of maps and mods, and shows leaks.";
    SKILL "skill" = "1", Rule, "Difficulty from the next map on: 0 easy, 1 normal, 2 hard, 3 nightmare.";
    DEATHMATCH "deathmatch" = "0", Rule, "Deathmatch rules from the next map on; 0 is off.";
    COOP "coop" = "0", Rule, "Co-operative rules from the next map on; 0 is off.";
    TEAMPLAY "teamplay" = "0", Rule, "Team rules, by trouser colour; 0 is off.";
    REGISTERED "registered" = "1", Rule, "Tells game code whether the whole game is there: 0 locks the later episodes.";
    VIEWSIZE "viewsize" = "100", Saved, "How much of the HUD shows: 100 all, 110 no inventory, 120 none, 130 no weapon either.";
    CL_NAME "_cl_name" = "player", Saved, "The player's name; set it with the name command.";
    CL_COLOR "_cl_color" = "0", Saved, "The player's colours, shirt times 16 plus trousers; set it with the color command.";
}
