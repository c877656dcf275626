// Vectors as wide as the instruction set that this file is compiled for. Arithmetic uses the
// compiler's operators; what they lack is here. Masks combine with & and |.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(__SSE2__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#if defined(__AVX512BW__)
#define LANES 16
#define X86(name) _mm512_##name
#elif defined(__AVX2__)
#define LANES 8
#define X86(name) _mm256_##name
#elif defined(__SSE2__)
#define LANES 4
#define X86(name) _mm_##name
#else
#define LANES 4
#endif

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 16")

typedef float floats __attribute__((vector_size(LANES * 4)));
typedef int32_t ints __attribute__((vector_size(LANES * 4)));
typedef uint16_t shorts __attribute__((vector_size(LANES * 2)));
typedef long long int_pairs __attribute__((vector_size(LANES * 4))); // What x86 calls take.
typedef float quad __attribute__((vector_size(16)));

INLINE ints load_ints(const void *from) {
    ints values;
    memcpy(&values, from, sizeof values);
    return values;
}

INLINE floats load_floats(const void *from) {
    return (floats)load_ints(from);
}

// These two types tell the compiler that a store changes only floats or only integers.
typedef floats stored_floats __attribute__((aligned(4)));
typedef ints stored_ints __attribute__((aligned(4)));

INLINE void store_ints(int32_t *to, ints values) {
    *(stored_ints *)to = values;
}

INLINE void store_floats(float *to, floats values) {
    *(stored_floats *)to = values;
}

INLINE ints all_ints(int32_t value) {
    return value - (ints){0};
}

INLINE floats all_floats(float value) {
    return value - (floats){0};
}

INLINE ints lane_numbers(void) {
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load_ints(numbers);
}

INLINE floats to_floats(ints values) {
    return __builtin_convertvector(values, floats);
}

// Rounds towards zero.
INLINE ints to_ints(floats values) {
    return __builtin_convertvector(values, ints);
}

// ---- Masks. Comparisons with NaN are false.

#if LANES == 16

typedef __mmask16 mask;

#define COMPARE_FLOATS(a, operator, b, predicate) _mm512_cmp_ps_mask(a, b, predicate)
#define COMPARE_INTS(a, operator, b, predicate)                                                    \
    _mm512_cmp_epi32_mask((int_pairs)(a), (int_pairs)(b), predicate)

INLINE ints select_ints(mask chosen, ints yes, ints no) {
    return (ints)_mm512_mask_mov_epi32((int_pairs)no, chosen, (int_pairs)yes);
}

#else

typedef ints mask;

#define COMPARE_FLOATS(a, operator, b, predicate) ((a) operator(b))
#define COMPARE_INTS(a, operator, b, predicate) ((a) operator(b))

INLINE ints select_ints(mask chosen, ints yes, ints no) {
#if LANES == 8
    return (ints)_mm256_blendv_ps((floats)no, (floats)yes, (floats)chosen);
#else
    return (chosen & yes) | (~chosen & no);
#endif
}

#endif

INLINE mask floats_below(floats a, floats b) {
    return COMPARE_FLOATS(a, <, b, _CMP_LT_OQ);
}

INLINE mask floats_at_most(floats a, floats b) {
    return COMPARE_FLOATS(a, <=, b, _CMP_LE_OQ);
}

INLINE mask floats_equal(floats a, floats b) {
    return COMPARE_FLOATS(a, ==, b, _CMP_EQ_OQ);
}

INLINE mask ints_below(ints a, ints b) {
    return COMPARE_INTS(a, <, b, _MM_CMPINT_LT);
}

INLINE mask ints_at_most(ints a, ints b) {
    return COMPARE_INTS(a, <=, b, _MM_CMPINT_LE);
}

INLINE mask ints_equal(ints a, ints b) {
    return COMPARE_INTS(a, ==, b, _MM_CMPINT_EQ);
}

