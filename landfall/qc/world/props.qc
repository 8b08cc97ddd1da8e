// Furniture: barrels and the drill's core.

const float CORE_DEAD = 1;
const float CORE_BURSTS = 7;

void barrel_explode()
{
    blast(self, self.enemy, BARREL_DAMAGE, BARREL_RADIUS);
    fireball(centre_of(self));
    throw_scrap(centre_of(self), 5, 280);
    fire_targets(self.enemy, self.message);
    remove(self);
}

// The short fuse makes a row of barrels go up one by one.
void barrel_death()
{
    // The player who set it off gets the credit, and their share of the harm; a machine does not.
    self.enemy = self;
    if (other.flags & FL_CLIENT)
        self.enemy = other;
    think_in(self, random_between(0.08, 0.2), barrel_explode);
}

void misc_barrel()
{
    take_shape("progs/barrel.mdl", '-16 -16 0', '16 16 48');
    self.solid = SOLID_BBOX;
    self.takedamage = DAMAGE_AIM;
    self.health = BARREL_HEALTH;
    self.on_death = barrel_death;
    // A model is lit by the floor below its origin, which must not be in that floor.
    setorigin(self, self.origin + '0 0 0.5');
}

vector somewhere_on_core() { return self.origin + heading(random() * 360) * 40 + vec(0, 0, random_between(-40, 40)); }

// It sheds more as it weakens, which shows that shooting it is the right idea.
void core_pain()
{
    core_share = self.health / CORE_HEALTH;
    particle(somewhere_on_core(), '0 0 5', COLOUR_FIRE, 20);
    if (time < self.next_flinch)
        return;
    self.next_flinch = time + 0.2 + self.health / CORE_HEALTH;
    vector place = somewhere_on_core();
    play_sprite("progs/s_explod.spr", place, 6, 0.3, EF_DIMLIGHT);
    throw_scrap(place, 1, 200);
}

void core_burst()
{
    vector place = somewhere_on_core();
    fireball(place);
    throw_scrap(place, 2, 300);
    self.count -= 1;
    if (self.count > 0)
        think_in(self, random_between(0.15, 0.35), core_burst);
}

void core_death()
{
    sound(self, CHAN_VOICE, "world/core_death.wav", 1, ATTN_NONE);
    core_share = 0;
    self.frame = CORE_DEAD;
    self.effects = 0;
    self.count = CORE_BURSTS;
    start_tremor(2.5);
    fire_targets(other, self.message);
    core_burst();
}

void drill_core()
{
    precache_sound("world/core_death.wav");
    self.solid = SOLID_BBOX;
    take_shape("progs/core.mdl", '-32 -32 -48', '32 32 48');
    self.takedamage = DAMAGE_AIM;
    self.health = CORE_HEALTH;
    self.effects = EF_PENTALIGHT;
    self.on_pain = core_pain;
    self.on_death = core_death;
}
