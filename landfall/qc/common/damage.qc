// Harm: direct hits, armour and blasts.

// The speed that a player or a flier gains for each point of a blast's damage.
const float BLAST_PUSH = 6;

// Gives what is left of `amount` when the victim's armour has taken its share.
float wear_armor(entity victim, float amount)
{
    float stopped = lesser(floor(amount * victim.armortype + 0.5), victim.armorvalue);
    victim.armorvalue -= stopped;
    if (victim.armorvalue <= 0)
        victim.items = without(victim.items, IT_ARMOR);
    victim.dmg_save += stopped;
    return amount - stopped;
}

// `source` is the thing that hit, which a player's view is knocked away from.
void hurt(entity victim, entity source, entity attacker, float amount)
{
    // Machines spare each other, and so do players unless it is a deathmatch.
    float spared = FL_MONSTER | pick(deathmatch, 0, FL_CLIENT);
    float is_ally = (victim != attacker && (victim.flags & attacker.flags & spared));
    amount = floor(amount);
    if (!victim.takedamage || is_ally || amount < 1 || (victim.flags & FL_GODMODE))
        return;
    if (victim.flags & FL_CLIENT) {
        amount = wear_armor(victim, amount);
        victim.dmg_take += amount;
        victim.dmg_inflictor = source;
    }
    victim.health -= amount;
    report_hit(victim, attacker);
    if (victim.health <= 0) {
        victim.takedamage = DAMAGE_NO;
        call_as(victim, attacker, victim.on_death);
    } else if (victim.on_pain) {
        call_as(victim, attacker, victim.on_pain);
    }
}

.entity next_victim;

// Hurts everything that can be seen from the middle of `source`, less with distance.
void blast(entity source, entity attacker, float amount, float radius)
{
    vector middle = centre_of(source);
    // A death may search for something itself, which would overwrite .chain.
    entity victims, e;
    victims = world;
    for (e = findradius(middle, radius); e; e = e.chain) {
        if (!e.takedamage)
            continue;
        if (is_clear_between(middle, centre_of(e))) {
            e.next_victim = victims;
            victims = e;
        }
    }
    for (e = victims; e; e = e.next_victim) {
        vector away = centre_of(e) - middle;
        float share = amount * (1 - progress(vlen(away), radius * 0.2, radius * 1.1));
        if (e.movetype == MOVETYPE_WALK || e.movetype == MOVETYPE_FLY)
            e.velocity += normalize(away) * (share * BLAST_PUSH);
        hurt(e, source, attacker, share * pick(e == attacker, OWN_BLAST_SHARE, 1));
    }
}
