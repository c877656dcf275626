// glTF's materials, on three.js's physical one.
import { Color, MeshPhysicalMaterial } from "three";
import type { Instance, MaterialData } from "../stream/schema.ts";
import type { Piece } from "./geometry.ts";
import { type FrameUniforms, fogTo, IN_FRONT, noteTraits, setBlend, setCommon } from "./shading.ts";
import { mapMatrix, type Textures } from "./textures.ts";

/** Each of three.js's maps, ours, and whether it holds a colour. */
const MAPS = [
    ["map", "base_color_map", true],
    ["roughnessMap", "metallic_roughness_map", false],
    ["metalnessMap", "metallic_roughness_map", false],
    ["normalMap", "normal_map", false],
    ["aoMap", "occlusion_map", false],
    ["emissiveMap", "emissive_map", true],
    ["specularIntensityMap", "specular_map", false],
    ["specularColorMap", "specular_color_map", true],
    ["clearcoatMap", "clearcoat_map", false],
    ["clearcoatRoughnessMap", "clearcoat_roughness_map", false],
    ["clearcoatNormalMap", "clearcoat_normal_map", false],
    ["sheenColorMap", "sheen_color_map", true],
    ["sheenRoughnessMap", "sheen_roughness_map", false],
    ["transmissionMap", "transmission_map", false],
    ["thicknessMap", "thickness_map", false],
    ["iridescenceMap", "iridescence_map", false],
    ["iridescenceThicknessMap", "iridescence_thickness_map", false],
    ["anisotropyMap", "anisotropy_map", false],
] as const;

/** three.js multiplies the specular colour by the reflectance of an index of 1.5. */
const USUAL_REFLECTANCE = 0.04;

export class LitMaterial extends MeshPhysicalMaterial {
    private readonly swell = { value: 0 };
    private readonly glow = { value: 0 };

    constructor(frame: FrameUniforms, piece: Piece, instance: Instance) {
        super({
            vertexColors: piece.geometry.hasAttribute("color"),
            flatShading: !piece.hasNormals,
        });
        if (instance.depth_rule === "in_front") {
            this.defines = { ...this.defines, IN_FRONT: "" };
        }
        this.onBeforeCompile = (shader) => {
            Object.assign(shader.uniforms, { fog: frame.fog, swell: this.swell, glow: this.glow });
            shader.vertexShader = `uniform float swell;\n${shader.vertexShader}`
                .replace(
                    "#include <morphtarget_vertex>",
                    "$&\ntransformed += swell * objectNormal;",
                )
                .replace("#include <fog_vertex>", IN_FRONT);
            shader.fragmentShader =
                `uniform vec4 fog;\nuniform float glow;\n${shader.fragmentShader}`
                    .replace(
                        "#include <emissivemap_fragment>",
                        "$&\ntotalEmissiveRadiance += glow * diffuseColor.rgb;",
                    )
                    .replace(
                        "#include <fog_fragment>",
                        `${fogTo("fog.rgb")}\ngl_FragColor.rgb = clamp(gl_FragColor.rgb, 0.0, 6e4);`,
                    );
        };
    }

    update(data: MaterialData, piece: Piece, instance: Instance): void {
        setCommon(this, data, instance);
        setBlend(this, data.blend, true);
        this.swell.value = instance.swell;
        this.glow.value = instance.glow;
        this.color.fromArray(data.base_color).multiply(new Color().fromArray(instance.tint));
        this.opacity = data.base_color[3] * instance.tint[3];
        this.metalness = data.specular_glossiness ? 0 : data.metallic;
        this.roughness = data.roughness;
        this.emissive.fromArray(data.emissive);
        this.emissiveIntensity = data.emissive_strength;
        this.aoMapIntensity = data.occlusion_strength;
        // A bitangent that three.js derives points along v, which runs down here.
        const up = piece.geometry.hasAttribute("tangent") ? 1 : -1;
        this.normalScale.set(1, up).multiplyScalar(data.normal_scale);
        this.clearcoatNormalScale.set(1, up).multiplyScalar(data.clearcoat_normal_scale);
        this.updateExtensions(data);
    }

    updateMaps(id: bigint, data: MaterialData, textures: Textures, time: number): void {
        const scrolled = data.scroll.map((speed) => speed * time);
        const channels = MAPS.map(([slot, name, isColor]) => {
            const texture = textures.get(data[name], isColor, `${id} ${name}`);
            if (texture) {
                mapMatrix(data[name], scrolled, texture.matrix);
            }
            this[slot] = texture;
            return texture?.channel;
        });
        noteTraits(this, [...channels, data.blend, data.two_sided]);
    }

    private updateExtensions(data: MaterialData): void {
        const reflectance = data.specular_glossiness ? USUAL_REFLECTANCE : 1;
        this.ior = data.ior === 0 ? 1e3 : Math.max(data.ior, 1);
        this.specularIntensity = data.specular;
        this.specularColor.fromArray(data.specular_color).multiplyScalar(1 / reflectance);
        this.clearcoat = data.clearcoat;
        this.clearcoatRoughness = data.clearcoat_roughness;
        this.sheen = Number(data.sheen_color.some(Boolean));
        this.sheenColor.fromArray(data.sheen_color);
        this.sheenRoughness = data.sheen_roughness;
        this.transmission = data.transmission;
        this.thickness = data.thickness;
        this.attenuationColor.fromArray(data.attenuation_color);
        this.attenuationDistance = data.attenuation_distance || Infinity;
        this.dispersion = data.dispersion;
        this.iridescence = data.iridescence;
        this.iridescenceIOR = data.iridescence_ior;
        this.iridescenceThicknessMinimum = data.iridescence_thinnest;
        this.iridescenceThicknessMaximum = data.iridescence_thickest;
        this.anisotropy = data.anisotropy;
        this.anisotropyRotation = data.anisotropy_rotation;
    }
}
