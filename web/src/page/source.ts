// Where messages come from: the server, or the page itself when it was saved with a scene in it.
import { type MessageListener, MessageSplitter } from "../stream/messages.ts";

/** In milliseconds. */
const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 4000;

export interface Listener {
    message: MessageListener;
    progress(share: number): void;
    connected(isConnected: boolean): void;
}

/** False if the page holds none. */
export function readSavedMessages(listener: Listener): boolean {
    const elements = document.querySelectorAll('script[type="application/octet-stream"]');
    const splitter = new MessageSplitter(listener.message);
    for (const element of elements) {
        const text = atob(element.textContent ?? "");
        const bytes = new Uint8Array(text.length);
        for (let at = 0; at < text.length; at++) {
            bytes[at] = text.charCodeAt(at);
        }
        splitter.push(bytes);
        element.remove();
    }
    return elements.length > 0;
}

/** A socket that opens itself again whenever it closes. */
export class Connection {
    private socket: WebSocket | null = null;
    private pause = FIRST_PAUSE;

    get isOpen(): boolean {
        return this.socket !== null;
    }

    open(listener: Listener): void {
        const folder = location.pathname.replace(/\/?$/, "/");
        const socket = new WebSocket(`${location.origin.replace("http", "ws")}${folder}stream`);
        const splitter = new MessageSplitter(listener.message);
        socket.binaryType = "arraybuffer";
        socket.onopen = () => {
            this.socket = socket;
            this.pause = FIRST_PAUSE;
            listener.connected(true);
        };
        socket.onmessage = ({ data }) => {
            splitter.push(new Uint8Array(data));
            listener.progress(splitter.progress);
        };
        socket.onclose = () => {
            this.socket = null;
            listener.connected(false);
            setTimeout(() => this.open(listener), this.pause);
            this.pause = Math.min(2 * this.pause, LONGEST_PAUSE);
        };
    }

    /** False, and nothing is sent, while there is no connection. */
    send(request: object): boolean {
        this.socket?.send(JSON.stringify(request));
        return this.isOpen;
    }
}
