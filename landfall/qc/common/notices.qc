// Text in the middle of the screen, and the objective that a player can ask to see again.

const float NOTICE_SECONDS = 4;
// Engines drop a centre print after two seconds, so a notice is sent more than once.
const float NOTICE_REPEAT = 1;

string objective;

.string notice;
.float notice_end, notice_due;

void show_notice(entity player, string text)
{
    if (text != player.notice || time > player.notice_end) {
        sound(player, CHAN_AUTO, "misc/talk.wav", 0.7, ATTN_IDLE);
        player.notice_due = time;
    }
    player.notice = text;
    player.notice_end = time + NOTICE_SECONDS - NOTICE_REPEAT;
}

// Runs for each player in each frame.
void repeat_notice()
{
    if (time >= self.notice_due && self.notice_due < self.notice_end) {
        centerprint(self, self.notice);
        self.notice_due = time + NOTICE_REPEAT;
    }
}

void clear_notice(entity player)
{
    player.notice_end = 0;
    centerprint(player, "");
}

void announce(string text)
{
    objective = text;
    entity player;
    for (player = next_player(world); player; player = next_player(player))
        show_notice(player, text);
}
