"""The figure's metallic-roughness materials. A film recolours `accent` to tell actors apart."""

from typing import NamedTuple

import bpy


class Material(NamedTuple):
    colour: tuple[float, float, float]  # linear
    metallic: float
    roughness: float
    glows: bool = False


MATERIALS = {
    "cloth": Material((0.74, 0.72, 0.68), 0, 0.85),
    "webbing": Material((0.11, 0.125, 0.15), 0, 0.9),
    "rubber": Material((0.035, 0.038, 0.045), 0, 0.58),
    "accent": Material((0.80, 0.16, 0.02), 0, 0.45),
    "shell": Material((0.82, 0.82, 0.80), 0, 0.24),
    "metal": Material((0.62, 0.64, 0.67), 1, 0.32),
    "visor": Material((1.0, 0.68, 0.24), 1, 0.07),
    "lamp": Material((0.25, 0.75, 1.0), 0, 0.3, glows=True),
}


def create(name: str) -> bpy.types.Material:
    wanted = MATERIALS[name]
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    material.use_backface_culling = True
    inputs = material.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = (*wanted.colour, 1)
    inputs["Metallic"].default_value = wanted.metallic
    inputs["Roughness"].default_value = wanted.roughness
    if wanted.glows:
        inputs["Emission"].default_value = (*wanted.colour, 1)
    return material


def add_maps(
    material: bpy.types.Material, normal: bpy.types.Image, occlusion: bpy.types.Image
) -> None:
    nodes, links = material.node_tree.nodes, material.node_tree.links
    bumps, shade = nodes.new("ShaderNodeTexImage"), nodes.new("ShaderNodeTexImage")
    bumps.image, shade.image = normal, occlusion
    mapping = nodes.new("ShaderNodeNormalMap")
    links.new(bumps.outputs["Color"], mapping.inputs["Color"])
    links.new(mapping.outputs["Normal"], nodes["Principled BSDF"].inputs["Normal"])
    # Blender's own shading does not use an occlusion map, but its glTF exporter reads one from a
    # node group of this name.
    output = nodes.new("ShaderNodeGroup")
    output.node_tree = bpy.data.node_groups.new("glTF Material Output", "ShaderNodeTree")
    output.node_tree.inputs.new("NodeSocketFloat", "Occlusion")
    links.new(shade.outputs["Color"], output.inputs["Occlusion"])
