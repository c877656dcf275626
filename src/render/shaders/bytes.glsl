// Words that hold four bytes, the first lowest, as the pixels of colour pictures do.
#ifndef BYTES_GLSL
#define BYTES_GLSL

// From 0 to 255.
vec4 unpack_bytes(uint word) {
    return vec4(ivec4(word, word >> 8, word >> 16, word >> 24) & 255);
}

uint pack_bytes(ivec4 bytes) {
    return uint(bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24);
}

// Mixes them as they are, two bytes at a time. `share` is the second word's, of 256.
uint mix_bytes(uvec2 words, uint share) {
    const uint EVEN = 0x00FF00FF;
    const uint HALF = 0x00800080;
    uvec2 shares = uvec2(256 - share, share);
    uvec2 even = (words & EVEN) * shares;
    uvec2 odd = (words >> 8 & EVEN) * shares;
    return ((even.x + even.y + HALF) >> 8 & EVEN) | ((odd.x + odd.y + HALF) & ~EVEN);
}

#endif
