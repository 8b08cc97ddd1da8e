// Attack slots keep enemies from bunching up, and limit how many can shoot at once.
//
// A target has a ring of slots, each a direction from it. An enemy asks its target for one and gets the free
// slot nearest the side that it comes from. The slot is leased: it is lost unless it is refreshed, so an enemy
// that stops attacking for any reason makes room for another.

const float SLOT_COUNT = 8;
const float SLOT_LEASE = 1.5;

// Of a target
.entity first_slot;
// Of a slot
.entity next_slot, holder;
.float bearing, lease_end;
// Of an enemy
.entity slot;

// Makes the ring when it is first needed. A player who rejoins has blank fields, and gets a new one.
void make_slots(entity prey)
{
    float i;
    for (i = 0; i < SLOT_COUNT; i++) {
        entity made = spawn();
        made.classname = "attack_slot";
        made.bearing = i * 360 / SLOT_COUNT;
        made.next_slot = prey.first_slot;
        prey.first_slot = made;
    }
}

void remove_slots(entity prey)
{
    entity each;
    for (each = prey.first_slot; each; each = each.next_slot)
        think_in(each, 0, remove_self);
    prey.first_slot = world;
}

void release_slot()
{
    if (self.slot && self.slot.holder == self)
        self.slot.holder = world;
    self.slot = world;
}

// Whether self has a slot still. One that has lapsed is let go.
float holds_slot()
{
    if (self.slot && (self.slot.holder != self || time >= self.slot.lease_end))
        release_slot();
    return self.slot != world;
}

void refresh_slot()
{
    if (holds_slot())
        self.slot.lease_end = time + SLOT_LEASE;
}

// Trades whatever slot self has for the free one of `prey` that is nearest its side, if any is free.
void request_slot(entity prey)
{
    release_slot();
    if (!prey.first_slot)
        make_slots(prey);
    float side = vectoyaw(self.origin - prey.origin), nearest;
    nearest = 360;
    entity each;
    for (each = prey.first_slot; each; each = each.next_slot) {
        if (each.holder && time < each.lease_end)
            continue;
        float turn = fabs(turn_between(side, each.bearing));
        if (turn < nearest) {
            nearest = turn;
            self.slot = each;
        }
    }
    if (self.slot) {
        self.slot.holder = self;
        self.slot.lease_end = time + SLOT_LEASE;
    }
}
