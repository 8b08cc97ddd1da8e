// What the engine calls for each player.

// Every level starts with the same kit, so nothing is carried from one to the next.
void SetNewParms() {}
void SetChangeParms() {}

void ClientConnect()
{
    if (coop || deathmatch)
        bprint(self.netname, " has joined\n");
}

void info_player_start() {}
// Not used yet: every player starts at the info_player_start.
void info_player_deathmatch() {}

// Gives the player a body, standing at `place`.
void embody(vector place, vector view)
{
    self.is_watching = FALSE;
    self.movetype = MOVETYPE_WALK;
    self.solid = SOLID_SLIDEBOX;
    self.takedamage = DAMAGE_AIM;
    self.view_ofs = EYE_OFFSET;
    self.velocity = '0 0 0';
    self.angles = self.v_angle = view;
    self.fixangle = TRUE;
    // The press that skipped a scene is neither a shot nor a jump.
    self.flags = without(self.flags, FL_JUMPRELEASED);
    self.gun_ready = time + 0.4;
    self.next_burst = time + GRACE;
    self.weaponframe = WEAPON_IDLE;
    setmodel(self, "progs/player.mdl");
    setsize(self, BODY_MINS, BODY_MAXS);
    setorigin(self, place);
    show_weapon();
}

float is_player_near(vector place)
{
    entity player;
    for (player = next_player(world); player; player = next_player(player))
        if (player != self && player.solid && vlen(player.origin - place) < 47)
            return TRUE;
    return FALSE;
}

// Players who arrive together stand in a row, to the right of the start.
void embody_at_start()
{
    entity start = find(world, classname, "info_player_start");
    if (!start)
        error("The map has no info_player_start");
    vector place = start.origin + '0 0 1', aside = heading(start.angles_y - 90) * 48;
    while (is_player_near(place) && is_clear_between(place, place + aside * 1.5))
        place += aside;
    embody(place, start.angles);
}

void PutClientInServer()
{
    self.classname = "player";
    self.flags = FL_CLIENT;
    self.deadflag = FALSE;
    self.health = self.max_health = MOST_HEALTH;
    self.items = self.weapon = IT_PULSE_CANNON;
    self.ammo_shells = STARTING_CELLS;
    self.ammo_nails = self.armorvalue = 0;
    self.on_pain = player_pain;
    self.on_death = player_death;
    embody_at_start();
    begin_landing_if_due();
    if (scene)
        watch_scene();
    else if (objective == "" && !deathmatch && !find(world, classname, "trigger_ending"))
        announce("Destroy every machine");
}

void start_again()
{
    if (coop || deathmatch) {
        clear_notice(self);
        // In co-op the launcher is kept, to save the walk back to it.
        float kept = pick(coop, self.items & IT_LAUNCHER, 0);
        PutClientInServer();
        self.items |= kept;
    } else {
        localcmd("restart\n");
    }
}

void ClientKill()
{
    if (!scene)
        start_again();
}

void ClientDisconnect()
{
    bprint(self.netname, " has left\n");
    remove_slots(self);
    stop_listening();
    self.classname = self.model = "";
    self.health = self.modelindex = self.nextthink = 0;
    self.solid = SOLID_NOT;
    self.takedamage = DAMAGE_NO;
}

// Someone who types `noclip` or `setpos` during the landing wants to look around, and stays where they are.
void leave_landing_in_flight()
{
    end_landing();
    embody(self.origin, self.angles);
    self.movetype = MOVETYPE_NOCLIP;
}

// Being left out of saves, this is FALSE again after a load.
nosave float has_had_player;

void PlayerPreThink()
{
    if (!has_had_player) {
        has_had_player = TRUE;
        loads += 1;
        landing_shot = 0;
    }
    if (scene == SCENE_LANDING && self.movetype == MOVETYPE_NOCLIP)
        leave_landing_in_flight();
    if (scene)
        watch_scene();
    if (scene)
        return;
    if (self.is_watching) {
        embody_at_start();
    } else if (self.deadflag) {
        if (lie_dead())
            start_again();
    } else if (self.movetype == MOVETYPE_WALK) {
        handle_jump();
        climb_out_of_water();
        feel_liquid();
    }
}

void PlayerPostThink()
{
    if (scene == SCENE_LANDING && scene_time() > 1 && scene_time() < 4)
        show_notice(self, "Tremor Station\n\nFire or jump to skip");
    repeat_notice();
    update_stats();
    if (scene || self.deadflag)
        return;
    feel_tremor();
    handle_weapons();
    animate_body();
    sound_footsteps();
    feel_landing();
}
