// A camera that the user moves. It stays upright, and orbits a pivot that lies ahead of it.
#pragma once

#include "diorama/diorama.h"

typedef struct rig {
    dio_camera camera; // In world space.
    double yaw;        // Counter-clockwise from above; at 0 it looks down -Z.
    double pitch;      // Upward.
    double distance;   // To the pivot.
    double scene_size;
    double speed; // Of flight, in metres a second.
    bool flies;   // It turns about itself, and not about the pivot.
} rig;

// Starts from the target's camera, with the pivot as far ahead as `towards`, or as the middle of
// the scene if that is NULL. It keeps `flies`.
void rig_take(rig *view, dio_target *target, const double towards[3]);

// Turns the line of sight to the right and upward, in radians.
void rig_turn(rig *view, double right, double up);

// Drags what is at the pivot to the right and down, in pixels of a picture of that height.
void rig_pan(rig *view, double right, double down, double height);

// Goes towards the pivot, or flies faster, by notches of a wheel.
void rig_zoom(rig *view, double notches);

// Moves for so many seconds to its right, straight up and forward.
void rig_move(rig *view, double right, double up, double forward);
