// How one entity sets off others: `target`, `killtarget`, `message` and `delay`.
// An entity's `use` function gets whoever began the chain as `other`.

void set_off(entity source, entity activator)
{
    entity e;
    if (source.killtarget != "")
        for (e = find(world, targetname, source.killtarget); e; e = find(e, targetname, source.killtarget))
            remove(e);
    if (source.target != "")
        for (e = find(world, targetname, source.target); e; e = find(e, targetname, source.target))
            if (e.use)
                call_as(e, activator, e.use);
    if (source.message != "")
        announce(source.message);
}

void deliver_delayed()
{
    set_off(self, self.owner);
    remove(self);
}

// Sets off self's targets after its `delay`, and announces `text` with them. A messenger carries them, as
// self may be gone by then.
void fire_targets(entity activator, string text)
{
    if (self.target == "" && self.killtarget == "" && text == "")
        return;
    entity messenger = spawn();
    messenger.classname = "messenger";
    messenger.target = self.target;
    messenger.killtarget = self.killtarget;
    messenger.message = text;
    messenger.owner = activator;
    think_in(messenger, self.delay, deliver_delayed);
}
