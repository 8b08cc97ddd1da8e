// What the server tells the HUD beyond Quake's own figures: statistics for what lasts, events for what happens.

const float STAT_IS_WATCHING = 32, STAT_GUN_READY = 33, STAT_CORE = 34, STAT_OBJECTIVE = 35;

// An event is one of these. EVENT_HURT has a second byte: the hit's bearing, in 256ths of a turn to the left.
enum { EVENT_HIT, EVENT_KILL, EVENT_HURT };

// A statistic cannot hold a line break.
const float LINE_MARK = '|';

// What is left of the drill's core, from 1 to 0, once it has been hit.
float core_share;
.float reported_core;
.string reported_objective;

nosave float can_send_events;
// A bit for each player whose HUD has asked for events. Any other client would choke on one.
nosave float listeners;
// The objective that was last marked, and the result.
nosave string plain_objective, marked_objective;

void declare_stats()
{
    if (!cvar("pr_checkextension"))
        return;
    clientstat(STAT_IS_WATCHING, EV_FLOAT, is_watching);
    clientstat(STAT_GUN_READY, EV_FLOAT, gun_ready);
    clientstat(STAT_CORE, EV_FLOAT, reported_core);
    can_send_events = checkextension("FTE_QC_MULTICAST");
    // Ironwail has neither events nor statistics of text.
    if (can_send_events)
        clientstat_text(STAT_OBJECTIVE, EV_STRING, reported_objective);
}

// Runs for each player in each frame.
void update_stats()
{
    self.reported_core = core_share;
    if (can_send_events && objective != plain_objective) {
        plain_objective = objective;
        if (marked_objective)
            strunzone(marked_objective);
        marked_objective = strzone(strreplace("\n", "|", objective));
    }
    self.reported_objective = marked_objective;
}

// An engine gives each player a .colormap, from 1 up.
float bit_of(entity player)
{
    float bit, number;
    bit = 1;
    for (number = 1; number < player.colormap; number += 1)
        bit *= 2;
    return bit;
}

void SV_ParseClientCommand(string line)
{
    if (line != "hud_listens")
        clientcommand(self, line);
    else if (can_send_events)
        listeners |= bit_of(self);
}

void stop_listening() { listeners = without(listeners, bit_of(self)); }

void send_event(entity player, float event, float detail)
{
    if (!(player.flags & FL_CLIENT))
        return;
    if (!(listeners & bit_of(player)))
        return;
    WriteByte(MSG_MULTICAST, SVC_GAME_EVENT);
    WriteByte(MSG_MULTICAST, event);
    if (event == EVENT_HURT)
        WriteByte(MSG_MULTICAST, detail);
    msg_entity = player;
    multicast('0 0 0', MULTICAST_ONE_RELIABLE);
}

void report_hit(entity victim, entity attacker)
{
    if (!listeners || attacker == victim || !attacker)
        return;
    if (!(victim.flags & FL_CLIENT)) {
        send_event(attacker, pick(victim.health > 0, EVENT_HIT, EVENT_KILL), 0);
    } else if (attacker.flags & FL_MONSTER) {
        float bearing = vectoyaw(attacker.origin - victim.origin) - victim.v_angle_y;
        send_event(victim, EVENT_HURT, modulo(bearing, 360) * 256 / 360);
    }
}
