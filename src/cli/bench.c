// diorama bench: times frames as a program would draw them, from the tick to the pixels in memory.
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "commands.h"
#include "paths.h"
#include "progress.h"
#include "stage.h"
#include "swarm.h"
#include "text.h"

#define FRAMES_A_SECOND 60.0

// One number for each timed frame, in milliseconds.
typedef double *series;

typedef struct pass_series {
    char name[sizeof((dio_pass_time){0}).name];
    series host;
    series device;
} pass_series;

typedef struct timings {
    size_t count;
    series frames; // The start of the memory of all the series.
    size_t pass_count;
    pass_series passes[DIO_MAX_PASSES];
    double load_ms;
    double cpu_ms; // For each frame, over all threads.
} timings;

static bool check(const settings *chosen, dio_error *error) {
    if (chosen->snapshot.given && !path_is_one_of(chosen->snapshot.text, ".png .jpg .jpeg .webp")) {
        return FAIL(error, "--snapshot %s: the name must end in .png, .jpg or .webp",
                    chosen->snapshot.text);
    }
    return stage_check(chosen, error);
}

static bool draw(stage *set, swarm *sprites, double seconds, dio_frame *frame, dio_error *error) {
    const settings *chosen = set->chosen;
    double turn = seconds * FRAMES_A_SECOND / (chosen->warmup.number + chosen->timed_frames.number);
    dio_capture_options options = {.real_time = true, .samples = (uint32_t)chosen->samples.number};
    return (!sprites || swarm_move(sprites, set->target, seconds, error)) &&
           stage_advance(set, chosen->time.number + seconds, turn, error) &&
           dio_capture(set->target, &options, frame, error);
}

// Passes are matched by name, since not every frame runs the same ones.
static void record_passes(dio_target *target, timings *times, size_t frame) {
    dio_stats stats;
    dio_get_stats(target, &stats);
    for (const dio_pass_time *pass = stats.passes; pass < stats.passes + stats.pass_count; pass++) {
        size_t i = 0;
        while (i < times->pass_count && strcmp(times->passes[i].name, pass->name) != 0) {
            i++;
        }
        if (i == DIO_MAX_PASSES) {
            continue;
        }
        pass_series *known = &times->passes[i];
        if (i == times->pass_count) {
            memcpy(known->name, pass->name, sizeof known->name);
            known->host = times->frames + (1 + 2 * i) * times->count;
            known->device = known->host + times->count;
            times->pass_count++;
        }
        known->host[frame] += pass->host_ms;
        known->device[frame] += pass->device_ms;
    }
}

static struct rusage usage_now(void) {
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    return usage;
}

// Tells a harness where the timed frames start and end, and gives the CPU milliseconds so far.
static double mark(const settings *chosen, const char *line) {
    if (chosen->json.given) {
        fprintf(stdout, "%s\n", line);
        fflush(stdout);
    }
    struct rusage usage = usage_now();
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e3 +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e3;
}

static bool time_frames(stage *set, swarm *sprites, double opened, timings *times,
                        dio_error *error) {
    size_t warmup = (size_t)set->chosen->warmup.number;
    double cpu_before = 0;
    for (size_t number = 0; number < warmup + times->count; number++) {
        if (number == warmup) {
            cpu_before = mark(set->chosen, "@begin");
        }
        double start = seconds_now();
        dio_frame frame;
        if (!draw(set, sprites, (double)number / FRAMES_A_SECOND, &frame, error)) {
            return false;
        }
        dio_frame_free(&frame);
        double end = seconds_now();
        if (number == 0) {
            times->load_ms = (end - opened) * 1e3;
        }
        if (number >= warmup) {
            times->frames[number - warmup] = (end - start) * 1e3;
            record_passes(set->target, times, number - warmup);
        }
    }
    times->cpu_ms = (mark(set->chosen, "@end") - cpu_before) / (double)times->count;
    return true;
}

static bool save_snapshot(stage *set, swarm *sprites, dio_error *error) {
    dio_frame frame = {0};
    bool saved = draw(set, sprites, set->chosen->snapshot_time.number, &frame, error) &&
                 dio_image_save(&frame.color, set->chosen->snapshot.text, error);
    dio_frame_free(&frame);
    return saved;
}

