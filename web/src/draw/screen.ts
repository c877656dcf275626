// Passes that run a shader over a whole picture.
import * as three from "three";

export class ScreenPass extends three.Mesh<three.BufferGeometry, three.ShaderMaterial> {
    private readonly camera = new three.OrthographicCamera();

    /** The shader has `vAt`, from 0 to 1, with y up. */
    constructor(fragmentShader: string) {
        const vertexShader = /* glsl */ `
            varying vec2 vAt;
            void main() {
                vAt = uv;
                gl_Position = vec4(position.xy, 0.0, 1.0);
            }`;
        super(
            new three.PlaneGeometry(2, 2),
            new three.ShaderMaterial({
                vertexShader,
                fragmentShader: `varying vec2 vAt;\n${fragmentShader}`,
                blending: three.NoBlending,
                depthTest: false,
                depthWrite: false,
            }),
        );
        this.frustumCulled = false;
    }

    run(
        renderer: three.WebGLRenderer,
        target: three.WebGLRenderTarget | null,
        values: object,
    ): void {
        setUniforms(this.material, values);
        renderer.setRenderTarget(target);
        renderer.render(this, this.camera);
    }
}

export function setUniforms(material: three.ShaderMaterial, values: object): void {
    for (const [name, value] of Object.entries(values)) {
        material.uniforms[name] ??= { value };
        material.uniforms[name].value = value;
    }
}
