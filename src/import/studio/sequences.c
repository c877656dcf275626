// Sequences, as clips that move the bones.
#include <stdio.h>

#include "base/error.h"
#include "import/studio/document.h"

enum {
    SEQUENCE_BYTES = 176,
    NAME_BYTES = 32,
    TRACK_OFFSETS_BYTES = 2 * BONE_VALUES,
    MOST_GROUPS = 100, // Their files are numbered with two digits.
};

typedef struct sequence {
    char name[NAME_BYTES + 1];
    float frames_per_second;
    uint32_t frame_count;
    uint32_t held_axes, moving_bone; // The game moves the model along these axes in its place.
    uint32_t blend_count, tracks, group;
} sequence;

typedef struct sequence_group {
    bool sought, found;
    reader file;
} sequence_group;

static sequence read_sequence(reader record) {
    sequence read = {0};
    read_name(&record, NAME_BYTES, read.name);
    read.frames_per_second = read_f32(&record);
    read_bytes(&record, 20); // Flags, activity and events.
    read.frame_count = read_u32(&record);
    read_bytes(&record, 8); // Pivots.
    read.held_axes = read_u32(&record);
    read.moving_bone = read_u32(&record);
    read_bytes(&record, 44); // Movement and bounds.
    read.blend_count = read_u32(&record);
    read.tracks = read_u32(&record);
    read_bytes(&record, 28); // What drives the blends.
    read.group = read_u32(&record);
    return read;
}

// A track is a list of runs: how many values are stored, how many frames they cover, and the
// values, of which the last is held. Adds each, times `scale`, to every sixth float.
static bool add_track(reader runs, uint32_t frame_count, float scale, float *values) {
    for (uint32_t frame = 0; frame < frame_count;) {
        uint32_t stored = read_u8(&runs);
        uint32_t covered = read_u8(&runs);
        reader run = read_part(&runs, stored * sizeof(int16_t));
        if (run.failed || stored == 0 || covered == 0) {
            return false;
        }
        float value = 0;
        for (uint32_t i = 0; i < covered && frame < frame_count; i++, frame++) {
            value = i < stored ? (float)read_i16(&run) * scale : value;
            values[(size_t)frame * BONE_VALUES] += value;
        }
    }
    return true;
}

// Blends aim the model from one extreme to the other. The middle one, or the mean of the middle
// two, aims straight ahead.
static bool read_bone_values(studio_document *document, const sequence *source, reader file,
                             uint32_t bone, float *values) {
    const studio_bone *rest = &document->bones[bone];
    for (uint32_t frame = 0; frame < source->frame_count; frame++) {
        memcpy(values + (size_t)frame * BONE_VALUES, rest->values, sizeof rest->values);
    }
    for (uint32_t half = 0; half < 2; half++) {
        uint64_t blend = (MAX(source->blend_count, 1) - half) / 2;
        uint64_t start =
            source->tracks + (blend * document->bone_count + bone) * TRACK_OFFSETS_BYTES;
        reader offsets = reader_range(file, start, 1, TRACK_OFFSETS_BYTES);
        for (uint32_t value = 0; value < BONE_VALUES; value++) {
            uint32_t offset = read_u16(&offsets);
            reader runs = file;
            read_bytes(&runs, start + offset);
            if (offsets.failed || (offset && !add_track(runs, source->frame_count,
                                                        rest->scales[value] / 2, values + value))) {
                return FAIL(document->job->error, DIO_BAD_FILE,
                            "the frames of bone %u are damaged, or run past the end of the file",
                            bone);
            }
        }
    }
    return true;
}

