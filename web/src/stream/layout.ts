// The form of the tables in schema.ts.

export type NumberType = "u8" | "u16" | "u32" | "i32" | "f32" | "f64" | "u64";

export interface Field<Name extends string = string> {
    name: Name;
    type: NumberType | "bool" | "string" | { members: readonly string[] } | { fields: Field[] };
    /** How many values it has, or each element of an array has. */
    width?: number;
    /** For an array, the field that holds its length. */
    count?: Name;
    initial?: number[];
}

export type Layout<Shape> = Field<keyof Shape & string>[];

export interface OperationLayout {
    op: string;
    hasId: boolean;
    fields: Field[];
}
