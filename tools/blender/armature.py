"""Creates Blender's armature for the skeleton, and an action for each clip."""

from math import pi

import bpy
from clips import FRAMES_PER_SECOND, Clip
from mathutils import Matrix
from pose import solve
from skeleton import JOINTS

TO_BLENDER = Matrix.Rotation(pi / 2, 4, "X")  # In Blender, +Z is up and the figure faces -Y.


def create() -> bpy.types.Object:
    rig = bpy.data.objects.new("figure", bpy.data.armatures.new("figure"))
    bpy.context.collection.objects.link(rig)
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    for name, joint in JOINTS.items():
        bone = rig.data.edit_bones.new(name)
        bone.head, bone.tail = TO_BLENDER @ joint.head, TO_BLENDER @ joint.tail
        bone.parent = rig.data.edit_bones[joint.parent] if joint.parent else None
    bpy.ops.object.mode_set(mode="OBJECT")
    rig.animation_data_create()
    return rig


def _key(action: bpy.types.Action, bone: str, channel: str, values: list) -> None:
    for index, column in enumerate(zip(*values)):
        curve = action.fcurves.new(
            f'pose.bones["{bone}"].{channel}', index=index, action_group=bone
        )
        curve.keyframe_points.add(len(column))
        for frame, (key, value) in enumerate(zip(curve.keyframe_points, column)):
            key.co, key.interpolation = (frame, value), "LINEAR"


def bake(rig: bpy.types.Object, clip: Clip) -> None:
    """Keys every frame of the clip, as an action on a track of its own."""
    frames = range(round(clip.seconds * FRAMES_PER_SECOND) + 1)
    poses = [clip.pose(frame / FRAMES_PER_SECOND) for frame in frames]
    solved = [solve(pose) for pose in poses]
    action = bpy.data.actions.new(clip.name)
    action.id_root = "OBJECT"
    for name, joint in JOINTS.items():
        axes = (TO_BLENDER.inverted() @ rig.data.bones[name].matrix_local).to_quaternion()
        keys = []
        for turns in solved:
            local = turns[joint.parent].inverted() @ turns[name] if joint.parent else turns[name]
            keys.append(axes.inverted() @ local @ axes)
            if len(keys) > 1 and keys[-1].dot(keys[-2]) < 0:
                keys[-1].negate()
        _key(action, name, "rotation_quaternion", keys)
        if not joint.parent:
            moves = [axes.inverted() @ (pose.vector("hips_at") - joint.head) for pose in poses]
            _key(action, name, "location", moves)
    track = rig.animation_data.nla_tracks.new()
    track.name = clip.name
    track.strips.new(clip.name, 0, action)
    track.mute = True
