precision highp float;
struct Pair {
    vec2 ends[2];
    mat3 turn;
};
float table[4];
float findMSB(float x) {
    return floor(x + 0.5);
}
void step_back(inout int i, inout Pair pair) {
    pair.turn[i][i] = table[i--];
}
void mainImage(out vec4 color, vec2 place) {
    Pair pair;
    for (int i = 0; i < 4; i++) {
        for (float t = 1.0; t <= 8.0; t += 0.5) {
            color[i] += pair.ends[i].x * t;
        }
    }
    for (int i = 9; i >= 0; i -= 2) {
        step_back(i, pair);
    }
    do {
        switch (int(color.x)) {
        case 1:
            continue;
        default:
            color += texture(iChannel1, place);
        }
    } while (findMSB(color.y) < 3.0 && iTime > 0.0);
}
