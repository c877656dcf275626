"""VTK, the renderer inside F3D, through its own glTF importer and EGL."""

import re

import numpy as np
from vtkmodules.vtkCommonCore import vtkUnsignedCharArray, vtkVersion
from vtkmodules.vtkIOImport import vtkGLTFImporter
from vtkmodules.vtkRenderingCore import vtkRenderer
from vtkmodules.vtkRenderingOpenGL2 import vtkEGLRenderWindow

from common import Draw, Job, measure
from glb import Glb


def open_scene(job: Job) -> tuple[Draw, str, str]:
    width, height = job["width"], job["height"]
    renderer, window, importer = vtkRenderer(), vtkEGLRenderWindow(), vtkGLTFImporter()
    window.SetSize(width, height)
    window.SetMultiSamples(0)
    window.SetOffScreenRendering(True)
    window.SwapBuffersOff()
    window.AddRenderer(renderer)
    importer.SetFileName(job["file"])
    importer.SetRenderWindow(window)
    importer.Update()
    for actor in renderer.GetActors():
        actor.GetProperty().BackfaceCullingOn()
        for name in ("albedoTex", "normalTex", "materialTex"):
            if texture := actor.GetProperty().GetTexture(name):
                texture.SetMaximumAnisotropicFiltering(1)
    glb = Glb(job["file"])  # for the camera path
    camera = renderer.GetActiveCamera()
    camera.SetViewAngle(np.degrees(glb.lens["yfov"]))
    camera.SetClippingRange(glb.lens["znear"], glb.lens["zfar"])
    pixels = vtkUnsignedCharArray()

    def draw(t: float) -> np.ndarray:
        _, up, back, eye = glb.pose(t)[glb.camera, :3].T
        camera.SetPosition(*eye)
        camera.SetFocalPoint(*(eye - back))
        camera.SetViewUp(*up)
        window.Render()
        window.GetRGBACharPixelData(0, 0, width - 1, height - 1, 0, pixels)
        return np.asarray(pixels).reshape(height, width, 4)[::-1]

    window.Initialize()
    device = " ".join(
        re.findall(r"OpenGL (?:renderer|version) string: +(.*)", window.ReportCapabilities())
    )
    return draw, f"VTK {vtkVersion.GetVTKVersion()}", device


if __name__ == "__main__":
    measure(open_scene)
