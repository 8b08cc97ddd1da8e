// Things to pick up.

// Gives the item to `other`, or gives FALSE if they have no room for it.
.float() give;

// Adds to one of other's counts, up to `most`. Gives whether there was any room.
float top_up(.float field, float amount, float most)
{
    if (other.field >= most)
        return FALSE;
    other.field = lesser(other.field + amount, most);
    return TRUE;
}

// In a deathmatch an item comes back after this many seconds.
const float ITEM_RETURN = 20;

.string shape;

void item_return()
{
    self.model = self.shape;
    self.solid = SOLID_TRIGGER;
    setorigin(self, self.origin);
}

void item_touch()
{
    if (!is_live_player(other))
        return;
    if (!self.give())
        return;
    sprint(other, self.netname, "\n");
    sound(other, CHAN_ITEM, self.noise, 1, ATTN_NORM);
    stuffcmd(other, "bf\n");
    fire_targets(other, self.message);
    self.target = self.killtarget = self.message = "";
    // In co-op a weapon stays for the others.
    if (coop && self.classname == "weapon_launcher")
        return;
    self.shape = self.model;
    self.model = "";
    if (deathmatch) {
        self.solid = SOLID_NOT;
        think_in(self, ITEM_RETURN, item_return);
    } else {
        retire_trigger();
    }
}

// Runs once the lift that it might stand on is in place.
void item_settle()
{
    self.solid = SOLID_TRIGGER;
    setorigin(self, self.origin + '0 0 2');
    if (drop_to_floor())
        self.movetype = MOVETYPE_TOSS;
}

void become_item(string name, string path, string pickup_sound, float() on_taking)
{
    take_shape(path, '-16 -16 0', '16 16 56');
    self.netname = name;
    self.noise = precache_sound(pickup_sound);
    self.flags = FL_ITEM;
    self.give = on_taking;
    self.touch = item_touch;
    think_in(self, 0.05, item_settle);
}

float give_health() { return top_up(health, HEALTH_PICKUP, MOST_HEALTH); }
float give_cells() { return top_up(ammo_shells, CELLS_PICKUP, MOST_CELLS); }
float give_charges() { return top_up(ammo_nails, CHARGES_PICKUP, MOST_CHARGES); }

float give_armor()
{
    other.armortype = ARMOR_SHARE;
    other.items |= IT_ARMOR;
    return top_up(armorvalue, MOST_ARMOR, MOST_ARMOR);
}

float give_launcher()
{
    if (coop && (other.items & IT_LAUNCHER))
        return FALSE;
    give_charges();
    other.items |= IT_LAUNCHER;
    select_weapon(other, IT_LAUNCHER);
    return TRUE;
}

void item_health() { become_item("Repair kit", "progs/health.mdl", "items/health.wav", give_health); }
void item_armor() { become_item("Armour", "progs/armor.mdl", "items/armor.wav", give_armor); }
void item_cells() { become_item("Pulse cells", "progs/cells.mdl", "items/ammo.wav", give_cells); }
void item_charges() { become_item("Seismic charges", "progs/charges.mdl", "items/ammo.wav", give_charges); }

void weapon_launcher()
{
    become_item("The charge launcher", "progs/g_launch.mdl", "items/weapon.wav", give_launcher);
}
