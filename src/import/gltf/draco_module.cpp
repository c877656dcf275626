#include "draco_module.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include "draco_budget.h"

struct draco_geometry {
    std::unique_ptr<draco::PointCloud> points;
    const draco::Mesh *mesh = nullptr; // The same object, if it has faces.
};

namespace {

// Zero where the bytes end, at which point decoding stops too.
uint64_t read_count(draco::DecoderBuffer *buffer, bool is_varint) {
    uint32_t count = 0;
    bool read = is_varint ? draco::DecodeVarint(&count, buffer) : buffer->Decode(&count);
    return read ? count : 0;
}

// The faces and vertices that the header counts.
uint64_t read_claim(draco::DecoderBuffer copy) {
    draco::DecoderBuffer *buffer = &copy;
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(buffer, &header).ok()) {
        return 0;
    }
    uint16_t version = DRACO_BITSTREAM_VERSION(header.version_major, header.version_minor);
    buffer->set_bitstream_version(version);
    draco::GeometryMetadata metadata;
    if (version >= DRACO_BITSTREAM_VERSION(1, 3) && (header.flags & METADATA_FLAG_MASK) != 0 &&
        !draco::MetadataDecoder().DecodeGeometryMetadata(buffer, &metadata)) {
        return 0;
    }
    if (header.encoder_type != draco::TRIANGULAR_MESH) {
        return read_count(buffer, false);
    }
    bool is_current = version >= DRACO_BITSTREAM_VERSION(2, 2);
    bool varints = is_current;
    if (header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING) {
        uint8_t traversal = 0;
        buffer->Decode(&traversal);
        varints = version >= DRACO_BITSTREAM_VERSION(2, 0);
        if (!is_current) {
            read_count(buffer, varints); // Of new vertices, which is not used.
        }
    }
    uint64_t first = read_count(buffer, varints);
    return first + read_count(buffer, varints);
}

draco_outcome decode(draco::DecoderBuffer buffer) {
    auto kind = draco::Decoder::GetEncodedGeometryType(&buffer);
    auto decoded = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
    if (!kind.ok() || !decoded.ok()) {
        return {DIO_BAD_FILE};
    }
    auto geometry = std::make_unique<draco_geometry>();
    geometry->points = std::move(decoded).value();
    if (kind.value() == draco::TRIANGULAR_MESH) {
        geometry->mesh = dynamic_cast<const draco::Mesh *>(geometry->points.get());
    }
    uint32_t vertex_count = geometry->points->num_points();
    uint32_t index_count = geometry->mesh ? 3 * geometry->mesh->num_faces() : 0;
    return {DIO_OK, geometry.release(), vertex_count, index_count};
}

} // namespace

draco_outcome dio_draco_decode(const void *bytes, size_t size, uint64_t most_bytes) {
    draco_budget budget(most_bytes);
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(static_cast<const char *>(bytes), size);
        // Each face or vertex takes at least three words, so a huge claim is refused at no cost.
        return read_claim(buffer) > most_bytes / 12 ? draco_outcome{DIO_PAST_LIMIT}
                                                    : decode(buffer);
    } catch (const std::bad_alloc &) {
        return {budget.was_passed() ? DIO_PAST_LIMIT : DIO_OUT_OF_MEMORY};
    } catch (const std::exception &) {
        return {DIO_BAD_FILE};
    }
}

void dio_draco_free(draco_geometry *geometry) {
    delete geometry;
}

const uint32_t *dio_draco_indices(const draco_geometry *geometry) {
    static_assert(sizeof(draco::Mesh::Face) == 3 * sizeof(uint32_t), "faces are packed indices");
    return reinterpret_cast<const uint32_t *>(&geometry->mesh->face(draco::FaceIndex(0)));
}

bool dio_draco_layout(const draco_geometry *geometry, uint32_t id, draco_layout *layout) {
    const draco::PointAttribute *attribute = geometry->points->GetAttributeByUniqueId(id);
    if (!attribute) {
        return false;
    }
    // Both list the integer types in the same order.
    draco::DataType type = attribute->data_type();
    bool is_integer = type >= draco::DT_INT8 && type <= draco::DT_UINT32;
    layout->component_type = is_integer ? 5120 + (type - draco::DT_INT8) : 5126;
    layout->width = attribute->num_components();
    layout->stride = layout->width * draco::DataTypeLength(type);
    return (is_integer || type == draco::DT_FLOAT32) && attribute->byte_stride() == layout->stride;
}

bool dio_draco_values(const draco_geometry *geometry, uint32_t id, uint8_t *values) {
    const draco::PointAttribute *attribute = geometry->points->GetAttributeByUniqueId(id);
    uint32_t count = geometry->points->num_points();
    if (!attribute->is_mapping_identity() && attribute->indices_map_size() < count) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        draco::AttributeValueIndex index = attribute->mapped_index(draco::PointIndex(i));
        if (index.value() >= attribute->size()) {
            return false;
        }
        attribute->GetValue(index, values + i * attribute->byte_stride());
    }
    return true;
}
