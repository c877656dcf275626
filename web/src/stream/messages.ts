// Finds messages in bytes that arrive in pieces. Each starts with four letters, a version and a length.

export const HEADER_BYTES = 16;

export type Bytes = Uint8Array<ArrayBuffer>;
export type MessageListener = (letters: string, body: Bytes) => void;

/** What the target says of itself. */
export interface Settings {
    width: number;
    height: number;
    title: string;
    ownsCamera: boolean;
    relativeMouse: boolean;
    plays: boolean;
}

export class MessageSplitter {
    private readonly header = new Uint8Array(HEADER_BYTES);
    private readonly listener: MessageListener;
    private part: Bytes = this.header;
    private filled = 0;

    constructor(listener: MessageListener) {
        this.listener = listener;
    }

    /** The share of the present message that has come. */
    get progress(): number {
        return this.part === this.header ? 0 : this.filled / this.part.length;
    }

    push(piece: Uint8Array): void {
        for (let at = 0; at < piece.length || this.filled === this.part.length; ) {
            const taken = piece.subarray(at, at + this.part.length - this.filled);
            this.part.set(taken, this.filled);
            this.filled += taken.length;
            at += taken.length;
            if (this.filled === this.part.length) {
                this.finishPart();
            }
        }
    }

    private finishPart(): void {
        const part = this.part;
        this.filled = 0;
        if (part === this.header) {
            this.part = new Uint8Array(Number(new DataView(part.buffer).getBigUint64(8, true)));
        } else {
            this.part = this.header;
            this.listener(String.fromCharCode(...this.header.subarray(0, 4)), part);
        }
    }
}
