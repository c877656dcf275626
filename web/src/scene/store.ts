// The page's copy of the scene. Records are replaced and never changed, so identity tells what is new.
import { defaults } from "../stream/decode.ts";
import * as stream from "../stream/schema.ts";
import { CAMERA, Interpolation } from "./interpolation.ts";
import { collect, removeEntry } from "./lifetime.ts";
import { Picture } from "./picture.ts";

export class Store {
    readonly textures = new Map<bigint, Picture>();
    readonly materials = new Map<bigint, stream.MaterialData>();
    readonly meshes = new Map<bigint, stream.MeshData>();
    readonly skins = new Map<bigint, stream.SkinData>();
    readonly clips = new Map<bigint, stream.ClipData>();
    readonly styles = new Map<bigint, stream.StylesData>();
    readonly fonts = new Map<bigint, stream.FontData>();
    readonly instances = new Map<bigint, stream.Instance>();
    readonly lights = new Map<bigint, stream.Light>();
    readonly playbacks = new Map<bigint, stream.Playback>();
    readonly layers = new Map<bigint, stream.LayerList>();
    readonly children = new Map<bigint, Set<bigint>>();
    readonly released = new Set<bigint>();
    readonly interpolation = new Interpolation();
    /** The names of the operations that this client does not draw. */
    readonly skipped = new Set<string>();
    camera: stream.Camera | null = null;
    environment = defaults(stream.ENVIRONMENT);
    effects = defaults(stream.EFFECTS);
    private collectedAt = 0;

    get resources(): Map<bigint, object>[] {
        const { textures, materials, meshes, skins, clips, styles, fonts } = this;
        return [textures, materials, meshes, skins, clips, styles, fonts];
    }

    get entries(): Map<bigint, object>[] {
        return [this.instances, this.lights, this.playbacks, this.layers];
    }

    /** `now` is in seconds. */
    apply(batch: stream.Operation[], now: number): void {
        for (const operation of batch) {
            if (!this.applyResource(operation) && !this.applyEntry(operation)) {
                this.applySetting(operation);
            }
        }
        this.interpolation.finishBatch(now, (id) =>
            id === CAMERA
                ? this.camera
                : (this.instances.get(id) ?? this.lights.get(id) ?? this.playbacks.get(id)),
        );
        if (this.released.size > 0 && now - this.collectedAt > 1) {
            this.collectedAt = now;
            collect(this);
        }
    }

    private applyResource({ op, id, data }: stream.Operation): boolean {
        switch (op) {
            case "set_texture":
                this.textures.set(id, new Picture(data, this.textures.get(id)));
                break;
            case "update_texture":
                this.textures.get(id)?.update(data);
                return true;
            case "set_material":
                this.materials.set(id, data);
                break;
            case "set_mesh":
                this.meshes.set(id, data);
                break;
            case "set_skin":
                this.skins.set(id, data);
                break;
            case "set_clip":
                this.clips.set(id, data);
                break;
            case "set_styles":
                this.styles.set(id, data);
                break;
            case "set_font":
                this.fonts.set(id, data);
                break;
            case "release":
                this.released.add(id);
                return true;
            default:
                return false;
        }
        this.released.delete(id);
        return true;
    }

    private applyEntry({ op, id, data }: stream.Operation): boolean {
        switch (op) {
            case "set_instance":
                this.place(this.instances, id, data);
                return true;
            case "set_light":
                this.place(this.lights, id, data);
                return true;
            case "move":
                this.move(id, data);
                return true;
            case "move_many":
                this.moveMany(data);
                return true;
            case "play":
                this.interpolation.noteChange(id, this.playbacks.get(id));
                this.playbacks.set(id, { ...data, clip: data.clip || this.clipNamed(data) });
                return true;
            case "set_layers":
                this.layers.set(id, data);
                return true;
            case "remove":
                removeEntry(this, id);
                return true;
            default:
                return false;
        }
    }

    private applySetting({ op, id, data }: stream.Operation): void {
        if (op === "set_camera") {
            this.interpolation.noteChange(CAMERA, this.camera);
            this.camera = data;
        } else if (op === "set_environment") {
            this.environment = data;
        } else if (op === "set_effects") {
            this.effects = data;
        } else if (op === "tick") {
            this.interpolation.tick(data.time);
        } else if (op === "snap" || op === "snap_camera") {
            this.interpolation.snap(id);
        } else if (op === "clear") {
            this.clear();
        } else {
            this.skipped.add(op);
        }
    }

    private clear(): void {
        const { children, released, skipped, interpolation } = this;
        for (const table of [...this.resources, ...this.entries, children, released, skipped]) {
            table.clear();
        }
        interpolation.clear();
        this.camera = null;
        this.environment = defaults(stream.ENVIRONMENT);
        this.effects = { ...defaults(stream.EFFECTS), shadows: true, aa: true, ao: true };
    }

    private place<Entry extends stream.Instance | stream.Light>(
        table: Map<bigint, Entry>,
        key: bigint,
        entry: Entry,
    ): void {
        const before = table.get(key);
        this.interpolation.noteChange(key, before);
        table.set(key, entry);
        if (before?.parent !== entry.parent) {
            this.children.get(before?.parent ?? 0n)?.delete(key);
            this.children.set(
                entry.parent,
                (this.children.get(entry.parent) ?? new Set<bigint>()).add(key),
            );
        }
    }

    private move(key: bigint, change: Partial<stream.Transform>): void {
        const instance = this.instances.get(key);
        if (instance) {
            this.place(this.instances, key, { ...instance, ...change });
        }
    }

    private moveMany({ keys, positions, rotations, scales }: stream.Moves): void {
        keys?.forEach((key, index) => {
            const change: Partial<stream.Transform> = {};
            const [triple, quad] = [3 * index, 4 * index];
            if (positions) {
                change.position = [positions[triple], positions[triple + 1], positions[triple + 2]];
            }
            if (rotations) {
                const [x, y, z, w] = rotations.subarray(quad, quad + 4);
                change.rotation = [x, y, z, w];
            }
            if (scales) {
                change.scale = [scales[triple], scales[triple + 1], scales[triple + 2]];
            }
            this.move(key, change);
        });
    }

    private clipNamed({ name, root }: stream.Playback): bigint {
        const found = [...this.clips].findLast(
            ([id, clip]) =>
                clip.name === name && (!root || clip.root === root) && !this.released.has(id),
        );
        return found?.[0] ?? 0n;
    }
}
