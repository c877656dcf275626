"""pygfx on wgpu. Nodes sharing a mesh are instanced, and animation is evaluated with numpy."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache

import numpy as np
import pygfx as gfx
from pygfx.renderers.wgpu.engine.renderstate import LightRenderState

from common import Draw, Job, measure
from glb import Glb

Update = Callable[[np.ndarray], None]  # takes the world matrices of all nodes

ATTRIBUTES = {
    "POSITION": "positions",
    "NORMAL": "normals",
    "TANGENT": "tangents",
    "TEXCOORD_0": "texcoords",
    "JOINTS_0": "skin_indices",
    "WEIGHTS_0": "skin_weights",
}


def load_mesh(glb: Glb, index: int) -> tuple[gfx.Geometry, gfx.Material]:
    def texture(info: dict[str, int], colorspace: str = "physical") -> gfx.TextureMap:
        image = gfx.Texture(glb.image(info), dim=2, colorspace=colorspace, generate_mipmaps=True)
        return gfx.TextureMap(image, filter="linear", wrap="repeat")

    (primitive,) = glb.doc["meshes"][index]["primitives"]
    arrays = {ATTRIBUTES[name]: glb.array(i) for name, i in primitive["attributes"].items()}
    arrays["indices"] = glb.array(primitive["indices"]).reshape(-1, 3)
    arrays = {name: a.astype(np.uint32) if a.dtype.kind == "u" else a for name, a in arrays.items()}
    source = glb.doc["materials"][primitive["material"]]
    pbr = source["pbrMetallicRoughness"]
    material = gfx.MeshStandardMaterial(
        color=gfx.Color.from_physical(*pbr.get("baseColorFactor", [1, 1, 1])),
        roughness=pbr["roughnessFactor"],
        metalness=pbr["metallicFactor"],
        side="front",
        alpha_mode="solid",
    )
    if "baseColorTexture" in pbr:
        material.map = texture(pbr["baseColorTexture"], "tex-srgb")
    if "metallicRoughnessTexture" in pbr:
        material.roughness_map = material.metalness_map = texture(pbr["metallicRoughnessTexture"])
    if "normalTexture" in source:
        material.normal_map = texture(source["normalTexture"])
    return gfx.Geometry(**arrays), material


def bind_instances(mesh: gfx.InstancedMesh, nodes: list[int]) -> Update:
    def update(world: np.ndarray) -> None:
        mesh.instance_buffer.data["matrix"] = world[nodes].transpose(0, 2, 1)
        mesh.instance_buffer.update_full()

    return update


def bind_skin(mesh: gfx.SkinnedMesh, joints: list[int], unbind: np.ndarray) -> Update:
    skeleton = gfx.Skeleton([gfx.Bone() for _ in joints])
    skeleton.update = lambda: None  # the matrices are written below, all at once
    mesh.bind(skeleton, np.eye(4))

    def update(world: np.ndarray) -> None:
        skeleton.bone_matrices_buffer.data["bone_matrices"] = unbind @ world[joints].transpose(
            0, 2, 1
        )
        skeleton.bone_matrices_buffer.update_full()

    return update


def make_sun(glb: Glb, node: int, shadows: bool) -> gfx.DirectionalLight:
    sun = gfx.DirectionalLight(intensity=glb.lights[node]["intensity"], cast_shadow=shadows)
    axes = glb.world[node, :3, :3]
    sun.local.position = axes[:, 2]
    points = glb.world[[i for i, n in enumerate(glb.nodes) if "mesh" in n], :3, 3]
    x, y, z = np.abs(points @ axes).max(0) + 8
    camera = sun.shadow.camera
    camera.width, camera.height, camera.depth_range = 2 * x, 2 * y, (-2 * z, 2 * z)
    return sun


def open_scene(job: Job) -> tuple[Draw, str, str]:
    if job["shadows"]:  # pygfx has no setting for the size of shadow maps
        LightRenderState.shadow_map_size = property(lambda _: (2048, 2048), lambda *_: None)
    glb = Glb(job["file"])
    scene = gfx.Scene()
    scene.add(gfx.AmbientLight(intensity=np.pi * job["ambient"]))
    parts = cache(lambda index: load_mesh(glb, index))
    updates: list[Update] = []
    groups = defaultdict(list)
    for i, node in enumerate(glb.nodes):
        if "skin" in node:
            skin, mesh = glb.doc["skins"][node["skin"]], gfx.SkinnedMesh(*parts(node["mesh"]))
            updates.append(
                bind_skin(
                    mesh, skin["joints"], glb.array(skin["inverseBindMatrices"]).reshape(-1, 4, 4)
                )
            )
            scene.add(mesh)
        elif "mesh" in node:
            groups[node["mesh"]].append(i)
    # Instances near the camera go first, which saves overdraw.
    distance = np.linalg.norm(glb.world[:, :3, 3] - glb.world[glb.camera, :3, 3], axis=1)
    for index, nodes in groups.items():
        flat = np.ptp(parts(index)[0].positions.data[:, 1]) == 0  # the ground shades nothing
        mesh = gfx.InstancedMesh(*parts(index), len(nodes), render_order=int(flat))
        mesh.receive_shadow, mesh.cast_shadow = job["shadows"], job["shadows"] and not flat
        scene.add(mesh)
        update = bind_instances(mesh, sorted(nodes, key=distance.__getitem__))
        update(glb.world)
        if not job["static"]:
            updates.append(update)
    scene.add(*(make_sun(glb, i, job["shadows"]) for i in glb.lights))

    # pygfx's field of view refers to the mean of width and height.
    aspect = job["width"] / job["height"]
    fov = np.degrees(2 * np.arctan(np.tan(glb.lens["yfov"] / 2) * (1 + aspect) / 2))
    camera = gfx.PerspectiveCamera(fov, aspect, depth_range=(glb.lens["znear"], glb.lens["zfar"]))
    target = gfx.Texture(dim=2, size=(job["width"], job["height"], 1), format="rgba8unorm")
    renderer = gfx.WgpuRenderer(target, pixel_ratio=1, ppaa="none")

    def draw(t: float) -> np.ndarray:
        world = glb.pose(t)
        camera.local.matrix = world[glb.camera]
        for update in updates:
            update(world)
        renderer.render(scene, camera, clear=True, flush=False)
        # The sRGB colour buffer itself, without the output pass.
        return np.asarray(renderer.snapshot())

    info = renderer.device.adapter.info
    return (
        draw,
        f"pygfx {gfx.__version__}",
        f"{info['backend_type']} {info['device']} {info['description']}",
    )


if __name__ == "__main__":
    measure(open_scene)
