// The material of surfaces that are shown in display values. It serves many instances, each of which
// dresses it just before it is drawn.
import * as three from "three";
import type { Moment, Posed } from "../scene/moment.ts";
import type { Instance, MaterialData } from "../stream/schema.ts";
import { FRAGMENT, VERTEX } from "./display_shader.ts";
import { setUniforms } from "./screen.ts";
import { type FrameUniforms, noteTraits, setBlend, setCommon } from "./shading.ts";
import { mapMatrix, type Textures, tableMap } from "./textures.ts";

/** The styles that a lightmap's alpha can name, as a row of colours. The last is white. */
export class StyleRow extends three.DataTexture {
    private shown: Moment | null = null;

    constructor() {
        super(new Float32Array(4 * 256).fill(1), 256, 1, three.RGBAFormat, three.FloatType);
    }

    update(moment: Moment, table: bigint): this {
        if (this.shown !== moment) {
            const color = new three.Color();
            for (let style = 0; style < 255; style++) {
                moment
                    .styleColor(table, style, color)
                    .toArray(this.image.data as Float32Array, 4 * style);
            }
            this.shown = moment;
            this.needsUpdate = true;
        }
        return this;
    }
}

export class DisplayMaterial extends three.ShaderMaterial {
    private data: MaterialData | null = null;

    constructor(frame: FrameUniforms, vertexColors: boolean) {
        super({ vertexShader: VERTEX, fragmentShader: FRAGMENT, vertexColors });
        this.uniforms = { ...frame };
        this.defaultAttributeValues = Object.assign(this.defaultAttributeValues, {
            normal: [0, 0, 0],
        });
        setUniforms(this, {
            baseMatrix: new three.Matrix3(),
            glowMatrix: new three.Matrix3(),
            fixedLight: new three.Color(),
            fixedSun: new three.Color(),
            fixedToward: new three.Vector3(),
            baseColor: [1, 1, 1, 1],
            room: [0, 0],
            swell: 0,
        });
    }

    update(data: MaterialData, instance: Instance, textures: Textures, time: number): void {
        const isSky = data.sky !== "none";
        const blend = isSky ? "opaque" : data.blend;
        this.data = data;
        setCommon(this, data, instance);
        setBlend(this, blend, false);
        const maps = this.updateMaps(data, textures, time);
        setUniforms(this, {
            glowColor: data.emissive.map((channel) => channel * data.emissive_strength),
            cutoff: this.alphaTest,
            pixelWidth: data.pixel_width,
            warp: [...data.warp, ...data.warp_waves],
            lightmapLayers: data.lightmap_layers,
            lightmapScale: data.lightmap_scale,
            lightOffset: data.light_offset,
            tableDepth: data.light_table_depth,
        });
        this.defines = {
            ...maps,
            [`SKY_${data.sky.toUpperCase()}`]: true,
            [`BLEND_${blend.toUpperCase()}`]: blend === "multiply" || blend === "smear",
            BAKED: data.baked,
            CHROME: data.reflected_uvs,
            IN_FRONT: instance.depth_rule === "in_front",
            STANDING: instance.depth_rule === "standing",
            BASE_UV: data.base_color_map.uv_set ? "zw" : "xy",
            GLOW_UV: data.emissive_map.uv_set ? "zw" : "xy",
        };
        noteTraits(this, Object.entries(this.defines));
    }

    dress({ instance, world }: Posed, moment: Moment): void {
        const { fixedLight, fixedSun, fixedToward } = this.uniforms;
        const style = moment.styleColor(this.data?.styles ?? 0n, instance.style || -1);
        fixedLight.value.fromArray(instance.fixed_light).multiply(style);
        fixedSun.value.fromArray(instance.fixed_sun).multiply(style);
        fixedToward.value.fromArray(instance.fixed_toward).normalize();
        const height = world.elements[13];
        setUniforms(this, {
            baseColor: instance.tint.map(
                (tint, index) => tint * (this.data?.base_color[index] ?? 1),
            ),
            room: [height + instance.floor, height + instance.ceiling],
            swell: instance.swell,
        });
        this.uniformsNeedUpdate = true;
    }

    /** Gives the macros that say which maps there are. */
    private updateMaps(data: MaterialData, textures: Textures, time: number) {
        const isColor = !data.baked && data.sky === "none";
        const base = data.base_color_map;
        const isIndexed = data.palette !== 0n && data.sky === "none";
        const maps = {
            baseMap: textures.get(
                isIndexed ? { ...base, filter: "nearest_unmipped" } : base,
                isColor,
            ),
            glowMap: textures.get(data.emissive_map, isColor),
            lightmap: textures.get(tableMap(data.lightmap, "smooth_unmipped")),
            lightTable: textures.get(tableMap(data.light_table, "nearest_unmipped")),
            palette: textures.get(tableMap(data.palette, "nearest_unmipped")),
        };
        setUniforms(this, maps);
        const scrolled = (seconds: number) => data.scroll.map((speed) => speed * seconds);
        mapMatrix(base, scrolled(time), this.uniforms.baseMatrix.value);
        const glowTime = data.sky === "layers" ? 2 * time : time;
        mapMatrix(data.emissive_map, scrolled(glowTime), this.uniforms.glowMatrix.value);
        return {
            HAS_BASE_MAP: maps.baseMap !== null,
            HAS_GLOW_MAP: maps.glowMap !== null,
            HAS_LIGHTMAP: maps.lightmap !== null,
            HAS_LIGHT_TABLE: maps.lightTable !== null,
            HAS_PALETTE: maps.palette !== null,
        };
    }
}
