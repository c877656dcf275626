#include "viewer.h"

#include <math.h>
#include <stdlib.h>

#include "content.h"
#include "panel.h"
#include "paths.h"
#include "pointer.h"
#include "screenshot.h"
#include "steering.h"
#include "switches.h"
#include "text.h"
#include "watch.h"

// In seconds.
static const double TICK = 1.0 / 60;
static const double STEP = 1.0 / 30;
static const double STATS_PERIOD = 0.5;
static const double NOTICE = 3;
static const double TURNTABLE_PERIOD = 12;

// As an event's `viewer`, this tells a changed file from the key that reloads.
static const uint32_t FROM_WATCHER = UINT32_MAX;

struct viewer {
    settings chosen; // A dropped file changes its inputs.
    char dropped[DIO_EVENT_TEXT_BYTES];
    const char *dropped_inputs[1];
    dio_target *target;
    dio_log log;
    content loaded;
    watch *watcher;
    panel words;
    double now;
    double updated_at;
    double stats_due;

    steering camera;
    dio_cursor cursor;

    bool playing;
    double time;
    size_t clip; // From 1; 0 for the ones that the settings chose.
    double clip_start;

    dio_effects effects;
    bool effects_are_users;

    // What the target has yet to be told.
    dio_batch *changes;
    bool time_moved;
    bool words_changed;
};

#define NOTIFY(state, seconds, ...)                                                                \
    (panel_notify(&(state)->words, (state)->now, seconds, __VA_ARGS__),                            \
     (state)->words_changed = true)

static dio_batch *changes(viewer *state) {
    state->changes = state->changes ? state->changes : dio_batch_new(state->target);
    return state->changes;
}

static bool submit_changes(viewer *state, dio_error *error) {
    dio_batch *batch = state->changes;
    state->changes = NULL;
    return !batch || dio_submit(state->target, batch, error);
}

// Puts the inputs in the scene's place. With `keeps`, the user's choices carry over.
static bool load(viewer *state, const settings *chosen, bool keeps, dio_error *error) {
    content loaded;
    module_home home = {state->target, keeps ? state->loaded.program : NULL};
    dio_batch *batch = submit_changes(state, error)
                           ? content_load(&loaded, chosen, home, state->log, error)
                           : NULL;
    if (!batch) {
        return false;
    }
    size_t clip = keeps && state->clip <= loaded.clip_count ? state->clip : 0;
    if (clip) {
        content_play(&loaded, clip - 1, state->clip_start, false, batch);
    }
    dio_effects effects = keeps && state->effects_are_users ? state->effects : loaded.effects;
    dio_set_effects(batch, &effects);
    if (loaded.has_shaders) {
        dio_set_cursor(batch, &state->cursor);
    }
    if (keeps && state->camera.has_chosen) {
        dio_set_camera(batch, &steering_take(&state->camera)->camera);
    }
    dio_tick(batch, keeps ? state->time : loaded.time);
    if (!dio_submit(state->target, batch, error)) {
        content_free(&loaded);
        return false;
    }
    content_free(&state->loaded);
    state->loaded = loaded;
    state->clip = clip;
    state->effects = effects;
    state->words.has_layers = false;
    state->words_changed = true;
    return true;
}

static void watch_files(viewer *state) {
    dio_error error;
    dio_event reload = {DIO_EVENT_KEY, .viewer = FROM_WATCHER, .key = 'r', .down = true};
    size_t count = 0;
    const char **paths = content_files(&state->loaded, &state->chosen, &count);
    describe_failure(&error, "out of memory");
    state->watcher = state->watcher ? state->watcher : watch_start(state->target, &reload, &error);
    if (!state->watcher || !paths || !watch_set_files(state->watcher, paths, count, &error)) {
        NOTIFY(state, NOTICE, "%s", error.message);
    }
    free((void *)paths);
}

static void start_afresh(viewer *state) {
    const settings *chosen = &state->chosen;
    state->camera = steering_start(state->target, chosen, &state->loaded);
    state->effects_are_users = false;
    state->playing = state->loaded.is_animated || chosen->turntable.given || state->loaded.program;
    state->time = state->loaded.time;
    state->updated_at = INFINITY;
    watch_files(state);
}

viewer *viewer_new(const settings *chosen, dio_target *target, bool in_terminal, dio_log log,
                   dio_error *error) {
    viewer *state = calloc(1, sizeof *state);
    if (!state) {
        describe_failure(error, "out of memory");
        return NULL;
    }
    *state = (viewer){*chosen, .target = target, .log = log, .words.in_terminal = in_terminal};
    watch_files(state); // An edit during the first load counts too.
    if (!load(state, chosen, false, error)) {
        viewer_free(state);
        return NULL;
    }
    start_afresh(state);
    return state;
}

