// What a camera should frame of a cloud of splats.
#pragma once

#include "base/transform.h"
#include "diorama/stream.h"

// Visits a box around each of an even sample of the splats. Captures have strays far from their
// subject, and those are left out.
void splats_visit_boxes(const dio_splat_data *splats, box_visitor *visit, void *context);
