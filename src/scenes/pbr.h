/* The part of a frame that uses physically based rendering (PBR): posed models, lights, mirrors, an
 * environment and a camera lens.
 *
 * Light is linear, and 1 is the radiance of a white screen. Fields named "before" are for the
 * moment at which the shutter opened. They are read only if tl_pbr_needs_motion returns true. */
#pragma once

#include "formats/pose.h"
#include "scenes/asset.h"

typedef struct {
    tl_vec3 centre;
    double radius;
} tl_sphere;

/* A posed model in the world. To draw many small rigid pieces cheaply, make them one skinned mesh
 * with a joint for each piece: 256 pieces then take one draw call. */
typedef struct {
    /* Both are poses of the same model. A NULL pose_before means that the pose has not changed. */
    const tl_pose *pose, *pose_before;
    tl_mat4 world, world_before;
    const tl_model_material *materials; /* if not NULL, replaces the model's materials */
    int shown_nodes;  /* the number of nodes to draw, from the first; 0 hides the instance */
    int first_caster; /* the nodes with a lower index cast no shadow */
    bool shows_weights;
    int weights_joint; /* the joint whose weights are shown, or −1 to show all joints */
    tl_sphere bounds;  /* for frustum culling; a radius of 0 turns culling off */
} tl_model_instance;

typedef struct {
    bool is_point;
    tl_vec3 place;  /* a point light's position, or the unit direction toward a directional light */
    tl_vec3 colour; /* the irradiance; for a point light, at a distance of 1 */
    double radius;  /* softens the shadows; for a directional light it is in radians */
} tl_light;

typedef enum { TL_DUSTY_SKY, TL_STUDIO_SKY, TL_WHITE_SKY } tl_sky_kind;

/* The environment, which is both the background and the source of image-based lighting. */
typedef struct {
    tl_sky_kind kind;
    /* A panorama, if not NULL, replaces the procedural sky. Its centre lies toward +X. */
    const tl_asset *panorama;
    double turn;          /* radians about +Y */
    double sun_elevation; /* the elevation of the dusty sky's Sun, toward +Z before `turn` */
    double ground;        /* the height of the dusty sky's ground plane */
    double strength;
    bool is_hidden; /* if true, the frame's backdrop colour is drawn instead of the sky */
} tl_environment;

typedef enum { TL_FILMIC, TL_NEUTRAL, TL_REINHARD, TL_CLIPPED } tl_tone_mapping;

typedef struct {
    double exposure; /* the factor that multiplies all light before tone mapping */
    tl_tone_mapping tone_mapping;
    double bloom;    /* the fraction of the light that is scattered into bloom */
    double aperture; /* the lens's diameter; 0 turns depth of field off */
    double focus;    /* the distance that is sharp */
    bool blurs_motion, is_antialiased;
    bool avoids_floats; /* draws as if the GPU had no float targets */
} tl_lens;

typedef enum {
    TL_STAGE_FINAL,
    TL_STAGE_ALBEDO,
    TL_STAGE_NORMALS,
    TL_STAGE_ROUGHNESS,
    TL_STAGE_DEPTH,
    TL_STAGE_DIFFUSE,
    TL_STAGE_SPECULAR,
    TL_STAGE_SHADOW_MAP,
    TL_STAGE_STENCIL,
    TL_STAGE_VELOCITY,
} tl_stage;

/* A host lowers the quality level when the GPU cannot keep up. */
typedef enum {
    TL_QUALITY_FULL,
    TL_QUALITY_NO_BLUR, /* no depth of field and no motion blur */
    TL_QUALITY_LOWEST,  /* no antialiasing and no soft shadows either */
} tl_quality_level;

enum { TL_MAX_LIGHTS = 4, TL_MAX_MIRRORS = 2, TL_MAX_OCCLUDERS = 24 };

/* An indoor room. Inside the room, strip lights in the ceiling replace the light of the sky.
 * Point lights shine only inside the room. */
typedef struct {
    bool exists;
    tl_mat4 box;     /* transforms the cube with corners at ±1 into the room */
    tl_vec3 light;   /* the ceiling lights' strength, as the radiance of a white floor */
    double daylight; /* the fraction of the sky's light that enters */
    /* Spheres that cast ambient occlusion on nearby surfaces, both indoors and outdoors. */
    tl_sphere occluders[TL_MAX_OCCLUDERS];
    int occluder_count;
} tl_room;

typedef struct tl_pbr_frame {
    /* Every frame must list the same models in the same order, until the scene's data changes. */
    const tl_model_instance *instances;
    int instance_count;
    tl_light lights[TL_MAX_LIGHTS];
    int light_count;
    bool has_shadows; /* only the first light casts shadows */
    /* The fraction of the sky's light that the first light's shadow also removes from the nodes
     * before `first_caster`, such as a floor. This imitates the soft shadows that the sky would
     * cast. */
    double sky_shadow;
    tl_vec3 centre; /* the centre and radius of a sphere round all shadow casters */
    double radius;
    double caster_reach; /* how far outside the sphere, toward the Sun, a shadow caster may be */
    /* Each matrix transforms the square with corners at x, y = ±1 into a mirror. The square's +Z
     * side reflects. */
    tl_mat4 mirrors[TL_MAX_MIRRORS];
    int mirror_count;
    tl_environment sky;
    tl_lens lens;
    tl_mat4 camera_before; /* the camera's pose when the shutter opened */
    tl_stage stage;

    /* The remaining fields work only in a scene that lists TL_INTERIORS in scenes/scenes.def.
     * The same is true of a terrain in a PBR frame. */
    const tl_room *room; /* if NULL, the frame's terrain is not drawn either */
    tl_mat4 pane;        /* a glass pane, placed like a mirror; it reflects on both sides */
    bool has_pane;
    bool may_lower_quality; /* allows tl_set_quality_level of render/pbr/models.h to take effect */
} tl_pbr_frame;

static inline bool tl_pbr_needs_motion(const tl_pbr_frame *pbr) {
    return pbr->stage == TL_STAGE_VELOCITY ||
           (pbr->stage == TL_STAGE_FINAL && pbr->lens.blurs_motion);
}
