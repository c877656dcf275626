// The columns of tube fields. Records never change, so columns are kept beside them, and each
// costs as much as its values.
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
