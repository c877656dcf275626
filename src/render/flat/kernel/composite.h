// Draws the stamps of one tile, which stays in the cache from the first to the last.
#pragma once

#include "render/flat/kernel/sampling.h"

// What is behind a pixel that lets less than this through changes it by less than half a level.
static const float HIDDEN = 1.0f / 512;

typedef ints tile_pixels[BLOCK_ROWS][BLOCK_COLUMNS];

// Premultiplied colour, and in place of alpha the share of what is behind that still shows.
typedef struct merged_block {
    floats channels[4];
} merged_block;

typedef struct merged_tile {
    merged_block blocks[BLOCK_ROWS][BLOCK_COLUMNS];
    uint32_t open[BLOCK_ROWS]; // A bit for each block in which something behind still shows.
} merged_tile;

INLINE void draw_stamp(tile_pixels pixels, const stamp *drawn, pixel_area bounds, pixel_area tile) {
    tile_stamp local = stamp_in_tile(drawn, bounds, tile);
    colors tint = unpack_colors(all_ints((int32_t)drawn->tint));
    for (int row = local.blocks.top; row < local.blocks.bottom; row++) {
        for (int column = local.blocks.left; column < local.blocks.right; column++) {
            block_places places = place_block(&local, column, row);
            if (!mask_bits(places.covered)) {
                continue;
            }
            colors front = tint;
            if (local.texels) {
                front = multiply_colors(tint, drawn->bilinear ? sample_bilinear(&local, places)
                                                              : sample_nearest(&local, places));
            }
            ints *back = &pixels[row][column];
            colors blended = blend_colors(drawn->blend, front, unpack_colors(*back));
            *back = select_ints(places.covered, pack_colors(blended), *back);
        }
    }
}

// Adds the stamp behind what the block has. False once the block hides all that follows.
INLINE bool merge_block(merged_block *block, const tile_stamp *drawn, block_places places,
                        const floats tint[4]) {
    floats *sums = block->channels;
    mask shows = places.covered & floats_at_most(all_floats(HIDDEN), sums[3]);
    if (!mask_bits(shows)) {
        return true;
    }
    floats share = select_floats(shows, sums[3], all_floats(0));
    floats texels[4];
    floats_of_colors(sample_bilinear(drawn, places), texels);
    UNROLLED for (int i = 0; i < 4; i++) {
        sums[i] += texels[i] * tint[i] * share;
    }
    return mask_bits(floats_at_most(all_floats(HIDDEN), sums[3]));
}

INLINE void merge_stamp(merged_tile *merged, const stamp *drawn, pixel_area bounds,
                        pixel_area tile) {
    tile_stamp local = stamp_in_tile(drawn, bounds, tile);
    floats tint[4];
    floats_of_colors(unpack_colors(all_ints((int32_t)drawn->tint)), tint);
    UNROLLED for (int i = 0; i < 4; i++) {
        tint[i] *= i < 3 ? 1.0f / 255 : -1.0f / (255 * 255);
    }
    uint32_t columns = (1U << local.blocks.right) - (1U << local.blocks.left);
    for (int row = local.blocks.top; row < local.blocks.bottom; row++) {
        for (uint32_t open = merged->open[row] & columns; open; open &= open - 1) {
            int column = __builtin_ctz(open);
            bool stays_open = merge_block(&merged->blocks[row][column], &local,
                                          place_block(&local, column, row), tint);
            merged->open[row] &= ~((uint32_t)!stays_open << column);
        }
    }
}

INLINE bool is_open(const merged_tile *merged) {
    uint32_t open = 0;
    for (int row = 0; row < BLOCK_ROWS; row++) {
        open |= merged->open[row];
    }
    return open;
}

