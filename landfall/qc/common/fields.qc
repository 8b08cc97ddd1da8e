// Fields and globals that more than one part of the game uses.

// Keys that maps set. trenchbroom/Landfall.fgd says what each means to each entity.
.string killtarget, map;
.float delay, wait, speed, lip, height, count, dmg, style, volume;
.vector mangle;

// Called as the victim, with the attacker as `other`.
.void() on_pain, on_death;

// When a gun may next fire, and when it last did.
.float gun_ready, last_shot;

// Whether a player is looking through a scene's camera.
.float is_watching;

// Goes up when a game is started or loaded. Loading silences every looping sound.
float loads;
