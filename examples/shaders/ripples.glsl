// diorama view examples/shaders/ripples.glsl
#include <noise>
#include <ramps>

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 place = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
    float height = noiseFractal(vec3(1.5 * place, 0.2 * iTime), 4);
    float contour = abs(fract(14.0 * height) - 0.5) / fwidth(14.0 * height);
    vec3 color = rampOcean(smoothstep(0.2, 0.8, height));
    fragColor = vec4(mix(vec3(1.0), color, min(0.5 + 0.5 * contour, 1.0)), 1.0);
}
