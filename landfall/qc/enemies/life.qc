// The life of any enemy: waiting, hunting, flinching and dying. Each kind fills in the fields below.

const float ENEMY_WARPS_IN = 2;
// Seconds between an enemy's thoughts, and so between its frames and steps.
const float STRIDE = 0.1;

.vector idle_frames, pain_frames;
.string sight_sound, pain_sound;
// Takes one STRIDE toward `goal`.
.void() advance;
// Comes to rest.
.void() settle;
// Leaves a wreck, or nothing.
.void() break_up;

.float is_asleep;
.float next_flinch;
.string hidden_model;

// A crowd that wakes together makes one cry and not four hundred.
float next_cry;

void start_hunting(entity player)
{
    if (player != self.enemy)
        release_slot();
    if (!self.enemy) {
        if (time >= next_cry) {
            sound(self, CHAN_VOICE, self.sight_sound, 1, ATTN_NORM * 0.7);
            next_cry = time + 0.4;
        }
        self.gun_ready = greater(self.gun_ready, time + cool_down_extra * random());
        think_in(self, STRIDE * random(), enemy_hunt);
    }
    self.is_asleep = FALSE;
    self.enemy = player;
    self.next_plan = 0;
    remember_enemy();
}

void enemy_idle()
{
    think_in(self, STRIDE * 2, enemy_idle);
    loop_frames(self.idle_frames);
    if (self.is_asleep)
        return;
    entity player = spot_player();
    if (player)
        start_hunting(player);
}

void stand_down()
{
    release_slot();
    self.enemy = world;
    self.settle();
    think_in(self, STRIDE, enemy_idle);
}

void enemy_hunt()
{
    if (has_lost_interest()) {
        stand_down();
        return;
    }
    think_in(self, STRIDE, enemy_hunt);
    if (time >= self.next_plan)
        make_plan();
    face_business();
    if (may_fire())
        begin_burst();
    else
        self.advance();
}

void enemy_flinch()
{
    self.frame += 1;
    if (self.frame < last_frame(self.pain_frames))
        think_in(self, STRIDE, enemy_flinch);
    else
        think_in(self, STRIDE, enemy_hunt);
}

void enemy_pain()
{
    if (is_prey(other))
        start_hunting(other);
    if (time < self.next_flinch || !self.enemy || self.shots_left > 0)
        return;
    self.next_flinch = time + FLINCH_SPACING;
    sound(self, CHAN_VOICE, self.pain_sound, 1, ATTN_NORM);
    self.frame = self.pain_frames_x;
    think_in(self, STRIDE, enemy_flinch);
}

void enemy_death()
{
    release_slot();
    end_burst();
    self.solid = SOLID_NOT;
    self.use = do_nothing;
    setorigin(self, self.origin);
    killed_monsters++;
    if (coop && (other.flags & FL_CLIENT))
        other.frags += 1;
    WriteByte(MSG_ALL, SVC_KILLEDMONSTER);
    fire_targets(other, self.message);
    check_victory();
    self.break_up();
}

// Whoever set off the chain may be a barrel or a machine, and then any player will do.
void enemy_wake()
{
    entity player = other;
    if (!is_prey(player))
        player = next_player(world);
    self.is_asleep = FALSE;
    if (!self.enemy && is_prey(player))
        start_hunting(player);
}

void take_the_field()
{
    self.solid = SOLID_SLIDEBOX;
    self.takedamage = DAMAGE_AIM;
    self.use = enemy_wake;
    setorigin(self, self.origin);
    think_in(self, STRIDE * 2 * random(), enemy_idle);
}

float is_own_place_taken()
{
    entity e;
    for (e = findradius(centre_of(self), 80); e; e = e.chain) {
        vector gap = e.origin - self.origin;
        if (e.solid == SOLID_SLIDEBOX && fabs(gap_x) <= 33 && fabs(gap_y) <= 33 && fabs(gap_z) <= 57)
            return TRUE;
    }
    return FALSE;
}

void warp_in()
{
    if (is_own_place_taken()) {
        think_in(self, 0.3, warp_in);
        return;
    }
    play_sprite("progs/s_warp.spr", centre_of(self), 6, 0.55, EF_PENTALIGHT);
    particle(centre_of(self), '0 0 4', COLOUR_MAGENTA, 40);
    sound(self, CHAN_BODY, "world/warp.wav", 1, ATTN_NORM * 0.7);
    self.model = self.hidden_model;
    take_the_field();
    call_as(self, self.goalentity, enemy_wake);
}

// A group arrives one by one.
void summon()
{
    self.use = do_nothing;
    self.goalentity = other;
    think_in(self, random_between(0.1, 0.9), warp_in);
}

// Runs once the doors and lifts that it might stand on are in place.
void enemy_deploy()
{
    if (!(self.flags & FL_FLY))
        drop_to_floor();
    self.settle();
    if (self.model != "")
        take_the_field();
}

// Every kind's spawn function ends with this.
void enlist(string path)
{
    precache_sound(self.sight_sound);
    precache_sound(self.pain_sound);
    precache_sound(self.fire_sound);
    precache_sound("world/warp.wav");
    take_shape(path, BODY_MINS, BODY_MAXS);
    self.flags |= FL_MONSTER;
    self.view_ofs = '0 0 16';
    self.ideal_yaw = self.angles_y;
    self.handedness = random_sign();
    self.shyness = random();
    self.on_pain = enemy_pain;
    self.on_death = enemy_death;
    self.is_asleep = (self.targetname != "");
    if (self.is_asleep && (self.spawnflags & ENEMY_WARPS_IN)) {
        self.hidden_model = path;
        self.model = "";
        self.use = summon;
    }
    total_monsters++;
    think_in(self, 0.05, enemy_deploy);
}
