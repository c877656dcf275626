// glTF, splats, flames, fields, plans and shaders, and what goes to the converter.
#include <stdio.h>
#include <string.h>

#include "sowing.h"

// clang-format off
static const char GLTF_START[] =
    "{'asset':{'version':'2.0'},'buffers':[{'uri':'a%2Ebin'}],"
    "'bufferViews':[{'buffer':0,'byteLength':200},"
    "{'buffer':0,'byteOffset':120,'byteLength':80,'byteStride':8}],"
    "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
    "{'bufferView':0,'componentType':5126,'count':3,'type':'VEC4'},"
    "{'bufferView':0,'byteOffset':48,'componentType':5126,'count':3,'type':'SCALAR'},"
    "{'bufferView':1,'componentType':5121,'count':3,'type':'VEC4'},"
    "{'bufferView':1,'componentType':5123,'normalized':true,'count':3,'type':'VEC2'},"
    "{'bufferView':0,'byteOffset':192,'componentType':5121,'count':3,'type':'SCALAR'},"
    "{'bufferView':0,'componentType':5126,'count':1,'type':'MAT4'},"
    "{'componentType':5126,'count':3,'type':'VEC3','sparse':{'count':2,'values':{'bufferView':0},"
    "'indices':{'bufferView':0,'byteOffset':192,'componentType':5121}}},"
    "{'bufferView':0,'componentType':5126,'count':9,'type':'VEC3'}],"
    "'scenes':[{'nodes':[0]}],";

static const char *const GLTF_ENDS[] = {
    "'nodes':[{'mesh':0,'skin':0,'children':[1],'weights':[0.5]},{'name':'a','scale':[1,2,3]}],"
    "'skins':[{'joints':[1],'inverseBindMatrices':6}],"
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':0,'TANGENT':1,'COLOR_0':1,"
    "'TEXCOORD_0':4,'JOINTS_0':3,'WEIGHTS_0':1,'JOINTS_1':3,'WEIGHTS_1':1},'indices':5,"
    "'targets':[{'POSITION':7,'NORMAL':0}]},"
    "{'attributes':{'POSITION':8},'mode':2,'targets':[{'POSITION':8}]}]}],"
    "'animations':[{'samplers':[{'input':2,'output':1},{'input':2,'output':2,'interpolation':"
    "'STEP'},{'input':2,'output':8,'interpolation':'CUBICSPLINE'}],"
    "'channels':[{'sampler':0,'target':{'node':1,'path':'rotation'}},"
    "{'sampler':1,'target':{'node':0,'path':'weights'}},"
    "{'sampler':2,'target':{'node':1,'path':'translation'}}]}]}",

    "'nodes':[{'mesh':0,'children':[1,2],'extensions':{'EXT_mesh_gpu_instancing':{'attributes':"
    "{'TRANSLATION':0,'ROTATION':1,'SCALE':0}},'KHR_node_visibility':{'visible':true}}},"
    "{'camera':0,'matrix':[1,0,0,0,0,2,0,0,0,0,1,0,1,2,3,1]},"
    "{'camera':1,'extensions':{'KHR_lights_punctual':{'light':0}}}],"
    "'cameras':[{'type':'perspective','perspective':{'yfov':1,'znear':0.1}},"
    "{'type':'orthographic','orthographic':{'ymag':1,'znear':0}}],"
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_1':4},'material':0,"
    "'extensions':{'KHR_materials_variants':{'mappings':[{'material':1,'variants':[0]}]}}}]}],"
    "'materials':[{'alphaMode':'MASK','normalTexture':{'index':0,'texCoord':1,'scale':2,"
    "'extensions':{'KHR_texture_transform':{'offset':[1,2],'rotation':1}}},'extensions':{"
    "'KHR_materials_ior':{'ior':1.3},'KHR_materials_volume':{'attenuationDistance':2}}},"
    "{'extensions':{'KHR_materials_pbrSpecularGlossiness':{'glossinessFactor':0.5,"
    "'diffuseTexture':{'index':0},'specularGlossinessTexture':{'index':0}}}}],"
    "'textures':[{'source':0,'sampler':0}],'images':[{'uri':'a.png'}],"
    "'samplers':[{'wrapS':33071,'magFilter':9728,'minFilter':9987}],"
    "'extensions':{'KHR_materials_variants':{'variants':[{'name':'a'}]},'KHR_lights_punctual':"
    "{'lights':[{'type':'spot','range':3,'spot':{'outerConeAngle':1}}]}},"
    "'animations':[{'samplers':[{'input':2,'output':2}],'channels':["
#define POINTER(to) "{'sampler':0,'target':{'extensions':{'KHR_animation_pointer':{'pointer':'" to "'}}}}"
    POINTER("/materials/0/normalTexture/scale") "," POINTER("/cameras/1/orthographic/ymag") ","
    POINTER("/extensions/KHR_lights_punctual/lights/0/intensity") ","
    POINTER("/nodes/0/extensions/KHR_node_visibility/visible") "]}]}",

#define SPLAT "KHR_gaussian_splatting"
    "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'mode':0,'extensions':{'" SPLAT "':{}},"
    "'attributes':{'POSITION':0,'" SPLAT ":SCALE':0,'" SPLAT ":ROTATION':1,'" SPLAT ":OPACITY':2,"
    "'" SPLAT ":SH_DEGREE_0_COEF_0':0,'" SPLAT ":SH_DEGREE_1_COEF_0':0,"
    "'" SPLAT ":SH_DEGREE_1_COEF_1':0,'" SPLAT ":SH_DEGREE_1_COEF_2':0}}]}]}",
};

