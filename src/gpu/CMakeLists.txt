# The loader is opened on first use, so only its headers are needed here.
find_path(VULKAN_HEADERS vulkan/vulkan_core.h REQUIRED)
include_directories(SYSTEM ${VULKAN_HEADERS})
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET GLOBAL libxxhash)

diorama_layer(gpu USES base LIBRARIES PkgConfig::XXHASH)
