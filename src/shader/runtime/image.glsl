// The frame of a full-screen pass.
#define DIO_HAS_NEIGHBOURS
#include "shader/runtime/pixels.glsl"

void mainImage(out vec4 color, in vec2 place);
void mainCubemap(out vec4 color, in vec2 place, in vec3 origin, in vec3 direction);

// Pixels past the edge run too, for their neighbours' derivatives.
void main() {
    vec4 color = vec4(0.0);
    if (dio_may_run(DIO_PASS.guard)) {
        vec2 place = vec2(dio_pixel()) + 0.5;
#if DIO_DRAWS_CUBE
        // The picture is a column of six faces.
        vec2 size = vec2(DIO_PASS.drawn.width, float(DIO_PASS.drawn.height) / 6.0);
        float face = floor(place.y / size.y);
        place.y -= face * size.y;
        vec3 direction = dio_cube_direction(2.0 * place / size - 1.0, round_to_int(face));
        iResolution.xy = size;
        mainCubemap(color, place, vec3(0.0), normalize(direction));
#else
        mainImage(color, place);
#endif
    }
    dio_draw(dio_pixel(), dio_outcome(color));
}

#include "shader/runtime/forget.glsl"