static const char PLAN[] =
    "{'targets':[{'name':'trail'},{'name':'monitor','size':[16,16,1]}],\n"
    "'buffers':[{'name':'weights','floats':[0.25,0.5]},"
    "{'name':'smoke','format':'r32f','size':[2,1,1],'file':'a.raw'},{'name':'z','size':[4,4,4]}],\n"
    "'objects':[{'sdf':'blob.glsl','bounds':[1,1,1],'position':[0,1,0]},{'name':'sea',"
    "'triangles':2,'bounds':[4,1,4],'material':{'base_color_map':{'texture':'monitor'}}}],\n"
    "'passes':[{'shader':'sea.glsl','mesh':'sea','channels':[{'buffer':'weights'}]},"
    "{'name':'above','output':'monitor','camera':{'position':[0,1,6]}},"
    "{'shader':'a.glsl','output':'trail','channels':['color',{'name':'trail','previous':true}]},"
    "{'name':'last','shader':'a.glsl','channels':['trail',{'texture':'a.png','wrap':'repeat'}]}]}";

static const char FLAMES[] =
    "<flame name='a' size='9 9' center='0 0' scale='4' rotate='9' background='0 0 1' gamma='2'>"
    "<xform weight='1' color='0' julia='1' coefs='1 0 0 1 0 0' chaos='1 0'/>"
    "<xform weight='2' julian='1' julian_power='3' coefs='1 0 0 1 0 0' post='1 0 0 1 0 0'/>"
    "<finalxform linear='1' coefs='1 0 0 1 0 0'/><symmetry kind='-3'/>"
    "<color index='1' rgb='1 2 3'/><palette count='2' format='RGB'>FF000000FF00</palette></flame>\n"
    "<flame name='b' size='9 9' scale='4' zoom='1' palette='2' hue='0.3'>"
    "<xform weight='1' var='2' coefs='1 0 0 1 0 0'/></flame>";

static const char FIELD[] =
    "ground sphere 9\ncolor rgb 1 2 3\ncolor height 1\ncloud cells 4\n"
    "domain at 1 2 turn 3 scale 2\nheight across 2 levels 1 seed 5\n"
    "ripple waves 2 frequency 1\ndensity altitude 2\nend\n";
// clang-format on

static seed text_file(const char *text) {
    seed file = {0};
    put_text(&file, text);
    return file;
}

static void sow_gltf_files(sowing to) {
    for (size_t i = 0; i < COUNT_OF(GLTF_ENDS); i++) {
        seed input = {0};
        put_text_file(&input, "a.gltf", GLTF_START);
        put_text(&input, GLTF_ENDS[i]);
        start_file(&input, "a.bin");
        QUAKE_PUT(&input, float, TRIANGLE, 0, 0, 1, 0, 1, 2, 1);
        quake_put(&input, NULL, 128);
        QUAKE_PUT(&input, uint8_t, 0, 1, 2, 0, 0, 0, 0, 0);
        if (strstr(GLTF_ENDS[i], "a.png")) {
            put_file(&input, "a.png", image_file(".png"));
            put_text_file(&input, "--variant", "a");
        }
        sow(to, "gltf", input);
    }
    seed square = {0};
    put_contents(&square, TESTS_FOLDER "/support/square.gltf");
    sow_with_scene(to, "gltf", "a.gltf", square);
}

// An element of one row, whose properties have names that end in spaces.
static void put_element(seed *file, const char *name, const char *type, const char *properties) {
    char line[64];
    snprintf(line, sizeof line, "element %s 1\n", name);
    put_text(file, line);
    for (const char *end; (end = strchr(properties, ' ')); properties = end + 1) {
        snprintf(line, sizeof line, "property %s %.*s\n", type, (int)(end - properties),
                 properties);
        put_text(file, line);
    }
}

