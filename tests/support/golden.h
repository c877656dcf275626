// Compares a picture with one that was looked at and accepted.
#pragma once

#include "diorama/image.h"

// Room for the rounding and the edge pixels in which drivers differ. Differences are in levels of
// 255, in the channel where a pixel differs most.
#define GOLDEN_MEAN_DIFFERENCE 1.0 // Over the whole picture.
#define GOLDEN_STRAY_DIFFERENCE 16 // A pixel that differs by more than this is a stray.
#define GOLDEN_STRAY_SHARE 0.002   // Of all pixels.

// Fails unless the 8-bit RGBA image matches tests/golden/NAME.png. A picture that does not, or that
// has no golden image yet, is saved as build/golden/NAME.png, where `./dev accept` finds it.
#define assert_golden(image, name) check_golden((image), (name), __FILE__, __LINE__)

void check_golden(const dio_image *image, const char *name, const char *file, int line);

// The comparison itself. On a mismatch `error` says how large it is.
bool golden_matches(const dio_image *image, const dio_image *golden, dio_error *error);
