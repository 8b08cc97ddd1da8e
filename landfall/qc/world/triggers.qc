// Unseen volumes that notice players, and the logic that joins them to other things.

.float next_trigger;

void become_volume(void() on_touch)
{
    self.solid = SOLID_TRIGGER;
    self.touch = on_touch;
    self.angles = '0 0 0';
    setmodel(self, self.model);
    self.model = "";
    self.modelindex = 0;
}

// An engine may be walking its list of triggers just now, so this one goes a moment later.
void retire_trigger()
{
    self.touch = self.use = do_nothing;
    think_in(self, 0.1, remove_self);
}

void trigger_fire()
{
    if (time < self.next_trigger)
        return;
    self.next_trigger = time + self.wait;
    // What is said again and again is a hint for one player, and not the objective.
    if (self.wait >= 0 && self.message != "" && is_live_player(other))
        show_notice(other, self.message);
    fire_targets(other, pick_text(self.wait < 0, self.message, ""));
    if (self.wait < 0)
        retire_trigger();
}

void trigger_touch()
{
    if (is_live_player(other))
        trigger_fire();
}

void trigger_multiple()
{
    if (!self.wait)
        self.wait = 0.5;
    self.use = trigger_fire;
    become_volume(trigger_touch);
}

void trigger_once()
{
    self.wait = -1;
    trigger_multiple();
}

void relay_use() { fire_targets(other, self.message); }

void trigger_relay() { self.use = relay_use; }

void counter_use()
{
    self.count -= 1;
    if (self.count > 0)
        return;
    fire_targets(other, self.message);
    retire_trigger();
}

void trigger_counter()
{
    if (!self.count)
        self.count = 2;
    self.use = counter_use;
}

void hurt_touch()
{
    if (!other.takedamage || time < other.next_hazard)
        return;
    other.next_hazard = time + 1;
    hurt(other, self, self, self.dmg);
}

void trigger_hurt()
{
    if (!self.dmg)
        self.dmg = 5;
    become_volume(hurt_touch);
}

void secret_touch()
{
    if (!is_live_player(other))
        return;
    found_secrets++;
    WriteByte(MSG_ALL, SVC_FOUNDSECRET);
    sound(other, CHAN_AUTO, "world/secret.wav", 1, ATTN_NORM);
    show_notice(other, pick_text(self.message != "", self.message, "You found a secret"));
    fire_targets(other, "");
    retire_trigger();
}

void trigger_secret()
{
    precache_sound("world/secret.wav");
    total_secrets++;
    become_volume(secret_touch);
}

void quake_use()
{
    start_tremor(pick(self.wait, self.wait, 2));
    fire_targets(other, self.message);
}

void trigger_quake() { self.use = quake_use; }

void trigger_ending()
{
    if (self.map == "" && mapname == "start")
        self.map = "horde";
    self.use = ending_use;
    become_volume(ending_touch);
}