static void sow_splats(sowing to) {
#define PLAIN "x y z f_dc_0 f_dc_1 f_dc_2 opacity scale_0 scale_1 scale_2 rot_0 rot_1 rot_2 rot_3 "
#define REST "f_rest_0 f_rest_1 f_rest_2 f_rest_3 f_rest_4 f_rest_5 f_rest_6 f_rest_7 f_rest_8 "
    seed file = text_file("ply\nformat binary_little_endian 1.0\n");
    put_element(&file, "vertex", "float", PLAIN);
    put_text(&file, "end_header\n");
    QUAKE_PUT(&file, float, 1, 2, 3, 0, 1, 0, 2, -1, -1, -1, 1, 0, 0, 0);
    sow_with_scene(to, "field", "a.ply", file);

    file = text_file("a.ply\nply\nformat ascii 1.0\ncomment a\n");
    put_element(&file, "vertex", "double", PLAIN REST);
    put_text(&file, "end_header\n1 2 3 0 1 0 2 -1 -1 -1 1 0 0 0 1 2 3 4 5 6 7 8 9\n");
    sow(to, "field", file);

    file = text_file("a.ply\nply\nformat binary_big_endian 1.0\n");
    put_element(&file, "chunk", "short",
                "min_x min_y min_z max_x max_y max_z min_scale_x "
                "min_scale_y min_scale_z max_scale_x max_scale_y max_scale_z ");
    put_element(&file, "vertex", "uint",
                "packed_position packed_scale packed_color packed_rotation ");
    put_element(&file, "sh", "uchar", REST);
    put_text(&file, "end_header\n");
    QUAKE_PUT(&file, uint32_t, 0, 0x1000000, 0x1000100, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7);
    sow(to, "field", file);

    file = text_file("a.splat\n");
    QUAKE_PUT(&file, float, 1, 2, 3, 1, 1, 1, 0.7f, 0.3f);
    sow(to, "field", file);
    for (uint32_t version = 2; version <= 3; version++) {
        file = text_file("a.spz\nNGSP");
        QUAKE_PUT(&file, uint32_t, version, 1, 1 | 12 << 8, 1, 2, 3, 4, 5, 6, 7, 8);
        sow(to, "field", file);
    }
}

static void sow_flames_and_fields(sowing to) {
    sow_with_scene(to, "field", "a.flame", text_file(FLAMES));
    seed input = {0};
    put_text_file(&input, "a.flame", FLAMES);
    put_text_file(&input, "--flame", "b");
    put_text_file(&input, "palettes.xml",
                  "<all><palette number='2' data='00ff8800 00112233'/></all>");
    sow(to, "field", input);
    sow_with_scene(to, "field", "a.field", text_file(FIELD));
    input = text_file("a.field\ncloud cells 6\n");
    put_contents(&input, SOURCE_FOLDER "/examples/island.field");
    sow(to, "field", input);
}

static void sow_shaders(sowing to) {
    const char image[] = "#version 300 es\r\n#include 'b.glsl'\r\n#line 7 'c'\n"
                         "void mainImage(out vec4 color, vec2 at) {\n color = vec4(iTime);\n}\n";
    const char blob[] = "float sdfDistance(vec3 at) { return length(at) - 1.0; }\n";
    seed input = {0};
    put_text_file(&input, "a.plan", PLAN);
    put_text_file(&input, "a.glsl", strstr(image, "void"));
    put_text_file(&input, "blob.glsl", blob);
    put_text_file(&input, "sea.glsl", "void mainCompute(uvec3 at) {}\n");
    put_text_file(&input, "a.raw", "12345678");
    put_file(&input, "a.png", image_file(".png"));
    sow(to, "shader", input);

    input = (seed){0};
    put_text_file(&input, "a.frag", image);
    put_text_file(&input, "b.glsl", "\xEF\xBB\xBF # include 'B.GLSL'\n#define A 1\nfloat b;\r");
    sow(to, "shader", input);
    sow_with_scene(to, "shader", "a.txt", text_file(strstr(image, "void")));
    sow_with_scene(to, "shader", "a.glsl", text_file(blob));
}

void sow_models(sowing to) {
    sow_gltf_files(to);
    sow_splats(to);
    sow_flames_and_fields(to);
    sow_shaders(to);
    seed input = {0};
    put_text_file(&input, "a.obj",
                  "mtllib a.mtl\no a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 1\nvt 0 1\n"
                  "usemtl a\ns 1\nf 1/1 2/1 4/1 3/1\nl 1 2\np 3\n");
    put_text_file(&input, "a.mtl", "newmtl a\nKd 1 0.5 0\nNs 9\nd 0.5\nmap_Kd -s 2 2 1 a.png\n");
    put_file(&input, "a.png", image_file(".png"));
    sow(to, "converter", input);
}
