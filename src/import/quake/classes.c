#include "import/quake/classes.h"

// The first that fits is taken.
static const thing_class CLASSES[] = {
    {"monster_army", "progs/soldier.mdl", FOOTING_WALKS, .idle = {0, 8}},
    {"monster_dog", "progs/dog.mdl", FOOTING_WALKS, .idle = {69, 9}},
    {"monster_ogre", "progs/ogre.mdl", FOOTING_WALKS, .idle = {0, 9}},
    {"monster_ogre_marksman", "progs/ogre.mdl", FOOTING_WALKS, .idle = {0, 9}},
    {"monster_knight", "progs/knight.mdl", FOOTING_WALKS, .idle = {0, 9}},
    {"monster_hell_knight", "progs/hknight.mdl", FOOTING_WALKS, .idle = {0, 9}},
    {"monster_demon1", "progs/demon.mdl", FOOTING_WALKS, .idle = {0, 13}},
    {"monster_enforcer", "progs/enforcer.mdl", FOOTING_WALKS, .idle = {0, 7}},
    {"monster_shalrath", "progs/shalrath.mdl", FOOTING_WALKS, .idle = {23, 12}},
    {"monster_shambler", "progs/shambler.mdl", FOOTING_WALKS, .idle = {0, 17}},
    {"monster_tarbaby", "progs/tarbaby.mdl", FOOTING_WALKS, .idle = {0, 25}},
    {"monster_zombie", "progs/zombie.mdl", FOOTING_FIXED, .flag = 1, .idle = {192, 6}},
    {"monster_zombie", "progs/zombie.mdl", FOOTING_WALKS, .idle = {0, 15}},
    {"monster_wizard", "progs/wizard.mdl", FOOTING_FIXED, .idle = {0, 15}},
    {"monster_fish", "progs/fish.mdl", FOOTING_FIXED, .idle = {39, 18}},
    {"monster_oldone", "progs/oldone.mdl", FOOTING_FIXED, .idle = {0, 46}},
    {"item_armor1", "progs/armor.mdl", FOOTING_RESTS},
    {"item_armor2", "progs/armor.mdl", FOOTING_RESTS, .skin = 1},
    {"item_armorInv", "progs/armor.mdl", FOOTING_RESTS, .skin = 2},
    {"weapon_supershotgun", "progs/g_shot.mdl", FOOTING_RESTS},
    {"weapon_nailgun", "progs/g_nail.mdl", FOOTING_RESTS},
    {"weapon_supernailgun", "progs/g_nail2.mdl", FOOTING_RESTS},
    {"weapon_grenadelauncher", "progs/g_rock.mdl", FOOTING_RESTS},
    {"weapon_rocketlauncher", "progs/g_rock2.mdl", FOOTING_RESTS},
    {"weapon_lightning", "progs/g_light.mdl", FOOTING_RESTS},
    {"item_artifact_invulnerability", "progs/invulner.mdl", FOOTING_WALKS},
    {"item_artifact_envirosuit", "progs/suit.mdl", FOOTING_WALKS},
    {"item_artifact_invisibility", "progs/invisibl.mdl", FOOTING_WALKS},
    {"item_artifact_super_damage", "progs/quaddama.mdl", FOOTING_WALKS},
    {"item_key1", "progs/w_s_key.mdl", FOOTING_WALKS},
    {"item_key2", "progs/w_g_key.mdl", FOOTING_WALKS},
    {"item_sigil", "progs/end1.mdl", FOOTING_WALKS, .flag = 1},
    {"item_sigil", "progs/end2.mdl", FOOTING_WALKS, .flag = 2},
    {"item_sigil", "progs/end3.mdl", FOOTING_WALKS, .flag = 4},
    {"item_sigil", "progs/end4.mdl", FOOTING_WALKS, .flag = 8},
    {"item_health", "maps/b_bh10.bsp", FOOTING_CORNER, .flag = 1},
    {"item_health", "maps/b_bh100.bsp", FOOTING_CORNER, .flag = 2},
    {"item_health", "maps/b_bh25.bsp", FOOTING_CORNER},
    {"item_shells", "maps/b_shell1.bsp", FOOTING_CORNER, .flag = 1},
    {"item_shells", "maps/b_shell0.bsp", FOOTING_CORNER},
    {"item_spikes", "maps/b_nail1.bsp", FOOTING_CORNER, .flag = 1},
    {"item_spikes", "maps/b_nail0.bsp", FOOTING_CORNER},
    {"item_rockets", "maps/b_rock1.bsp", FOOTING_CORNER, .flag = 1},
    {"item_rockets", "maps/b_rock0.bsp", FOOTING_CORNER},
    {"item_cells", "maps/b_batt1.bsp", FOOTING_CORNER, .flag = 1},
    {"item_cells", "maps/b_batt0.bsp", FOOTING_CORNER},
    {"misc_explobox", "maps/b_explob.bsp", FOOTING_CORNER},
    {"misc_explobox2", "maps/b_exbox2.bsp", FOOTING_CORNER},
    {"light_globe", "progs/s_light.spr", FOOTING_FIXED},
    {"light_torch_small_walltorch", "progs/flame.mdl", FOOTING_FIXED},
    {"light_flame_large_yellow", "progs/flame2.mdl", FOOTING_FIXED, .run = 1},
    {"light_flame_small_yellow", "progs/flame2.mdl", FOOTING_FIXED},
    {"light_flame_small_white", "progs/flame2.mdl", FOOTING_FIXED},
};

const thing_class *thing_class_of(const dio_entity *entity) {
    for (const thing_class *each = CLASSES; each < CLASSES + COUNT_OF(CLASSES); each++) {
        if (entity_is(entity, each->class_name) &&
            (!each->flag || entity_has_flag(entity, each->flag))) {
            return each;
        }
    }
    return NULL;
}
