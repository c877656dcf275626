// Reusing random samples across frames and pixels. Bitterli et al., "Spatiotemporal Reservoir
// Resampling for Real-time Ray Tracing with Dynamic Direct Lighting" (2020).
#ifndef RESERVOIR_GLSL
#define RESERVOIR_GLSL

#include "render/shaders/words.glsl"

// Where a sample was taken.
struct Site {
    uint id; // 0 for nowhere.
    float depth;
    vec3 normal;
    float support; // The width of its pixel there, in metres.
    vec2 motion;   // In pixels since the frame before.
};

// Why a sample from one site may not stand for another.
const uint ACCEPTED = 0;
const uint NO_HISTORY = 1;
const uint OTHER_ID = 2;
const uint OTHER_DEPTH = 3;
const uint OTHER_NORMAL = 4;
const uint OTHER_SUPPORT = 5;

// `reach` is how many pixels apart they lie, and `slope` how many widths of a pixel the depth may
// change by for each.
uint rejection(Site own, Site other, float reach, float slope) {
    return other.id == 0                                                ? NO_HISTORY
           : other.id != own.id                                         ? OTHER_ID
           : abs(other.depth - own.depth) > own.support * reach * slope ? OTHER_DEPTH
           : dot(other.normal, own.normal) < 0.85                       ? OTHER_NORMAL
           : abs(other.support - own.support) > 0.5 * own.support       ? OTHER_SUPPORT
                                                                        : ACCEPTED;
}

struct Proposal {
    uint choice; // What was chosen, by a name that lasts from frame to frame.
    vec3 color;  // What it would bring to the site that now considers it.
    float target;
    float source_density;
};

struct Reservoir {
    Proposal kept;
    float weight_sum;
    float count;      // Of the proposals that it has seen this frame.
    float confidence; // How many frames' worth it stands for.
    uint age;         // In frames, of the one that it keeps.
};

const Reservoir EMPTY_RESERVOIR = Reservoir(Proposal(0, vec3(0.0), 0.0, 1.0), 0.0, 0.0, 0.0, 0);

// Keeps the proposal with a chance in proportion to its weight. `chance` is uniform from 0 to 1,
// and is left so for the next.
void offer(inout Reservoir reservoir, Proposal proposal, float confidence, uint age,
           inout float chance) {
    float weight = confidence * proposal.target / proposal.source_density;
    reservoir.count += 1.0;
    if (weight > 0.0) {
        reservoir.weight_sum += weight;
        float share = weight / reservoir.weight_sum;
        bool keeps = chance < share;
        chance = keeps ? chance / share : (chance - share) / (1.0 - share);
        reservoir.kept = keeps ? proposal : reservoir.kept;
        reservoir.age = keeps ? age : reservoir.age;
    }
}

// What the kept proposal's colour is multiplied by to estimate the sum over all choices.
float contribution_weight(Reservoir reservoir) {
    return reservoir.weight_sum / max(reservoir.confidence * reservoir.kept.target, 1e-30);
}

// What is stored of a reservoir. Its colour and target belong to the site that reads it.
struct KeptChoice {
    uint choice;
    float weight;
    float confidence;
    float count;
    uint age;
};

void store_reservoir(address reservoirs, uint index, Reservoir reservoir) {
    store_pair(reservoirs, 2 * index,
               uvec2(reservoir.kept.choice, floatBitsToUint(contribution_weight(reservoir))));
    store_pair(reservoirs, 2 * index + 1,
               uvec2(packHalf2x16(vec2(reservoir.confidence, reservoir.count)), reservoir.age));
}

KeptChoice load_reservoir(address reservoirs, uint index) {
    uvec2 first = load_pair(reservoirs, 2 * index);
    uvec2 second = load_pair(reservoirs, 2 * index + 1);
    vec2 counts = unpackHalf2x16(second.x);
    return KeptChoice(first.x, uintBitsToFloat(first.y), counts.x, counts.y, second.y);
}

// Takes in another reservoir, whose choice would bring `color` here.
void merge(inout Reservoir reservoir, KeptChoice other, vec3 color, float most_confidence,
           inout float chance) {
    float confidence = min(other.confidence, most_confidence);
    float target = color.r + color.g + color.b;
    offer(reservoir, Proposal(other.choice, color, target, 1.0 / other.weight), confidence,
          other.age, chance);
    reservoir.count += other.count - 1.0;
    reservoir.confidence += confidence;
}

#endif
