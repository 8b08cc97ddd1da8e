// The fields of `variation.rs`. A pipeline sets those that its program lists, and the rest stay off.

override FOG = false;
override BLEND = false;
override CUTOUT = false;
override GLOW = false;
override CRISP = false;
override WARP = false;
override LIGHTS = 0u;
override STYLES = 0u;
override OUTLINE = 0u;
override SKY = 0u;
override ROUND = false;
override DIM = false;
override MOLTEN = false;
override MULTISAMPLED = false;
override TRUE_COLOR = false;
override SOFT = false;
override LIGHT_ONLY = false;
override SKINNED = false;
override LAMPS = 0u;
override RELIEF = false;
override ROOM_LIT = false;
override FLAT = false;