static int compare_numbers(const void *a, const void *b) {
    double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

// Interpolates between the two nearest values, and leaves the series sorted.
static double percentile(series values, size_t count, double percent) {
    qsort(values, count, sizeof *values, compare_numbers);
    double position = percent / 100 * (double)(count - 1);
    double below = values[(size_t)position];
    return below + (values[(size_t)ceil(position)] - below) * (position - floor(position));
}

static void print_passes(const timings *times, bool json) {
    fputs(json ? ", \"passes\": [" : "\npass (median ms)              host    device\n", stdout);
    for (size_t i = 0; i < times->pass_count; i++) {
        const pass_series *pass = &times->passes[i];
        double host = percentile(pass->host, times->count, 50);
        double device = percentile(pass->device, times->count, 50);
        if (json) {
            printf("%s{\"name\": ", i ? ", " : "");
            print_json_string(pass->name);
            printf(", \"host_ms\": %.3f, \"device_ms\": %.3f}", host, device);
        } else {
            printf("%-24s%10.2f%10.2f\n", pass->name, host, device);
        }
    }
    fputs(json ? "]" : "", stdout);
}

static void print_results(const stage *set, const timings *times) {
    const struct {
        const char *key;
        const char *label;
        double value;
    } results[] = {
        {"ms_per_frame_median", "frame, median (ms)", percentile(times->frames, times->count, 50)},
        {"ms_per_frame_p99", "frame, p99 (ms)", percentile(times->frames, times->count, 99)},
        {"cpu_ms_per_frame", "frame, CPU time (ms)", times->cpu_ms},
        {"load_ms", "first frame (ms)", times->load_ms},
        {"peak_rss_mb", "peak memory (MiB)", (double)usage_now().ru_maxrss / 1024},
    };
    dio_capabilities capabilities;
    dio_get_capabilities(set->target, &capabilities);
    bool json = set->chosen->json.given;
    if (json) {
        printf("{\"device\": ");
        print_json_string(capabilities.device.name);
    } else {
        printf("%zu frames of %ux%u on ", times->count, capabilities.width, capabilities.height);
        print_text(stdout, capabilities.device.name);
        putchar('\n');
    }
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        printf(json ? ", \"%s\": %.3f" : "%-24s%10.2f\n", json ? results[i].key : results[i].label,
               results[i].value);
    }
    if (set->chosen->passes.given) {
        print_passes(times, json);
    }
    fputs(json ? "}\n" : "", stdout);
}

static bool fill(stage *set, swarm **sprites, dio_error *error) {
    const settings *chosen = set->chosen;
    bool has_3d = chosen->input_count > 0 || !chosen->sprites.given;
    if (has_3d && !stage_fill(set, chosen->inputs, chosen->input_count, error)) {
        return false;
    }
    if (chosen->sprites.given) {
        *sprites = swarm_new(set->target, (uint32_t)chosen->sprites.number, !has_3d, error);
    }
    return *sprites || !chosen->sprites.given;
}

static bool run(const settings *chosen, dio_error *error) {
    if (chosen->snapshot.given && !path_check_writable(chosen->snapshot.text, error)) {
        return false;
    }
    timings times = {.count = (size_t)chosen->timed_frames.number};
    times.frames = calloc(times.count * (1 + 2 * DIO_MAX_PASSES), sizeof *times.frames);
    if (!times.frames) {
        return FAIL(error, "out of memory");
    }
    stage set;
    swarm *sprites = NULL;
    double opened = seconds_now();
    bool done = stage_open(&set, chosen, DIO_START_BACKGROUND, (dio_log){0}, error) &&
                fill(&set, &sprites, error) && time_frames(&set, sprites, opened, &times, error) &&
                (!chosen->snapshot.given || save_snapshot(&set, sprites, error)) &&
                dio_record_stop(set.target, error);
    if (done) {
        print_results(&set, &times);
    }
    swarm_free(sprites);
    stage_close(&set);
    free(times.frames);
    return done;
}

const command bench_command = {
    .name = "bench",
    .operands = "[INPUT...]",
    .summary = "Times how fast a scene is drawn",
    .details = "Frame i shows the time i/60. Its time covers animation, drawing, and reading the\n"
               "pixels back, and frames do not overlap.\n",
    .option_groups = OPTIONS_BENCH | OPTIONS_INPUT | OPTIONS_CAMERA | OPTIONS_LOOK |
                     OPTIONS_DEVICE | OPTIONS_RECORD | OPTIONS_REPORT,
    .check = check,
    .run = run,
};
