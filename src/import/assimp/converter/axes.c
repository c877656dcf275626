// Units and which way is up. assimp's readers put what they know of these in the root's transform,
// but not all do, and FBX's differs from version to version.
#include <assimp/commonMetaData.h>
#include <math.h>
#include <string.h>

#include "convert.h"

static const struct aiMetadataEntry *find_metadata(const struct aiScene *scene, const char *key) {
    const struct aiMetadata *metadata = scene->mMetaData;
    for (unsigned i = 0; metadata && i < metadata->mNumProperties; i++) {
        if (strcmp(metadata->mKeys[i].data, key) == 0) {
            return &metadata->mValues[i];
        }
    }
    return NULL;
}

static double metadata_number(const struct aiScene *scene, const char *key, double fallback) {
    const struct aiMetadataEntry *entry = find_metadata(scene, key);
    switch (entry ? entry->mType : AI_META_MAX) {
    case AI_INT32:
        return *(const int32_t *)entry->mData;
    case AI_FLOAT:
        return *(const float *)entry->mData;
    case AI_DOUBLE:
        return *(const double *)entry->mData;
    default:
        return fallback;
    }
}

bool format_is(const struct aiScene *scene, const char *word) {
    const struct aiMetadataEntry *entry = find_metadata(scene, AI_METADATA_SOURCE_FORMAT);
    return entry && entry->mType == AI_AISTRING &&
           strcasestr(((const struct aiString *)entry->mData)->data, word);
}

static struct aiMatrix4x4 scaling(float scale) {
    return (struct aiMatrix4x4){.a1 = scale, .b2 = scale, .c3 = scale, .d4 = 1};
}

// FBX names the axes that point right, up and to the front, and counts in centimetres.
static struct aiMatrix4x4 fbx_transform(const struct aiScene *scene) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    double centimetres = metadata_number(scene, "UnitScaleFactor", 1);
    float scale = centimetres > 0 ? (float)(centimetres / 100) : 1;
    float rows[4][4] = {[3][3] = 1};
    unsigned used = 0;
    for (unsigned row = 0; row < 3; row++) {
        unsigned axis = (unsigned)fmin(fmax(metadata_number(scene, keys[row][0], row), 0), 2);
        rows[row][axis] = metadata_number(scene, keys[row][1], 1) < 0 ? -scale : scale;
        used |= 1U << axis;
    }
    struct aiMatrix4x4 transform;
    memcpy(&transform, rows, sizeof transform);
    return used == 7 ? transform : scaling(scale);
}

struct aiMatrix4x4 root_transform(const struct aiScene *scene, bool upright) {
    struct aiMatrix4x4 transform = scene->mRootNode->mTransformation;
    if (format_is(scene, "FBX")) {
        transform = fbx_transform(scene);
    } else if (format_is(scene, "3mf") || format_is(scene, "Additive manufacturing") ||
               format_is(scene, "Blender")) {
        transform = (struct aiMatrix4x4){.a1 = 1, .b3 = 1, .c2 = -1, .d4 = 1};
    }
    return upright ? transform : scaling(hypotf(hypotf(transform.a1, transform.b1), transform.c1));
}