// Draws a run of STAMP_MERGE from the front, and so skips what is hidden.
INLINE void draw_merged(tile_pixels pixels, const tile_job *job, size_t first, size_t end) {
    merged_tile merged;
    for (int row = 0; row < BLOCK_ROWS; row++) {
        merged.open[row] = (1U << BLOCK_COLUMNS) - 1;
        for (int column = 0; column < BLOCK_COLUMNS; column++) {
            merged.blocks[row][column] = (merged_block){{[3] = all_floats(1)}};
        }
    }
    for (size_t i = end; i-- > first && is_open(&merged);) {
        uint32_t index = job->chosen[i];
        merge_stamp(&merged, &job->stamps[index], job->bounds[index], job->tile);
    }
    for (int row = 0; row < BLOCK_ROWS; row++) {
        for (int column = 0; column < BLOCK_COLUMNS; column++) {
            const floats *sums = merged.blocks[row][column].channels;
            floats shown =
                select_floats(floats_below(sums[3], all_floats(HIDDEN)), all_floats(0), sums[3]);
            floats channels[4];
            floats_of_colors(unpack_colors(pixels[row][column]), channels);
            UNROLLED for (int i = 0; i < 4; i++) {
                channels[i] = channels[i] * shown + (i < 3 ? sums[i] : 255 - 255 * shown);
            }
            pixels[row][column] = pixels_of_floats(channels);
        }
    }
}

// Copies the tile's pixels from the target's rows to blocks, or back.
INLINE void copy_tile(tile_pixels pixels, const tile_job *job, bool to_target) {
    pixel_area tile = job->tile;
    int width = tile.right - tile.left;
    for (int y = 0; y < tile.bottom - tile.top; y++) {
        uint32_t *row =
            job->target->pixels + (size_t)(tile.top + y) * job->target->width + tile.left;
        for (int x = 0; x < width; x += BLOCK_WIDTH) {
            char *block = (char *)&pixels[y / BLOCK_HEIGHT][x / BLOCK_WIDTH] +
                          sizeof *row * BLOCK_WIDTH * (y % BLOCK_HEIGHT);
            void *to = to_target ? (void *)(row + x) : block;
            const void *from = to_target ? block : (void *)(row + x);
            if (x + BLOCK_WIDTH <= width) {
                memcpy(to, from, sizeof *row * BLOCK_WIDTH);
            } else {
                memcpy(to, from, sizeof *row * (size_t)(width - x));
            }
        }
    }
}

// The last stamp that replaces the whole tile, or the count if none does.
INLINE size_t find_last_clear(const tile_job *job) {
    for (size_t i = job->count; i-- > 0;) {
        uint32_t index = job->chosen[i];
        if (job->stamps[index].blend == STAMP_REPLACE &&
            area_holds(job->bounds[index], job->tile)) {
            return i;
        }
    }
    return job->count;
}

INLINE void draw_stamps(tile_pixels pixels, const tile_job *job, size_t first) {
    for (size_t end = first; first < job->count; first = end) {
        while (end < job->count && job->stamps[job->chosen[end]].blend == STAMP_MERGE) {
            end++;
        }
        if (end > first) {
            draw_merged(pixels, job, first, end);
        } else {
            uint32_t index = job->chosen[end++];
            draw_stamp(pixels, &job->stamps[index], job->bounds[index], job->tile);
        }
    }
}

INLINE void composite_tile(const tile_job *job) {
    bool behind = job->target->draws_behind;
    size_t clear = find_last_clear(job);
    bool is_cleared = clear < job->count;
    tile_pixels given = {0};
    tile_pixels pixels;
    if (behind || !is_cleared) {
        copy_tile(given, job, false);
    }
    for (int row = 0; row < BLOCK_ROWS; row++) {
        for (int column = 0; column < BLOCK_COLUMNS; column++) {
            pixels[row][column] = behind ? all_ints(0) : premultiply_pixels(given[row][column]);
        }
    }
    draw_stamps(pixels, job, is_cleared ? clear : 0);
    for (int row = 0; row < BLOCK_ROWS; row++) {
        for (int column = 0; column < BLOCK_COLUMNS; column++) {
            ints before = premultiply_pixels(given[row][column]);
            ints after = pixels[row][column];
            if (behind) {
                after = pack_colors(
                    blend_colors(STAMP_OVER, unpack_colors(before), unpack_colors(after)));
            }
            // Premultiplying loses bits, which a pixel that nothing changed must keep.
            pixels[row][column] = select_ints(ints_equal(after, before), given[row][column],
                                              straighten_pixels(after));
        }
    }
    copy_tile(pixels, job, true);
}
