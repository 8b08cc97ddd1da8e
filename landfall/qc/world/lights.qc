// Lights. The map compiler bakes them; the game only animates, switches and decorates them.

const float LIGHT_STARTS_OFF = 1;
// The compiler gives each targetname a style of its own, from this one up.
const float FIRST_SWITCHED_STYLE = 32;

.float is_off;

// A letter lasts a tenth of a second: "a" is dark, "m" is as baked, and "z" is twice that.
void set_light_styles()
{
    lightstyle(0, "m");
    lightstyle(1, "mlnmkmonmlmpnmjmnlmomkn");                       // flicker
    lightstyle(2, "ccdefhjlnprtuvwwvutrpnljhfed");                  // slow pulse
    lightstyle(3, "mnmkhjmnmlmgimnomkm");                           // candle
    lightstyle(4, "qqaa");                                          // strobe
    lightstyle(5, "jjkklmnoppqqpponmlkk");                          // gentle pulse
    lightstyle(6, "nlmpmkomnqmlmkpn");                              // another flicker
    lightstyle(7, "mmlkgdfkmnmmlhjmmnkemm");                        // guttering
    lightstyle(8, "mnmmdcmmnlbbgmmnmmfm");                          // failing
    lightstyle(9, "aaaaaaatttttttt");                               // slow strobe
    lightstyle(10, "mmmmmmbmbmmmmmmmmmmmcbbmmmmmbmmmmmm");          // fluorescent
    lightstyle(11, "gghijklmnopqqponmlkjih");                       // slow pulse that never goes dark
}

void light_switch()
{
    self.is_off = !self.is_off;
    lightstyle(self.style, pick_text(self.is_off, "a", "m"));
    self.model = pick_text(self.is_off, "", self.hidden_model);
}

// Gives FALSE for a light that nothing can switch.
float wire_light()
{
    if (self.style < FIRST_SWITCHED_STYLE)
        return FALSE;
    self.use = light_switch;
    self.hidden_model = self.model;
    self.is_off = !(self.spawnflags & LIGHT_STARTS_OFF);
    light_switch();
    return TRUE;
}

void light()
{
    if (!wire_light())
        remove(self);
}

// Its `frame` is the colour of the glow.
void light_glow()
{
    take_shape("progs/s_glow.spr", '-16 -16 -16', '16 16 16');
    if (!wire_light())
        makestatic(self);
}

// Something for a spotlight to aim at.
void info_null() { remove(self); }
