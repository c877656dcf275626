// The frame of a pass that draws only where a box is seen.
#include "shader/runtime/pixels.glsl"

void mainProxy(out vec4 color, in vec3 origin, in vec3 direction, in float enter, in float leave);

void main() {
    vec2 uv = (vec2(dio_pixel()) + 0.5) / iResolution.xy;
    vec3 direction = iRayDirection(uv);
    vec2 span = dio_meet_box(iRayOrigin(uv), direction, DIO_PASS.low, DIO_PASS.high);
    float depth =
        dio_filter(DIO_PASS.depths, DIO_FLOAT | DIO_TOP_FIRST | DIO_NEAREST, vec3(uv, 0.0), false)
            .x;
    span = vec2(max(span.x, 0.0), depth > 0.0 ? min(span.y, depth) : span.y) * length(direction);
    if (span.x < span.y && dio_may_run(DIO_PASS.guard)) {
        vec4 color = vec4(0.0);
        mainProxy(color, iRayOrigin(uv), normalize(direction), span.x, span.y);
        dio_draw(dio_pixel(), dio_outcome(color));
    }
}

#include "shader/runtime/forget.glsl"
