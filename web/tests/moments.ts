// Plays batches into the page's scene, and says what it would draw. Standard input is a JSON list
// of steps: a time on the page's clock, and a batch in hexadecimal or null to be told of that time.
import { json } from "node:stream/consumers";
import { Moment } from "../src/scene/moment.ts";
import { Store } from "../src/scene/store.ts";
import { decodeOperations } from "../src/stream/decode.ts";
import { HEADER_BYTES } from "../src/stream/messages.ts";

const store = new Store();
for (const [now, batch] of (await json(process.stdin)) as [number, string | null][]) {
    if (batch !== null) {
        store.apply(decodeOperations(Buffer.from(batch, "hex").subarray(HEADER_BYTES)), now);
        continue;
    }
    const { time, poses, lamps, eye } = new Moment(store, now, 0);
    const instances = Object.fromEntries([...poses].map(([key, { instance }]) => [key, instance]));
    const shown = { time, instances, lights: lamps.map(({ light }) => light), camera: eye?.camera };
    console.log(JSON.stringify(shown, (_, each) => (typeof each === "bigint" ? `${each}` : each)));
}
