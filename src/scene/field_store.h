// The scene's own part in height fields and tube fields. Records never change, so a tube
// field's columns are kept beside its record, and each costs as much as its values.
#pragma once

#include "scene/state.h"

// Makes room for the columns of a tube field that was just set.
bool columns_reserve(scene *state, uint64_t id, dio_error *error);

bool columns_check(scene *state, const operation *change, dio_error *error);

// Stores the columns of a batch that has applied, just before the tables commit it.
void columns_commit(scene *state, const dio_batch *batch);

// Frees the room in the new slots of a batch that failed, just before the tables forget them.
void columns_abandon(scene *state);

void columns_snapshot(const scene *state, uint64_t id, dio_batch *batch);
void columns_free_all(scene *state);

bool fields_follow_time(const scene *state);

// Visits boxes that hold the fields of an instance, in its space.
void fields_visit_boxes(const scene *state, const dio_instance *record,
                        void (*visit)(void *context, box bounds, const affine *transform),
                        void *context);
