// What `diorama host --json` says, as JSON objects. Each is NULL if memory ran out.
#pragma once

#include <jansson.h>

#include "diorama/diorama.h"

json_t *describe_event(const dio_event *event);
json_t *describe_model(const dio_model *model);
json_t *describe_hit(const dio_hit *hit);
json_t *describe_stats(const dio_stats *stats);
json_t *describe_capabilities(const dio_capabilities *capabilities);
json_t *describe_bounds(const double low[3], const double high[3]);