void viewer_free(viewer *state) {
    if (state) {
        watch_stop(state->watcher);
        content_free(&state->loaded);
        dio_batch_free(state->changes);
        free(state);
    }
}

static void reload(viewer *state) {
    dio_error error;
    if (load(state, &state->chosen, true, &error)) {
        NOTIFY(state, NOTICE, "reloaded");
        if (state->loaded.has_shaders) {
            watch_files(state); // They may include other files now.
        }
    } else {
        NOTIFY(state, INFINITY, "%s", error.message);
    }
}

// Options that name a part of the old file are left behind with it.
static void open_dropped(viewer *state, const char *path) {
    if (is_module(path)) {
        NOTIFY(state, 3 * NOTICE, "%s is code, which runs only from the command line", path);
        return;
    }
    settings chosen = state->chosen;
    chosen.inputs = &path;
    chosen.input_count = 1;
    chosen.camera = chosen.variant = chosen.map = chosen.flame = (option_value){0};
    chosen.animation = (option_value){.text = "all"};
    dio_error error;
    if (!load(state, &chosen, false, &error)) {
        NOTIFY(state, 3 * NOTICE, "%s", error.message);
        return;
    }
    snprintf(state->dropped, sizeof state->dropped, "%s", path);
    state->dropped_inputs[0] = state->dropped;
    state->chosen = chosen;
    state->chosen.inputs = state->dropped_inputs;
    state->words.notice_end = 0;
    start_afresh(state);
}

static void save_screenshot(viewer *state) {
    char path[SCREENSHOT_PATH_BYTES];
    dio_error error;
    bool updated = viewer_update(state, state->now, false, &error);
    panel_hide(&state->words, changes(state));
    if (updated && submit_changes(state, &error) &&
        screenshot_save(state->target, &state->chosen, path, &error)) {
        NOTIFY(state, NOTICE, "saved %s", path);
    } else {
        NOTIFY(state, 3 * NOTICE, "%s", error.message);
    }
}

static void switch_camera(viewer *state, bool frames) {
    const dio_model_camera *own = steering_switch(&state->camera, &state->loaded, frames);
    if (own) {
        NOTIFY(state, NOTICE, "camera %zu: %s", state->camera.next_camera - 1, own->name);
    } else {
        NOTIFY(state, NOTICE, "camera: auto");
    }
}

static void next_clip(viewer *state) {
    if (state->loaded.clip_count == 0) {
        NOTIFY(state, NOTICE, "there is no other animation");
        return;
    }
    size_t index = state->clip % state->loaded.clip_count;
    const char *name =
        content_play(&state->loaded, index, state->time, state->clip, changes(state));
    state->clip = index + 1;
    state->clip_start = state->time;
    state->playing = true;
    NOTIFY(state, NOTICE, "animation %zu: %s", index, name);
}

static void pause_at(viewer *state, double time) {
    state->playing = false;
    state->time = time;
    state->time_moved = true;
}

static void switch_full_screen(viewer *state) {
    option_value *full = &state->chosen.full_screen;
    full->given = dio_set_full_screen(state->target, !full->given, NULL) != full->given;
}

static void act(viewer *state, action wanted, bool backwards) {
    char notice[SWITCH_NOTICE_BYTES];
    state->words_changed = true;
    dio_capabilities offered;
    dio_get_capabilities(state->target, &offered);
    if (switch_effect(&state->effects, wanted, backwards, offered.rays != DIO_RAYS_NONE, notice)) {
        dio_set_effects(changes(state), &state->effects);
        state->effects_are_users = true;
        NOTIFY(state, NOTICE, "%s", notice);
    }
    // clang-format off
    switch (wanted) {
    case SWITCH_MODE:        state->camera.view.flies = !state->camera.view.flies; break;
    case FRAME_SCENE:        switch_camera(state, true); break;
    case NEXT_CAMERA:        switch_camera(state, false); break;
    case PLAY_OR_PAUSE:      state->playing = !state->playing; break;
    case STEP_BACK:          pause_at(state, state->time - STEP); break;
    case STEP_FORWARD:       pause_at(state, state->time + STEP); break;
    case REWIND:             pause_at(state, state->clip ? state->clip_start : 0); break;
    case NEXT_CLIP:          next_clip(state); break;
    case SWITCH_STATS:       state->words.shows_stats = !state->words.shows_stats; break;
    case SWITCH_HELP:        panel_turn_help(&state->words, state->target); break;
    case SWITCH_FULL_SCREEN: switch_full_screen(state); break;
    case SAVE_SCREENSHOT:    save_screenshot(state); break;
    case RELOAD:             reload(state); break;
    default:                 break;
    }
    // clang-format on
}

// A module at rest stops the clock, unless something else follows it.
static bool time_passes(const viewer *state) {
    const content *loaded = &state->loaded;
    return state->playing && (!loaded->program || module_is_awake(loaded->program) ||
                              loaded->is_animated || state->chosen.turntable.given);
}

