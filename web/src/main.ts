// Starts the page, and connects it to its server if it has one.
import { Elements } from "./page/elements.ts";
import { forwardGamepads } from "./page/gamepads.ts";
import { forwardKeyboard, forwardPointer, type Post } from "./page/input.ts";
import { Player } from "./page/player.ts";
import { Connection, type Listener, readSavedMessages } from "./page/source.ts";

const LOST = "The connection is lost. Trying again…";

const elements = new Elements();
const connection = new Connection();
const player = new Player(elements, (request) => connection.send(request));
const post: Post = (event, fields) => connection.send({ event, ...fields });

function postSize(): void {
    const [width, height] = [innerWidth, innerHeight].map((side) =>
        Math.min(Math.round(side * devicePixelRatio), 16384),
    );
    post("RESIZE", { width, height, value: devicePixelRatio });
}

function introduce(): void {
    const draws = player.painter ? ["meshes", "shadows", "aa", "bloom", "baked", "layers"] : [];
    const largest_texture = player.painter?.largestTexture ?? 0;
    post("VIEWER", {
        text: JSON.stringify({ draws, largest_texture, touch: navigator.maxTouchPoints > 0 }),
    });
    postSize();
    for (const asset of player.assets.awaited) {
        connection.send({ asset });
    }
}

const listener: Listener = {
    message: (letters, body) => player.receive(letters, body),
    progress: (share) => elements.showProgress(share),
    connected(isConnected) {
        elements.say("status", isConnected ? "" : LOST);
        player.remote.giveUp();
        if (isConnected) {
            introduce();
        }
    },
};

addEventListener("resize", () => player.redraw());
elements.local.addEventListener("webglcontextrestored", () => player.redraw());
if (!readSavedMessages(listener)) {
    elements.offerRemote();
    elements.remoteSwitch.checked = !player.painter;
    elements.remoteSwitch.addEventListener("change", () => {
        elements.stage.focus();
        elements.say("status", connection.isOpen ? "" : LOST);
        player.redraw();
    });
    addEventListener("resize", postSize);
    forwardKeyboard(post);
    forwardPointer(elements.stage, () => player.settings, post);
    forwardGamepads(post);
    connection.open(listener);
}
