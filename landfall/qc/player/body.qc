// The player's figure: its animation, pain and death.

const vector PLAYER_STAND = '0 1 0', PLAYER_RUN = '1 6 0', PLAYER_FIRE = '7 2 0', PLAYER_DIE = '9 4 0';
const float FRAMES_A_SECOND = 10;
// A dead player cannot start again sooner than this, so a trigger that was being held does nothing.
const float MOURNING = 1;

.float next_groan;
.float time_of_death;

void precache_body()
{
    precache_model("progs/player.mdl");
    precache_sound("player/pain1.wav");
    precache_sound("player/pain2.wav");
    precache_sound("player/death.wav");
}

void animate_body()
{
    vector animation;
    if (vlen(flat(self.velocity)) > 40)
        animation = PLAYER_RUN;
    else if (self.weaponframe != WEAPON_IDLE)
        animation = PLAYER_FIRE;
    else
        animation = PLAYER_STAND;
    self.frame = animation_x + modulo(floor(time * FRAMES_A_SECOND), animation_y);
}

void player_pain()
{
    if (time < self.next_groan)
        return;
    self.next_groan = time + 0.6;
    sound(self, CHAN_VOICE, pick_text(random() < 0.5, "player/pain1.wav", "player/pain2.wav"), 1, ATTN_NORM);
}

// Runs as the victim, with the attacker as `other`.
void score_death()
{
    if (other == self || !(other.flags & FL_CLIENT)) {
        bprint(self.netname, " is down\n");
        self.frags -= pick(deathmatch, 1, 0);
    } else {
        bprint(other.netname, " got ", self.netname, "\n");
        other.frags += 1;
    }
}

void player_death()
{
    if (coop || deathmatch)
        score_death();
    sound(self, CHAN_VOICE, "player/death.wav", 1, ATTN_NORM);
    self.deadflag = self.was_pressing = TRUE;
    self.time_of_death = time;
    self.health = greater(self.health, -99);
    self.solid = SOLID_NOT;
    self.movetype = MOVETYPE_TOSS;
    self.flags = without(self.flags, FL_ONGROUND);
    self.angles = vec(0, self.angles_y, 0);
    self.weaponmodel = "";
    self.nextthink = 0;
    clear_notice(self);
}

// Sinks to the floor. Gives whether the player has asked to start again.
float lie_dead()
{
    float since = time - self.time_of_death;
    self.frame = lesser(PLAYER_DIE_x + floor(since * FRAMES_A_SECOND), last_frame(PLAYER_DIE));
    self.view_ofs = EYE_OFFSET - '0 0 32' * ease(progress(since, 0, 0.5));
    if (since > MOURNING)
        show_notice(self, "Your suit has failed\n\nPress fire to try again");
    return has_just_pressed() && since > MOURNING;
}
