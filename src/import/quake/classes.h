// Which model each class of Quake's entities shows. The game's own code decides this, not its maps.
#pragma once

#include "import/quake/entities.h"

typedef enum footing {
    FOOTING_FIXED,
    FOOTING_WALKS,  // Its origin is 24 units above the floor.
    FOOTING_RESTS,  // Its origin is on the floor, under its middle,
    FOOTING_CORNER, // or under its corner.
} footing;

typedef struct thing_class {
    const char *class_name;
    const char *path;
    footing footing;
    uint8_t flag; // If not zero, it is for those whose spawn flags have this.
    uint8_t skin;
    struct {
        uint8_t first, count;
    } idle;      // The frames that it waits in, whatever their names.
    uint8_t run; // Without those, the run that it plays.
} thing_class;

// NULL for an entity that shows nothing.
const thing_class *thing_class_of(const dio_entity *entity);
