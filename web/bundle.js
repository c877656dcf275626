// node bundle.js SOURCES OUTPUT: puts the client's script into its page, which may run no other.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const [sources, output] = process.argv.slice(2);
const packages = fileURLToPath(new URL("node_modules", import.meta.url));
const bundle = await build({
    entryPoints: [`${sources}/main.ts`],
    nodePaths: [packages],
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    write: false,
});
const licence = readFileSync(`${packages}/three/LICENSE`, "utf8");
const script = `${bundle.outputFiles[0].text}/* three.js: ${licence} */`;
const page = readFileSync(`${sources}/page.html`, "utf8")
    .replace("SCRIPT_HASH", `sha256-${createHash("sha256").update(script).digest("base64")}`)
    .replace("<!-- SCRIPT -->", () => `<script type="module">${script}</script>`);
writeFileSync(output, page);
