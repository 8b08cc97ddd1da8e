// The opening scene. Three cameras watch the ship come down, and the last glides into the player's eyes.

const float TOUCHDOWN = 8.4, RAMP_OPENS = 9.2, RAMP_IS_OPEN = 9.7, GLIDE_BEGINS = 9.9, LANDING_ENDS = 11.6;

float has_landed;
// The camera, from 1 to 3, that the engine's loudness is set for.
float landing_shot;

void brief_crew()
{
    fire_targets(other, pick_text(self.message != "", self.message, "Get inside the station\nand shut down the drill"));
}

void end_landing()
{
    if (ship.noise != "ship/ramp.wav")
        ship_sound("ship/ramp.wav", 0.6);
    park_ship(1);
    scene = SCENE_NONE;
    has_landed = TRUE;
    call_as(ship, next_player(world), brief_crew);
}

void move_landing_ship(float now)
{
    if (now < TOUCHDOWN) {
        fly_ship(1 - now / TOUCHDOWN);
        return;
    }
    park_ship(progress(now, RAMP_OPENS, RAMP_IS_OPEN));
    if (ship.noise == "ship/engine.wav")
        ship_sound("ship/touchdown.wav", 1);
    else if (now >= RAMP_OPENS && ship.noise != "ship/ramp.wav")
        ship_sound("ship/ramp.wav", 0.6);
}

// Moves the camera `part` of the way to where the player will stand, unless a wall is in between.
void glide_to_start(float part)
{
    entity start = find(world, classname, "info_player_start");
    vector eye = start.origin + EYE_OFFSET;
    if (part == 0 || !is_clear_between(camera_origin, eye))
        return;
    camera_origin += (eye - camera_origin) * part;
    camera_angles_x -= camera_angles_x * part;
    camera_angles_y += turn_between(camera_angles_y, start.angles_y) * part;
}

void landing_frame()
{
    float now = scene_time();
    if (now >= LANDING_ENDS) {
        end_landing();
        return;
    }
    float shot = 1 + lesser(floor(3 * now / TOUCHDOWN), 2);
    if (shot != landing_shot && now > 0.2 && now < TOUCHDOWN) {
        landing_shot = shot;
        ship_sound("ship/engine.wav", 0.4 + 0.2 * shot);
    }
    move_landing_ship(now);
    string name = pick_text(shot == 1, "shot1", pick_text(shot == 2, "shot2", "shot3"));
    aim_camera(camera_place(name), ship.origin + SHIP_MIDDLE);
    if (now > TOUCHDOWN)
        camera_origin += random_vector() * (4 * progress(now, TOUCHDOWN + 0.6, TOUCHDOWN));
    glide_to_start(ease(progress(now, GLIDE_BEGINS, LANDING_ENDS)));
}

// The first player to arrive starts it, in a map that has a ship.
void begin_landing_if_due()
{
    if (!ship || has_landed || scene || deathmatch)
        return;
    begin_scene(SCENE_LANDING);
}
