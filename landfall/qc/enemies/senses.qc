// What an enemy knows of the players. `.enemy` is the one that it is after.

// A player who fired within this time is heard.
const float ECHO = 1;

.vector last_seen_at;
.float last_seen;
.float sees_enemy, has_clear_shot;

float is_prey(entity e) { return is_live_player(e) && !e.is_watching && !(e.flags & FL_NOTARGET); }

vector own_eye() { return self.origin + self.view_ofs; }

// A player in plain sight, or `world`. The engine offers one player at a time, and only one who may be in view.
entity spot_player()
{
    entity player = checkclient();
    if (!is_prey(player))
        return world;
    float range = pick(time < player.last_shot + ECHO, HEARING_RANGE, SIGHT_RANGE);
    if (vlen(player.origin - self.origin) > range)
        return world;
    if (!is_clear_between(own_eye(), player.origin + player.view_ofs))
        return world;
    return player;
}

void remember_enemy()
{
    self.last_seen = time;
    self.last_seen_at = self.enemy.origin;
}

// Looks for self's enemy, and for a line of fire that no comrade is in.
void look_at_enemy()
{
    vector eye = self.enemy.origin + self.enemy.view_ofs;
    self.sees_enemy = is_clear_between(own_eye(), eye);
    self.has_clear_shot = FALSE;
    if (!self.sees_enemy)
        return;
    remember_enemy();
    if (vlen(eye - self.origin) < ENGAGE_RANGE) {
        traceline(own_eye(), eye, WALLS_AND_BODIES, self);
        self.has_clear_shot = (trace_ent == self.enemy);
    }
}

float has_lost_interest() { return !is_prey(self.enemy) || time > self.last_seen + MEMORY; }