INLINE floats select_floats(mask chosen, floats yes, floats no) {
    return (floats)select_ints(chosen, (ints)yes, (ints)no);
}

// A bit for each lane, the first lowest.
INLINE uint32_t mask_bits(mask lanes) {
#if LANES == 16
    return lanes;
#elif defined(X86)
    return (uint32_t)X86(movemask_ps)((floats)lanes);
#else
    ints bits = lanes & (ints){1, 2, 4, 8};
#ifdef __aarch64__
    return (uint32_t)vaddvq_s32(bits);
#else
    return (uint32_t)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
#endif
}

INLINE void store_ints_where(mask chosen, int32_t *to, ints values) {
#if LANES == 16
    _mm512_mask_storeu_epi32(to, chosen, (int_pairs)values);
#else
    store_ints(to, select_ints(chosen, values, load_ints(to)));
#endif
}

// ---- Arithmetic. With NaN, the least and greatest of two floats are the second.

INLINE floats min_floats(floats a, floats b) {
#ifdef X86
    return X86(min_ps)(a, b);
#else
    return select_floats(a < b, a, b);
#endif
}

INLINE floats max_floats(floats a, floats b) {
#ifdef X86
    return X86(max_ps)(a, b);
#else
    return select_floats(a > b, a, b);
#endif
}

INLINE floats abs_floats(floats values) {
    return (floats)((ints)values & INT32_MAX);
}

INLINE ints min_ints(ints a, ints b) {
#if LANES > 4
    return (ints)X86(min_epi32)((int_pairs)a, (int_pairs)b);
#else
    return select_ints(a < b, a, b);
#endif
}

INLINE ints max_ints(ints a, ints b) {
#if LANES > 4
    return (ints)X86(max_epi32)((int_pairs)a, (int_pairs)b);
#else
    return select_ints(a > b, a, b);
#endif
}

INLINE float least_lane(floats values) {
#if LANES == 16
    return _mm512_reduce_min_ps(values);
#else
    float least = values[0];
    UNROLLED for (int i = 1; i < LANES; i++) {
        least = values[i] < least ? values[i] : least;
    }
    return least;
#endif
}

// Two signed 16-bit numbers in each lane.
INLINE ints pack_halves(ints low, ints high) {
    return (low & 0xFFFF) | high * 0x10000;
}

// low * low + high * high
INLINE ints dot_halves(ints a, ints b) {
#if defined(X86)
    return (ints)X86(madd_epi16)((int_pairs)a, (int_pairs)b);
#elif defined(__aarch64__)
    return vpaddq_s32(vmull_s16(vget_low_s16((int16x8_t)a), vget_low_s16((int16x8_t)b)),
                      vmull_high_s16((int16x8_t)a, (int16x8_t)b));
#else
    return (a * 0x10000 >> 16) * (b * 0x10000 >> 16) + (a >> 16) * (b >> 16);
#endif
}

// ---- Moving lanes

// Reads no more than `count` words. The other lanes are 0.
INLINE ints load_first(const uint32_t *from, uint32_t count) {
#if LANES == 16
    return (ints)_mm512_maskz_loadu_epi32(ints_below(lane_numbers(), all_ints((int32_t)count)),
                                          from);
#elif LANES == 8
    return (ints)_mm256_maskload_epi32((const int *)from,
                                       (int_pairs)(lane_numbers() < (int32_t)count));
#else
    if (count >= LANES) {
        return load_ints(from);
    }
    return (ints){(int32_t)from[0], count > 1 ? (int32_t)from[1] : 0,
                  count > 2 ? (int32_t)from[2] : 0};
#endif
}

