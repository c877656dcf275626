// Checks the decoder against the C codec's vectors, which come on standard input: an operation as
// JSON, then its batch in hexadecimal.
import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { decodeOperations, defaults } from "../src/stream/decode.ts";
import type { Field } from "../src/stream/layout.ts";
import { MessageSplitter } from "../src/stream/messages.ts";
import { OPERATIONS, type Operation } from "../src/stream/schema.ts";

type Values = Record<string, unknown>;

function numbersOf(field: Field, value: unknown): unknown[] {
    const isBytes = field.type === "u8" && field.count && typeof value === "string";
    const isList = typeof value === "object" && value !== null;
    const list = isBytes ? Buffer.from(value, "base64") : isList ? (value as number[]) : [value];
    return [...list].map((each) =>
        field.type === "f32" ? Math.fround(Number(each)) + 0 : String(each),
    );
}

/** The JSON leaves out defaults, and the lengths of arrays. */
function compare(fields: Field[], decoded: Values, given: Values): void {
    const lengths = fields.map((field) => field.count);
    const expected = { ...defaults<Values>(fields), ...given };
    for (const field of fields.filter(({ name }) => !lengths.includes(name))) {
        const [actual, wanted] = [decoded[field.name], expected[field.name]];
        if (typeof field.type === "object" && "fields" in field.type) {
            const [records, wantedRecords] = [actual, wanted].map(
                (each) => [each].flat() as Values[],
            );
            assert.equal(records.length, wantedRecords.length, field.name);
            for (const [index, record] of records.entries()) {
                compare(field.type.fields, record, wantedRecords[index]);
            }
        } else {
            const empty = field.count ? [] : undefined;
            assert.deepEqual(
                numbersOf(field, actual ?? empty),
                numbersOf(field, wanted ?? empty),
                field.name,
            );
        }
    }
}

const lines = (await text(process.stdin)).trim().split("\n");
const operations: Operation[] = [];
const splitter = new MessageSplitter((_, body) => operations.push(...decodeOperations(body)));
const bytes = Buffer.from(lines.filter((_, index) => index % 2 === 1).join(""), "hex");
for (let at = 0; at < bytes.length; at += 13) {
    splitter.push(bytes.subarray(at, at + 13));
}
assert.equal(operations.length, lines.length / 2);
for (const [index, { op, id, data }] of operations.entries()) {
    const given = JSON.parse(lines[2 * index]);
    const fields = Object.values(OPERATIONS).find((layout) => layout.op === given.op)?.fields ?? [];
    assert.deepEqual([op, id], [given.op, BigInt(given.id ?? 0)]);
    compare(fields, data as Values, given);
}
console.log(operations.length);
