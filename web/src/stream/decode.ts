// Reads batches, as docs/stream.md lays them out. The library has already checked their values.
import type { Field, Layout, NumberType } from "./layout.ts";
import { OPERATIONS, type Operation } from "./schema.ts";

const ARRAYS = {
    u8: Uint8Array,
    u16: Uint16Array,
    u32: Uint32Array,
    i32: Int32Array,
    f32: Float32Array,
    f64: Float64Array,
    u64: BigUint64Array,
};

const SCALARS: Record<NumberType, (view: DataView, at: number) => number | bigint> = {
    u8: (view, at) => view.getUint8(at),
    u16: (view, at) => view.getUint16(at, true),
    u32: (view, at) => view.getUint32(at, true),
    i32: (view, at) => view.getInt32(at, true),
    f32: (view, at) => view.getFloat32(at, true),
    f64: (view, at) => view.getFloat64(at, true),
    u64: (view, at) => view.getBigUint64(at, true),
};

const UTF8 = new TextDecoder("utf-8", { ignoreBOM: true });

function initialValue({ type, width, count, initial }: Field): unknown {
    if (typeof type === "object") {
        return "members" in type ? type.members[0] : count ? [] : defaults(type.fields);
    }
    if (count) {
        return null;
    }
    if (width) {
        return initial?.slice() ?? new Array(width).fill(0);
    }
    const number = initial?.[0] ?? 0;
    return type === "bool" ? number !== 0 : type === "string" ? "" : type === "u64" ? 0n : number;
}

export function defaults<Shape>(fields: Layout<Shape> | Field[]): Shape {
    return Object.fromEntries(fields.map((field) => [field.name, initialValue(field)])) as Shape;
}

class Reader {
    at = 0;
    private readonly bytes: Uint8Array;
    private readonly view: DataView;

    constructor(bytes: Uint8Array) {
        this.bytes = bytes;
        this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    }

    scalar(type: NumberType): number | bigint {
        const value = SCALARS[type](this.view, this.at);
        this.at += ARRAYS[type].BYTES_PER_ELEMENT;
        return value;
    }

    /** Reads a length, and gives where that much ends. */
    end(): number {
        return Number(this.scalar("u32")) + this.at;
    }

    record(fields: Field[], end: number): object {
        const record: Record<string, unknown> = {};
        for (const field of fields) {
            if (this.at >= end) {
                record[field.name] = initialValue(field);
            } else if (field.count) {
                record[field.name] = this.array(field, Number(record[field.count]));
            } else if (field.width) {
                record[field.name] = Array.from({ length: field.width }, () => this.value(field));
            } else {
                record[field.name] = this.value(field);
            }
        }
        this.at = end;
        return record;
    }

    /** A copy, so that it is aligned and does not keep the whole batch alive. */
    private take(size: number): ArrayBuffer {
        if (this.at + size > this.bytes.length) {
            throw new RangeError(`the batch ends inside a field at byte ${this.at}`);
        }
        this.at += size;
        return new Uint8Array(this.bytes.subarray(this.at - size, this.at)).buffer;
    }

    private value({ type }: Field): unknown {
        if (typeof type === "object") {
            return "members" in type
                ? type.members[Number(this.scalar("u32"))]
                : this.record(type.fields, this.end());
        }
        if (type === "string") {
            return UTF8.decode(this.take(Number(this.scalar("u32"))));
        }
        return type === "bool" ? this.scalar("u8") !== 0 : this.scalar(type);
    }

    private array(field: Field, count: number): unknown {
        const { type, width = 1 } = field;
        if (this.scalar("u8") === 0) {
            return initialValue(field);
        }
        if (typeof type === "object" || type === "string" || type === "bool") {
            return Array.from({ length: count * width }, () => this.value(field));
        }
        return new ARRAYS[type](this.take(count * width * ARRAYS[type].BYTES_PER_ELEMENT));
    }
}

/** Takes what follows a batch's header. Operations of an unknown number are left out. */
export function decodeOperations(body: Uint8Array): Operation[] {
    const reader = new Reader(body);
    const operations: Operation[] = [];
    while (reader.at < body.length) {
        const end = reader.end();
        const layout = OPERATIONS[Number(reader.scalar("u16"))];
        if (layout) {
            const id = layout.hasId ? reader.scalar("u64") : 0n;
            const data = reader.record(layout.fields, end);
            operations.push({ op: layout.op, id, data } as Operation);
        }
        reader.at = end;
    }
    return operations;
}
