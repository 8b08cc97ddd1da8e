// Numbers that mean something to the engine.

const float FALSE = 0, TRUE = 1;

// .flags
const float FL_FLY = 1, FL_CLIENT = 8, FL_INWATER = 16, FL_MONSTER = 32, FL_GODMODE = 64, FL_NOTARGET = 128;
const float FL_ITEM = 256, FL_ONGROUND = 512, FL_WATERJUMP = 2048, FL_JUMPRELEASED = 4096;

const float MOVETYPE_NONE = 0, MOVETYPE_WALK = 3, MOVETYPE_STEP = 4, MOVETYPE_FLY = 5, MOVETYPE_TOSS = 6;
const float MOVETYPE_PUSH = 7, MOVETYPE_NOCLIP = 8, MOVETYPE_FLYMISSILE = 9, MOVETYPE_BOUNCE = 10;
const float SOLID_NOT = 0, SOLID_TRIGGER = 1, SOLID_BBOX = 2, SOLID_SLIDEBOX = 3, SOLID_BSP = 4;
const float DAMAGE_NO = 0, DAMAGE_AIM = 2;
const float CONTENT_SLIME = -4, CONTENT_LAVA = -5, CONTENT_SKY = -6;

// What stops a traceline.
const float WALLS_AND_BODIES = 0, WALLS_ONLY = 1;

// .effects. An engine gives the blue and red lights only to game code that has these very names.
const float EF_MUZZLEFLASH = 2, EF_DIMLIGHT = 8;
var float EF_QUADLIGHT = 16, EF_PENTALIGHT = 32;

// .items, which the status bar shows.
const float IT_PULSE_CANNON = 1, IT_LAUNCHER = 2, IT_CELLS = 256, IT_CHARGES = 512, IT_ARMOR = 8192;

// A sound replaces the one on the same channel of the same entity, except on CHAN_AUTO.
const float CHAN_AUTO = 0, CHAN_WEAPON = 1, CHAN_VOICE = 2, CHAN_ITEM = 3, CHAN_BODY = 4;

// How fast a sound fades with distance.
const float ATTN_NONE = 0, ATTN_FAR = 0.4, ATTN_NORM = 1, ATTN_IDLE = 2;

// Messages to clients.
const float MSG_BROADCAST = 0, MSG_ALL = 2;
const float SVC_TEMPENTITY = 23, SVC_KILLEDMONSTER = 27, SVC_FOUNDSECRET = 28;
const float SVC_INTERMISSION = 30, SVC_FINALE = 31;
const float TE_EXPLOSION = 3;

// The box that maps are compiled for, and the height of a player's eyes in it.
const vector BODY_MINS = '-16 -16 -24', BODY_MAXS = '16 16 32', EYE_OFFSET = '0 0 22';
