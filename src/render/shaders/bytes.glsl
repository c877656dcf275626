// Mixing the pixels of colour pictures as they are, two bytes at a time.
#ifndef BYTES_GLSL
#define BYTES_GLSL

// `share` is the second word's, of 256.
uint mix_bytes(uvec2 words, uint share) {
    const uint EVEN = 0x00FF00FF;
    const uint HALF = 0x00800080;
    uvec2 shares = uvec2(256 - share, share);
    uvec2 even = (words & EVEN) * shares;
    uvec2 odd = (words >> 8 & EVEN) * shares;
    return ((even.x + even.y + HALF) >> 8 & EVEN) | ((odd.x + odd.y + HALF) & ~EVEN);
}

#endif
