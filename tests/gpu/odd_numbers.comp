// A compiler that assumes finite numbers makes the product 0.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "portable/portable.h"

layout(local_size_x = 1) in;

BUFFER(Floats, float, 4);

layout(push_constant, scalar) uniform Arguments {
    Floats numbers;
};

void main() {
    numbers.at[0] *= 0.0;
    numbers.at[1] = float(double(numbers.at[1]) / 3.0lf);
}
