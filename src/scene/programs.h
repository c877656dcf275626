// Checks shaders, buffers and plans, and keeps what is made from them: programs, and the bytes that
// updates change. Everything that can fail is done before anything is replaced.
#pragma once

#include "scene/state.h"

typedef ARRAY(struct made_note) program_journal;

bool programs_check_shader(const scene *state, const operation *change, dio_error *error);
bool programs_check_sdf(const scene *state, dio_shader shader, dio_error *error);
bool programs_check_update(scene *state, const operation *change, dio_error *error);
bool programs_check_plan(const scene *state, const dio_render_plan *plan, dio_error *error);

// Once the batch's operations are applied: compiles its shaders, and makes room for its buffers.
bool programs_prepare(scene *state, program_journal *journal, dio_error *error);

// Each of these ends the journal. Committing comes just before the tables do it.
void programs_commit(scene *state, program_journal *journal, const dio_batch *batch);
void programs_abandon(program_journal *journal);

void programs_forget_changes(scene *state);
void programs_free_all(scene *state);