// True if it has used the event. It is ticked even in a pause, so that it can show what it did.
static bool offer_to_module(viewer *state, const dio_event *event) {
    if (!state->loaded.program || event->viewer == FROM_WATCHER) {
        return false;
    }
    state->time_moved = state->time_moved || !time_passes(state);
    // The viewer needs these whatever the module makes of them.
    bool is_shared = event->kind == DIO_EVENT_CLOSE || event->kind == DIO_EVENT_RESIZE ||
                     event->kind == DIO_EVENT_FOCUS ||
                     (event->kind == DIO_EVENT_KEY && !event->down);
    return module_handle(state->loaded.program, event) && !is_shared;
}

static bool is_moving(const viewer *state) {
    return time_passes(state) || steering_is_held(&state->camera);
}

bool viewer_handle(viewer *state, const dio_event *event, double now) {
    state->now = now;
    state->updated_at = is_moving(state) ? state->updated_at : now;
    if (offer_to_module(state, event)) {
        return true;
    }
    steering_handle(&state->camera, event);
    if (state->loaded.has_shaders && pointer_follow(&state->cursor, state->target, event)) {
        dio_set_cursor(changes(state), &state->cursor);
    }
    action wanted = event->kind == DIO_EVENT_KEY && event->down ? action_of(event) : ACTION_NONE;
    char path[PATH_MAX];
    bool repeats = wanted == STEP_BACK || wanted == STEP_FORWARD;
    if (wanted > LAST_HELD_ACTION && (repeats || !event->repeat)) {
        act(state, wanted, event->modifiers & DIO_MODIFIER_SHIFT);
    } else if (event->kind == DIO_EVENT_RESIZE) {
        state->words_changed = true;
    } else if (event->kind == DIO_EVENT_FILE_DROP) {
        open_dropped(state, event->text);
    } else if (event->kind == DIO_EVENT_TEXT && path_from_paste(event->text, path)) {
        open_dropped(state, path);
    } else if (event->kind == DIO_EVENT_DEVICE_LOST) {
        NOTIFY(state, 3 * NOTICE, "%s", event->text);
    }
    return event->kind != DIO_EVENT_CLOSE && wanted != QUIT;
}

static void advance(viewer *state, double seconds) {
    steering_advance(&state->camera, seconds);
    if (time_passes(state)) {
        state->time += seconds;
        state->time_moved = true;
    }
    if (state->playing && state->chosen.turntable.given) {
        rig_turn(steering_take(&state->camera), -2 * M_PI * seconds / TURNTABLE_PERIOD, 0);
    }
}

static void show_words(viewer *state) {
    const settings *chosen = &state->chosen;
    panel_facts facts = {
        .name = chosen->input_count ? path_file_name(chosen->inputs[0]) : "showcase",
        .mode = state->camera.view.flies ? "fly" : "orbit",
        .paused = !state->playing && (state->loaded.is_animated || state->loaded.program ||
                                      state->time != state->loaded.time),
        .time = state->time - (state->clip ? state->clip_start : 0),
        .triangle_count = state->loaded.triangle_count,
    };
    bool had_changes = state->changes != NULL;
    if (!panel_show(&state->words, &facts, state->now, state->target, changes(state)) &&
        !had_changes) {
        dio_batch_free(state->changes);
        state->changes = NULL;
    }
}

bool viewer_update(viewer *state, double now, bool redraw, dio_error *error) {
    state->now = now;
    if (now >= state->updated_at + TICK || state->updated_at > now) {
        advance(state, fmin(fmax(now - state->updated_at, 0), 0.25));
        state->updated_at = now;
    }
    dio_error refusal;
    if (state->time_moved && !module_tick(state->loaded.program, state->time, &refusal)) {
        NOTIFY(state, INFINITY, "%s", refusal.message);
    }
    if (state->camera.has_moved) {
        dio_set_camera(changes(state), &state->camera.view.camera);
    }
    if (state->time_moved) {
        dio_tick(changes(state), state->time);
    }
    if (redraw) {
        dio_set_effects(changes(state), &state->effects);
    }
    // Stats follow what else changes, since showing them takes a frame that would change them.
    bool active = state->changes || state->words_changed;
    if (state->words_changed || now >= fmin(state->stats_due, state->words.notice_end)) {
        show_words(state);
        state->stats_due = INFINITY;
    }
    if (active && state->words.shows_stats) {
        state->stats_due = fmin(state->stats_due, now + STATS_PERIOD);
    }
    state->camera.has_moved = state->time_moved = state->words_changed = false;
    return submit_changes(state, error);
}

double viewer_deadline(const viewer *state) {
    return fmin(is_moving(state) ? state->updated_at + TICK : INFINITY,
                fmin(state->stats_due, state->words.notice_end));
}
