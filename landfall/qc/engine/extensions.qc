// Builtins that not every engine has. The server calls them only once it has asked; an engine that runs the
// HUD has all of the HUD's.

// The server's.
void multicast(vector place, float audience) = #82;
float checkextension(string name) = #99;
string strzone(string text) = #118;
void strunzone(string text) = #119;
void clientstat(float stat, float kind, .float source) = #232;
void clientstat_text(float stat, float kind, .string source) = #232;
void clientcommand(entity client, string line) = #440;
string strreplace(string old, string fresh, string text) = #484;

const float EV_STRING = 1, EV_FLOAT = 2;
const float MSG_MULTICAST = 4, MULTICAST_ONE_RELIABLE = 7, SVC_GAME_EVENT = 83;

// The HUD's.
string ftos(float f) = #26;
float sin(float radians) = #60;
float cos(float radians) = #61;
float stof(string text) = #81;
float strlen(string text) = #114;
string strcat(...) = #115;
string substring(string text, float first, float length) = #116;
vector stov(string text) = #117;
float str2chr(string text, float at) = #222;
vector drawgetimagesize(string picture) = #318;
void drawrawstring(vector at, string text, vector letter, vector colour, float opacity, float style) = #321;
void drawpic(vector at, string picture, vector extent, vector colour, float opacity, float style) = #322;
void drawfill(vector at, vector extent, vector colour, float opacity, float style) = #323;
float getstatf(float stat) = #331;
float getstatbits(float stat, float first, float bits) = #331;
string getstats(float stat) = #332;
string getplayerkeyvalue(float player, string key) = #348;
void registercommand(string name) = #352;
float readbyte() = #360;

const float STAT_HEALTH = 0, STAT_AMMO = 3, STAT_ARMOR = 4, STAT_CELLS = 6, STAT_CHARGES = 7, STAT_WEAPON = 10;
const float STAT_ALL_SECRETS = 11, STAT_ALL_MACHINES = 12, STAT_SECRETS = 13, STAT_KILLS = 14, STAT_ITEMS = 15;

// The engine sets these for the HUD.
nosave float cltime, clframetime, maxclients, player_localnum, intermission, intermission_time;
