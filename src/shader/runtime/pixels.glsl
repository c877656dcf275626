// What passes that draw pixels share: their place, their derivatives and their blending.
#include "shader/runtime/pass.glsl"

ivec2 dio_pixel() {
    return ivec2(uvec2(DIO_PASS.first[0], DIO_PASS.first[1]) + gl_WorkGroupID.xy * DIO_GROUP_SIDE +
                 dio_place_in_group());
}

void dio_draw(ivec2 pixel, vec4 color) {
    color = dio_finite(color, 3e38);
    if (DIO_BLEND == DIO_OPAQUE) {
        color.a = 1.0;
    } else if (DIO_BLEND == DIO_OVER || DIO_BLEND == DIO_ADD) {
        vec4 behind = dio_load(DIO_PASS.drawn, DIO_DRAWN_FORM, ivec3(pixel, 0));
        float alpha = clamp(color.a, 0.0, 1.0);
        float kept = DIO_BLEND == DIO_OVER ? behind.a * (1.0 - alpha) : behind.a;
        float covered = min(kept + alpha, 1.0);
        color = vec4((behind.rgb * kept + color.rgb * alpha) / max(covered, 1e-9), covered);
    }
    dio_store(DIO_PASS.drawn, DIO_DRAWN_FORM, ivec3(pixel, 0), color);
}

// `discard` leaves transparent black.
bool dio_is_discarded = false;

// What the client's function came to, now that it has run.
vec4 dio_outcome(vec4 color) {
    return dio_end_run(DIO_PASS.guard) && !dio_is_discarded ? color : vec4(0.0);
}

#define discard dio_is_discarded = true
#define gl_FragCoord vec4(vec2(dio_pixel()) + 0.5, 0.5, 1.0)
#define dFdx(value) dio_change(value, 1)
#define dFdy(value) dio_change(value, 2)
#define fwidth dio_width
