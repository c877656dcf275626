// Every limit on input. Each is far above what people bring, and input past one is refused before
// anything is allocated for it.
#pragma once

enum {
    LIMIT_PICTURE_SIDE = 16384,     // Pixels along one side of a target.
    LIMIT_TEXTURE_SIDE = 16384,     // Texels along one side of a texture.
    LIMIT_JPEG_SCANS = 500,         // In one progressive JPEG.
    LIMIT_EXR_CHANNELS = 1024,      // In one OpenEXR file.
    LIMIT_VERTICES = 1 << 27,       // In one mesh.
    LIMIT_INDICES = 1 << 29,        // In one mesh.
    LIMIT_PARTS = 1 << 20,          // In one mesh.
    LIMIT_MORPH_TARGETS = 1 << 12,  // In one mesh.
    LIMIT_JOINTS = 1 << 16,         // In one skin.
    LIMIT_CHANNELS = 1 << 22,       // In one clip.
    LIMIT_KEYFRAMES = 1 << 26,      // In one channel.
    LIMIT_INSTANCES = 1 << 24,      // In one scene.
    LIMIT_LIGHTS = 1 << 16,         // In one scene.
    LIMIT_LIGHT_STYLES = 1 << 16,   // In one table.
    LIMIT_PARENT_DEPTH = 1 << 12,   // Ancestors of one instance.
    LIMIT_LAYERS = 1 << 16,         // In one list.
    LIMIT_SPRITES = 1 << 24,        // In one layer; likewise its cells and its texts.
    LIMIT_NAME_BYTES = 1 << 12,     // In one name.
    LIMIT_SAMPLES = 1 << 16,        // Accumulated into one still.
    LIMIT_VIEWS = 1 << 20,          // Captured in one call.
    LIMIT_RAYS = 1 << 24,           // Cast in one call.
    LIMIT_EVENTS = 1 << 10,         // Waiting in a target's queue.
    LIMIT_THREADS = 256,            // In the worker pool.
    LIMIT_TERMINAL_CELLS = 2048,    // That a picture covers along one side of a terminal.
    LIMIT_SHADER_BYTES = 1 << 22,   // In one shader, with the files that it includes.
    LIMIT_SHADER_NUMBERS = 1 << 15, // In the arrays of one shader.
    LIMIT_BUFFER_BYTES = 1 << 30,   // In one buffer, or one target of a plan.
    LIMIT_PLANS = 64,               // In one scene.
    LIMIT_PLAN_PASSES = 256,        // In one plan; likewise its targets.
    LIMIT_PASS_CHANNELS = 8,        // Of one pass.
    LIMIT_PASS_PARAMETERS = 64,     // Of one pass.
    LIMIT_FILE_BYTES = 0x7FFFFFFF,  // In one file that is read, and in one operation.

    LIMIT_SPLATS = 1 << 26,       // In one cloud, and in all that are shown.
    LIMIT_FLAME_FUNCTIONS = 1024, // In one flame.
    LIMIT_VARIATIONS = 128,       // In one function of a flame.
    LIMIT_VOLUME_SIDE = 1024,     // Cells along one side of a volume.
    LIMIT_VOXELS = 1 << 24,       // Cells in one volume.
    LIMIT_BRUSHES = 1 << 16,      // In one height field.

    LIMIT_VIEWERS = 128,                  // Browsers that watch one target.
    LIMIT_VIEWER_MESSAGE_BYTES = 1 << 14, // In one message from one of them.
    LIMIT_VIEWER_MESSAGE_RATE = 1000,     // Its messages in a second, and twice that in a burst.

    LIMIT_FIELD_STAMPS = 1 << 14, // Of height and ripple in one field file; likewise of density.
    LIMIT_FIELD_DEPTH = 32,       // Of its domains; likewise the levels of a recursive stamp.
    LIMIT_FIELD_CELLS = 256,      // Along one side of its cloud.
    LIMIT_FIELD_COVER = 1 << 28,  // Cells under its density stamps, summed over the stamps.

    // What a model unpacks to: this many bytes, and so many more for each byte of its files.
    LIMIT_SMALL_MODEL_BYTES = 1 << 27,
    LIMIT_MODEL_EXPANSION = 256,
};
