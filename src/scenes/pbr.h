/* The part of a frame that is lit physically: posed models, lights, mirrors, a sky and a lens.
 *
 * Light is linear, and 1 is the radiance of a white screen. "Before" is the moment at which the
 * shutter opened; it is read only if tl_pbr_needs_motion. */
#pragma once

#include "formats/pose.h"
#include "scenes/asset.h"

typedef struct {
    tl_vec3 centre;
    double radius;
} tl_sphere;

/* Many small rigid pieces cost one draw for each 256 if they are one mesh, with a joint each. */
typedef struct {
    const tl_pose *pose, *pose_before; /* of one model; NULL for the second means no change */
    tl_mat4 world, world_before;
    const tl_model_material *materials; /* in place of the model's own, and as many; or NULL */
    int shown_nodes;                    /* so many of its first nodes are drawn; 0 hides it */
    int first_caster;                   /* the nodes before this one cast no shadow */
    bool shows_weights;
    int weighed_node; /* the joint whose weights show, or −1 for a colour for each joint */
    tl_sphere bounds; /* if it has a radius: out of its sight the instance is not drawn */
} tl_model_instance;

typedef struct {
    bool is_point;
    tl_vec3 place;  /* its position, or else the unit direction toward it */
    tl_vec3 colour; /* the irradiance that it gives; a point's is that at a distance of 1 */
    double radius;  /* of a point, or in radians of a sun: it softens the shadows */
} tl_light;

typedef enum { TL_MARS_SKY, TL_STUDIO_SKY, TL_WHITE_SKY } tl_sky_kind;

/* What lies all round, and lights everything. */
typedef struct {
    tl_sky_kind kind;
    const tl_asset *panorama; /* in place of that; its middle lies toward +X */
    double turn;              /* radians about +Y */
    double sun_elevation;     /* of the Mars sky, whose Sun lies toward +Z before the turn */
    double ground;            /* the height of that sky's plain */
    double strength;
    bool is_hidden; /* the frame's backdrop shows in its place */
} tl_surroundings;

typedef enum { TL_FILMIC, TL_NEUTRAL, TL_REINHARD, TL_CLIPPED } tl_tone_mapping;

typedef struct {
    double exposure; /* a factor */
    tl_tone_mapping tone_mapping;
    double bloom;    /* the share of all light that is scattered */
    double aperture; /* the lens's diameter; 0 keeps all sharp */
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

enum { TL_MAX_LIGHTS = 4, TL_MAX_MIRRORS = 2, TL_MAX_BODIES = 24 };

/* Indoors: strips in a ceiling take the place of the sky, and point lights shine nowhere else. */
typedef struct {
    bool exists;
    tl_mat4 box;     /* places the cube from −1 to 1 */
    tl_vec3 light;   /* of a white floor */
    double daylight; /* the share of the sky's light that comes in */
    /* Indoors and out, these hide some of that soft light from what is near them. */
    tl_sphere bodies[TL_MAX_BODIES];
    int body_count;
} tl_room;

typedef struct tl_pbr_frame {
    /* The same models in the same order in every frame, until the scene's data changes. */
    const tl_model_instance *instances;
    int instance_count;
    tl_light lights[TL_MAX_LIGHTS];
    int light_count;
    bool has_shadows; /* of the first light */
    /* The share of the sky's light that this shadow takes too, from nodes that cast none. It stands
     * in for the sky's own shadows on a floor. */
    double sky_shadow;
    tl_vec3 centre; /* of a sphere round all that casts them */
    double radius;
    double caster_reach; /* how much farther toward a sun there are casters too */
    /* Each places the square from −1 to 1 in x and y, which reflects toward +Z. */
    tl_mat4 mirrors[TL_MAX_MIRRORS];
    int mirror_count;
    tl_surroundings sky;
    tl_lens lens;
    tl_mat4 camera_before; /* its pose */
    tl_stage stage;

    /* These need TL_INTERIORS, as does a relief in the same frame. */
    const tl_room *room; /* NULL if this is no set, and then that relief is left out */
    tl_mat4 pane;        /* as a mirror, but it is clear, and reflects to both sides */
    bool has_pane;
    bool may_spare_effort; /* see tl_spare_effort */
} tl_pbr_frame;

static inline bool tl_pbr_needs_motion(const tl_pbr_frame *pbr) {
    return pbr->stage == TL_STAGE_VELOCITY ||
           (pbr->stage == TL_STAGE_FINAL && pbr->lens.blurs_motion);
}
