// A few flat tones on paper, under the edges.
void mainImage(out vec4 color, in vec2 place) {
    vec3 scene = texture(iChannel0, place / iResolution.xy).rgb;
    float brightness = max(max(scene.r, scene.g), max(scene.b, 0.01));
    float tone = ceil(brightness * iParameter(0)) / iParameter(0);
    vec3 wash = mix(vec3(0.98, 0.95, 0.88), scene * tone / brightness, 0.7);
    color = vec4(mix(wash, vec3(0.1, 0.08, 0.12), texelFetch(iChannel1, ivec2(place), 0).x), 1.0);
}