// Looks up 64 words by the low six bits of each lane.
INLINE ints look_up(const int32_t table[64], ints index) {
#if LANES == 16
    int_pairs low = _mm512_permutex2var_epi32((int_pairs)load_ints(table), (int_pairs)index,
                                              (int_pairs)load_ints(table + 16));
    int_pairs high = _mm512_permutex2var_epi32((int_pairs)load_ints(table + 32), (int_pairs)index,
                                               (int_pairs)load_ints(table + 48));
    mask is_high = _mm512_test_epi32_mask((int_pairs)index, (int_pairs)all_ints(32));
    return select_ints(is_high, (ints)high, (ints)low);
#elif LANES == 8
    return (ints)_mm256_i32gather_epi32(table, (int_pairs)(index & 63), 4);
#else
    index &= 63;
    return (ints){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
#endif
}

// Stores the chosen lanes side by side and counts them. It may write a whole vector.
INLINE uint32_t store_packed(int32_t *to, mask chosen, ints values) {
    uint32_t bits = mask_bits(chosen);
#if LANES == 16
    store_ints(to, (ints)_mm512_maskz_compress_epi32(chosen, (int_pairs)values));
    return (uint32_t)__builtin_popcount(bits);
#elif LANES == 8
    // For each four bits, the numbers of those that are set, a nibble each.
    static const uint16_t set_bits[16] = {0, 0,    1,    0x10,  2,    0x20,  0x21,  0x210,
                                          3, 0x30, 0x31, 0x310, 0x32, 0x320, 0x321, 0x3210};
    uint32_t upper = (set_bits[bits >> 4] + 0x4444U) << 4 * __builtin_popcount(bits & 15);
    ints order = all_ints((int32_t)(set_bits[bits & 15] | upper)) >> lane_numbers() * 4;
    store_ints(to, (ints)_mm256_permutevar8x32_epi32((int_pairs)values, (int_pairs)order));
    return (uint32_t)__builtin_popcount(bits);
#else
    uint32_t count = 0;
    UNROLLED for (int i = 0; i < LANES; i++) {
        to[count] = values[i];
        count += bits >> i & 1;
    }
    return count;
#endif
}

INLINE quad load_quad(const void *from) {
    quad values;
    memcpy(&values, from, sizeof values);
    return values;
}

INLINE floats join_quads(const quad quads[LANES / 4]) {
#if LANES == 16
    floats joined = _mm512_insertf32x4(_mm512_castps128_ps512(quads[0]), quads[1], 1);
    return _mm512_insertf32x4(_mm512_insertf32x4(joined, quads[2], 2), quads[3], 3);
#elif LANES == 8
    return _mm256_set_m128(quads[1], quads[0]);
#else
    return quads[0];
#endif
}

// Within each four lanes, a0 b0 a1 b1.
INLINE floats zip_low(floats a, floats b) {
#ifdef X86
    return X86(unpacklo_ps)(a, b);
#else
    return __builtin_shufflevector(a, b, 0, 4, 1, 5);
#endif
}

// Within each four lanes, a2 b2 a3 b3.
INLINE floats zip_high(floats a, floats b) {
#ifdef X86
    return X86(unpackhi_ps)(a, b);
#else
    return __builtin_shufflevector(a, b, 2, 6, 3, 7);
#endif
}

// Stores a0 b0 a1 b1 and so on, which is two vectors.
INLINE void store_interleaved(int32_t *to, ints a, ints b) {
#if LANES == 16
    ints order = lane_numbers() >> 1 | (lane_numbers() & 1) << 4;
    ints low = (ints)_mm512_permutex2var_epi32((int_pairs)a, (int_pairs)order, (int_pairs)b);
    ints high = (ints)_mm512_permutex2var_epi32((int_pairs)a, (int_pairs)(order + 8), (int_pairs)b);
#elif LANES == 8
    ints low = __builtin_shufflevector(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
    ints high = __builtin_shufflevector(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
#else
    ints low = __builtin_shufflevector(a, b, 0, 4, 1, 5);
    ints high = __builtin_shufflevector(a, b, 2, 6, 3, 7);
#endif
    store_ints(to, low);
    store_ints(to + LANES, high);
}
