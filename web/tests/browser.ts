// Drives Chromium for tests/web. Each line of input is a JSON list of an action's name and its
// arguments, and is answered by a line.
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const browser = await chromium.launch({
    executablePath: process.argv[2],
    args: ["--enable-unsafe-swiftshader", "--use-angle=swiftshader", "--disable-quic"],
});
const page = await browser.newPage();
const complaints: string[] = [];
page.setDefaultTimeout(90_000);
page.on("pageerror", (error) => complaints.push(String(error.stack)));
page.on("console", (message) => {
    if (message.type() === "error" && !message.text().includes("WebSocket")) {
        complaints.push(message.text());
    }
});

const actions = {
    async open(url: string, width: number, height: number) {
        await page.setViewportSize({ width, height });
        await page.goto(url);
    },
    /** As base64, once it has come to rest, and without the controls that lie over it. */
    async picture() {
        await page.waitForSelector('#stage[aria-busy="false"]');
        const style = ".overlay { visibility: hidden }";
        return (await page.screenshot({ style })).toString("base64");
    },
    async drag(x: number, y: number, toX: number, toY: number) {
        await page.mouse.move(x, y);
        await page.mouse.down();
        await page.mouse.move(toX, toY, { steps: 2 });
        await page.mouse.up();
    },
    async wait(selector: string) {
        return (await page.waitForSelector(selector, { state: "attached" })).textContent();
    },
    press: (key: string) => page.keyboard.press(key),
    click: (selector: string) => page.click(selector),
    title: () => page.title(),
};

for await (const line of createInterface({ input: process.stdin })) {
    const [name, ...values] = JSON.parse(line) as [keyof typeof actions, ...never[]];
    const action: (...values: never[]) => Promise<unknown> = actions[name];
    const result = await action(...values).catch((error) => complaints.push(String(error)));
    console.log(JSON.stringify({ result, complaints: complaints.splice(0) }));
}
await browser.close();
