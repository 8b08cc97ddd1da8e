// The arena's own HUD.

string(string format, ...) sprintf = #627;
void(vector at, vector extent, vector rgb, float opacity) drawfill = #323;
void(vector at, string name, vector extent, vector rgb, float opacity) drawpic = #322;
void(vector at, string text, vector letter, vector rgb, float opacity) drawstring = #326;
float(float stat) getstatf = #331;

void(vector extent, float scores) CSQC_DrawHud = {
    drawfill('0 0 0', extent * 0.25, '1 0 0', 0.5);
    drawpic('8 8 0', "gfx/pause.lmp", '32 8 0', '1 1 1', 1);
    drawstring('0 32 0', sprintf("^1%d ^xf80%.2f", getstatf(0), getstatf(40)), '8 8 0', '1 1 1', 1);
};