// Fills two channels, whose times are set.
static bool read_bone(studio_document *document, const sequence *source, reader file, uint32_t bone,
                      arena *memory, dio_channel channels[2]) {
    importer *job = document->job;
    size_t count = source->frame_count;
    float *values = IMPORTER_NEW(job, memory, float, BONE_VALUES *count);
    float *positions = IMPORTER_NEW(job, memory, float, count * 3);
    float *rotations = IMPORTER_NEW(job, memory, float, count * 4);
    if (!values || !positions || !rotations ||
        !read_bone_values(document, source, file, bone, values)) {
        return false;
    }
    for (size_t frame = 0; frame < count; frame++) {
        float *pose = values + frame * BONE_VALUES;
        for (int axis = 0; bone == source->moving_bone && axis < 3; axis++) {
            pose[axis] = source->held_axes >> axis & 1 ? 0 : pose[axis];
        }
        studio_pose(pose, positions + 3 * frame, rotations + 4 * frame);
    }
    channels[0].target = channels[1].target = document->first_bone + bone;
    channels[0].field = "position";
    channels[0].value_count = 3 * source->frame_count;
    channels[0].values = positions;
    channels[1].field = "rotation";
    channels[1].value_count = 4 * source->frame_count;
    channels[1].values = rotations;
    return true;
}

static bool add_clip(studio_document *document, const sequence *source, reader file, arena *memory,
                     dio_model_clip *clip) {
    importer *job = document->job;
    if (source->frame_count == 0 || !(source->frames_per_second >= 0)) {
        return FAIL(job->error, DIO_BAD_FILE,
                    "it has %u frames at %g a second, and needs at least 1, at a rate of 0 or more",
                    source->frame_count, (double)source->frames_per_second);
    }
    uint32_t channel_count = 2 * document->bone_count;
    float *times = IMPORTER_NEW(job, memory, float, source->frame_count);
    dio_channel *channels = IMPORTER_NEW(job, memory, dio_channel, channel_count);
    clip->name = importer_keep_name(job, source->name);
    if (!times || !channels || !clip->name) {
        return false;
    }
    for (uint32_t frame = 0; frame < source->frame_count; frame++) {
        times[frame] = (float)frame / fmaxf(source->frames_per_second, 0.01f);
    }
    for (uint32_t i = 0; i < channel_count; i += 2) {
        channels[i] = channels[i + 1] =
            (dio_channel){.time_count = source->frame_count, .times = times};
        if (!read_bone(document, source, file, i / 2, memory, channels + i)) {
            return false;
        }
    }
    dio_clip_data data = {.name = clip->name,
                          .root = job->model->root,
                          .channel_count = channel_count,
                          .channels = channels};
    clip->duration = times[source->frame_count - 1];
    clip->clip.id = batch_new_ids(job->batch, 1);
    batch_add(job->batch, OP_SET_CLIP, clip->clip.id, &data);
    return batch_is_sound(job->batch, job->error);
}

static bool add_sequence(studio_document *document, reader record, sequence_group *groups) {
    importer *job = document->job;
    sequence source = read_sequence(record);
    if (source.group >= MOST_GROUPS) {
        return FAIL(job->error, DIO_BAD_FILE, "it is in group %u, and the format allows %d",
                    source.group, MOST_GROUPS);
    }
    sequence_group *group = &groups[source.group];
    if (!group->sought) {
        char ending[16];
        snprintf(ending, sizeof ending, "%02u.mdl", source.group);
        group->sought = true;
        group->found = studio_open_companion(document, ending, "IDSQ", &group->file);
        if (!group->found) {
            importer_warn(
                job, "the file whose name ends in %s is missing, and so are its sequences", ending);
        }
    }
    if (!group->found) {
        return true;
    }
    arena memory = {0};
    bool added =
        add_clip(document, &source, group->file, &memory, &job->clips[job->model->clip_count++]);
    arena_free(&memory);
    return added;
}

bool studio_add_sequences(studio_document *document) {
    importer *job = document->job;
    studio_table table;
    if (!studio_open_header_table(document, document->file, "sequences", HEADER_SEQUENCES,
                                  SEQUENCE_BYTES, &table)) {
        return false;
    }
    job->model->clips = job->clips =
        IMPORTER_NEW(job, job->description, dio_model_clip, table.count);
    sequence_group groups[MOST_GROUPS] = {{true, true, document->file}};
    for (uint32_t i = 0; job->clips && i < table.count; i++) {
        if (!add_sequence(document, read_part(&table.records, SEQUENCE_BYTES), groups)) {
            return FAIL_AT(job->error, "sequence %u", i);
        }
    }
    return job->clips != NULL;
}
