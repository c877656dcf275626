// The frame of a full-screen pass.
#include "shader/runtime/pixels.glsl"

void mainImage(out vec4 color, in vec2 place);

// Pixels past the edge run too, for their neighbours' derivatives.
void main() {
    vec4 color = vec4(0.0);
    mainImage(color, vec2(dio_pixel()) + 0.5);
    dio_draw(dio_pixel(), color);
}

#include "shader/runtime/forget.glsl"
