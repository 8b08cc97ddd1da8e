// Calls any builtin with any arguments. The variables `server_calls` and `client_calls` list the calls, in ten
// words each: the number that `choose` knows it by, the number of arguments, and eight of those.

float(string text, string separator) split = #479;
string(float number) word = #442;
string(string text, float start, float length) part_of = #116;
vector(string text) to_vector = #117;
float(string text) to_number = #81;
float(float number) ftoi = #0;
// The least of one value is that value, whatever its type.
float(string text) bits_of = #94;

// The first letter says what the rest is: a vector, one that is not a number, an integer or a text.
vector(string text) argument = {
    local vector value;
    local string kind;
    kind = part_of(text, 0, 1);
    value = to_vector(part_of(text, 1, -1));
    if (kind == "n")
        value = value + (to_vector("1e99 1e99 1e99") - to_vector("1e99 1e99 1e99"));
    else if (kind == "i")
        value_x = ftoi(value_x);
    else if (kind == "t")
        value_x = bits_of(strzone(part_of(text, 1, -1)));
    return value;
};

void(string list) make_calls = {
    local float at, count;
    local vector a, b, c, d, e, f, g, h;
    // The list is split again each time, as a call may have split something else.
    for (at = 0; at + 10 <= split(cvar_string(list), "|"); at = at + 10) {
        choose(to_number(word(at)));
        count = to_number(word(at + 1));
        a = argument(word(at + 2));
        b = argument(word(at + 3));
        c = argument(word(at + 4));
        d = argument(word(at + 5));
        e = argument(word(at + 6));
        f = argument(word(at + 7));
        g = argument(word(at + 8));
        h = argument(word(at + 9));
        if (count == 0)
            chosen();
        else if (count == 1)
            chosen(a);
        else if (count == 2)
            chosen(a, b);
        else if (count == 3)
            chosen(a, b, c);
        else if (count == 4)
            chosen(a, b, c, d);
        else
            chosen(a, b, c, d, e, f, g, h);
    }
};

void() StartFrame = {
    self = find(world, classname, "walker");
    if (nextent(world).classname == "player")
        make_calls("server_calls");
};

void(vector extent, float scores) CSQC_DrawHud = {
    make_calls("client_calls");
};
