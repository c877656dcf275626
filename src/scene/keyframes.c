#include "scene/keyframes.h"

#include <math.h>

static double dot4(const double a[4], const double b[4]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

// Neither quaternion need have unit length.
static void slerp(double value[4], const double other[4], double fraction) {
    double own_length = sqrt(dot4(value, value));
    double other_length = sqrt(dot4(other, other));
    if (own_length == 0 || other_length == 0) {
        return;
    }
    double cosine = dot4(value, other) / (own_length * other_length);
    double from = 1 - fraction;
    double to = fraction;
    // Nearer than this, a straight line is within a millionth of a radian of the arc.
    if (fabs(cosine) < 0.9998) {
        float angle = acosf((float)fabs(cosine));
        double sine = sqrt(1 - cosine * cosine);
        from = sinf((float)from * angle) / sine;
        to = sinf((float)to * angle) / sine;
    }
    from /= own_length;
    to = copysign(to, cosine) / other_length;
    for (int i = 0; i < 4; i++) {
        value[i] = from * value[i] + to * other[i];
    }
}

void keyframes_blend(double *value, const double *other, uint32_t width, double fraction,
                     bool is_rotation) {
    if (is_rotation) {
        slerp(value, other, fraction);
        return;
    }
    for (uint32_t i = 0; i < width; i++) {
        value[i] += fraction * (other[i] - value[i]);
    }
}

// The last keyframe that is not after the time, or the first.
static uint32_t find_keyframe(const dio_channel *channel, double time, uint32_t guess) {
    const float *times = channel->times;
    uint32_t count = channel->time_count;
    uint32_t low = times[guess] <= time ? guess : 0;
    uint32_t high = low + 2 < count && time < times[low + 2] ? low + 2 : count;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *(times[middle] <= time ? &low : &high) = middle;
    }
    return low;
}

// `from` is a keyframe's value. Its out-tangent follows, then the next one's in-tangent and value.
static void hermite(const float *from, size_t width, double t, double span, double *value) {
    double to_weight = t * t * (3 - 2 * t);
    double out_weight = span * t * (t - 1) * (t - 1);
    double in_weight = span * t * t * (t - 1);
    for (size_t i = 0; i < width; i++) {
        value[i] = (1 - to_weight) * from[i] + out_weight * from[width + i] +
                   in_weight * from[2 * width + i] + to_weight * from[3 * width + i];
    }
}

void keyframes_sample(const dio_channel *channel, uint32_t width, double time, bool is_rotation,
                      uint32_t *cursor, double *value) {
    size_t key = *cursor = find_keyframe(channel, time, *cursor);
    bool is_cubic = channel->curve == DIO_CURVE_CUBIC;
    const float *from = channel->values + (is_cubic ? 3 * key + 1 : key) * width;
    double start = channel->times[key];
    if (channel->curve == DIO_CURVE_STEP || time <= start || key + 1 == channel->time_count) {
        for (uint32_t i = 0; i < width; i++) {
            value[i] = from[i];
        }
        return;
    }
    double span = channel->times[key + 1] - start;
    double fraction = (time - start) / span;
    if (is_cubic) {
        hermite(from, width, fraction, span, value);
    } else if (is_rotation) {
        for (int i = 0; i < 4; i++) {
            value[i] = from[i];
        }
        slerp(value, (double[4]){from[4], from[5], from[6], from[7]}, fraction);
    } else {
        for (uint32_t i = 0; i < width; i++) {
            value[i] = from[i] + fraction * ((double)from[width + i] - from[i]);
        }
    }
}
