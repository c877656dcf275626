// The end of every frame: frees the names that diorama's own headers gave a meaning.
#undef PI
#undef ROUNDER
#undef ROUNDER_BITS
#undef round_to_int
#undef View
#undef eye_relative
#undef Rays
#undef Camera
#undef Sample
#undef Fragment
#undef READY_ITEM
#undef ReadySurface
#undef ReadyOwner
#undef STRUCT
#undef CONSTANT
#undef FUNCTION
#undef BUFFER
#undef IN
#undef OUT
#undef DEREF
#undef REF
#undef PRECISE
#undef TO_FLOAT
#undef TO_UINT
#undef TO_INT
#undef address
#undef VEC2
#undef VEC3
#undef VEC4
#undef MIN
#undef MAX
#undef CLAMP
#undef vec3_add
#undef vec3_sub
#undef vec3_scale
#undef vec3_min
#undef vec3_max
#undef vec3_dot
#undef vec3_cross
#undef vec3_length
#undef fabsf
#undef floorf
#undef sqrtf
#undef log2f

// WebGL leaves these words free, and GLSL for Vulkan does not. The first two would declare memory.
#define buffer dio_own_buffer
#define shared dio_own_shared
#define precise dio_own_precise
#define sampler dio_own_sampler
#define samplerShadow dio_own_samplerShadow
#define texture1D dio_own_texture1D
#define texture2D dio_own_texture2D
#define texture3D dio_own_texture3D
#define textureCube dio_own_textureCube
#define texture2DArray dio_own_texture2DArray
#define textureBuffer dio_own_textureBuffer
