// The sprites that `diorama bench --sprites` draws: tinted discs that turn and circle.
#pragma once

#include "diorama/diorama.h"

typedef struct swarm swarm;

// Gives the target their atlas. NULL on failure.
swarm *swarm_new(dio_target *target, uint32_t count, bool on_black, dio_error *error);
void swarm_free(swarm *sprites);

// Works out every sprite for that time, and submits them all.
bool swarm_move(swarm *sprites, dio_target *target, double seconds, dio_error *error);
