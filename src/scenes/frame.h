/* The description of one frame: plain data that a scene fills in, and that the renderer and the
 * state JSON read. Positions are in world space; sizes on the screen are in CSS pixels. */
#pragma once

#include "base/shape.h"
#include "scenes/asset.h"
#include "scenes/camera.h"

/* sRGB as it shows on the screen, and opacity. */
typedef struct {
    float r, g, b, a;
} tl_colour;

typedef struct tl_node {
    const char *name;
    const struct tl_node *parent;
    tl_mat4 local, world;
    bool has_mesh, is_joint; /* in a model */
    const char *mistake;     /* what goes wrong at its transform, for the inspector; or NULL */
} tl_node;

typedef enum {
    /* map × (emissive + ambient + diffuse) + specular, in display values as OpenGL 1 did it.
     * The opacity is the diffuse colour's. */
    TL_PHONG,
    /* A sphere in linear light, with an atmosphere, glint on its water and lights by night. */
    TL_PLANET,
    /* A sphere of dust, as the Moon is, with a grey map. */
    TL_AIRLESS,
    /* A glowing sphere of the diffuse colour. */
    TL_STAR,
    /* The map, or else the diffuse colour, by Lambert's law in linear light. */
    TL_MATTE,
} tl_shading;

typedef struct {
    tl_shading shading;
    tl_colour ambient, diffuse, specular, emissive;
    double shininess;
    const tl_asset *map, *lights_map, *water_map;
    bool glows; /* a matte solid shows its colour whatever the light */
} tl_material;

/* The light on a planet or a moon as it truly is, at whatever scale the bodies are drawn. Places
 * are from its centre along the world's axes, and lengths are in its radii. */
typedef struct {
    tl_vec3 sun, occluder;
    double sun_radius, occluder_radius; /* an occluder of radius 0 casts no shadow */
    double flattening;                  /* of the true body, which the drawn sphere stands for */
    double night_light;                 /* added everywhere, as a share of sunlight */
    bool shows_outlines;                /* of umbra and penumbra */
} tl_sunlight;

typedef struct {
    tl_shape shape;
    tl_mat4 world; /* unless it is matte, its scale is the same along all axes */
    tl_material material;
    bool shows_wireframe, shows_normals;
    const tl_node *node;         /* that draws it, if any; such solids come in their nodes' order */
    const tl_sunlight *sunlight; /* in place of the frame's light */
} tl_solid;

typedef struct {
    tl_colour colour;
    float width;
    bool is_dashed;
} tl_pen;

typedef struct {
    tl_vec3 from, to;
    tl_pen pen;
} tl_segment;

/* A flat, unlit triangle that shows from both sides and hides nothing. */
typedef struct {
    tl_vec3 corners[3];
    tl_colour colour;
} tl_triangle;

/* One of very many small dots. With a negative colour or a NaN it is left out. */
typedef struct {
    float x, y, z;
    float colour; /* an index into the palette */
} tl_cloud_point;

enum { TL_PALETTE_SIZE = 8 };

typedef struct {
    const tl_cloud_point *points; /* the scene's own, as no frame has room for so many */
    int count;
    tl_mat4 world;
    float radius;
    const tl_colour *palette;
} tl_cloud;

typedef enum {
    TL_NO_SYMBOL,
    TL_DOT,
    TL_RING,
    TL_BODY,    /* none, and the label goes round a disc whose radius is in halves of the picture's
                   shorter side */
    TL_CAPTION, /* none, and the label goes in the picture's corner */
    TL_LEGEND,  /* the key to the relief's colours, with the label as its title */
    TL_SCALE_BAR, /* one that is true at the point, in a corner; its radius is the metres on the
                     ground in a unit of the world */
} tl_symbol;

/* A symbol and a label at a point. Where labels would overlap, the earlier one wins. */
typedef struct {
    tl_vec3 position;
    tl_symbol symbol;
    float radius;
    tl_colour colour;
    const char *label;
    char value[32];      /* follows the label */
    const char *note;    /* follows that */
    const tl_node *node; /* whose solid it names, if any */
    bool is_warning;     /* a caption that the command line prints too */
} tl_mark;

/* How the interface shows a read-out. */
typedef enum {
    TL_AS_NUMBER,        /* The number and its unit. */
    TL_AS_TIME_OF_DAY,   /* Unix seconds, shown as 06:41 UTC. */
    TL_AS_HOURS_MINUTES, /* Hours, shown as 7 h 39 min. */
    TL_AS_PERCENT,       /* A fraction, shown as 42 %. */
    TL_AS_DISTANCE,      /* Metres, shown in kilometres if there are many. */
} tl_readout_style;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): tables give the fields in order. */
typedef struct {
    const char *name, *label;
    const char *when;  /* as for a parameter */
    int decimals;      /* shown in the interface */
    const char *panel; /* the one that shows it, if not that of the read-outs */
    bool is_vector;    /* x, y and z */
    const char *unit;  /* The symbol that is shown after the number, or NULL. */
    tl_readout_style style;
} tl_readout;

/* A point that the reader can drag, in the plane through it that faces the eye. */
typedef struct {
    const char *param; /* that it stands for */
    tl_vec3 position;
    double radius;    /* within which it is caught, if that is more than a fingertip */
    bool stops_time;  /* while it is held */
    tl_vec3 anchor;   /* if it stands for a direction: from where */
    bool is_anywhere; /* a press that catches no other handle catches this one, there */
} tl_handle;

enum { TL_MAX_HANDLES = 8 };

/* The most of each that a scene puts in a frame. The room is set aside once. */
typedef struct {
    int nodes, solids, segments, triangles, marks;
} tl_counts;

tl_counts tl_add_counts(tl_counts a, tl_counts b);

typedef struct tl_frame {
    double time;
    /* The caller sets this with the time. It allows a simulation that is far behind to show an
     * earlier state, so that the caller is not blocked. */
    bool may_lag;
    tl_camera camera;
    struct {
        tl_vec3 direction; /* toward the light, which is white and far away */
        bool is_point;     /* for matte solids it is then at `position`, and does not fade */
        tl_vec3 position;
        double strength, ambient;
    } light;
    struct {
        const tl_asset *stars;
        tl_mat4 rotation;  /* from the catalogue's frame to the world */
        double sun_radius; /* radians; 0 draws no Sun where the light comes from */
    } sky;
    /* A flat map of a globe behind everything, lit as if the world were its earth frame. */
    struct {
        const tl_asset *map, *lights_map;
    } chart;
    tl_cloud cloud;
    const struct tl_terrain *terrain; /* of scenes/terrain/terrain.h, under a dusty sky; or NULL */
    const struct tl_pbr_frame *pbr;   /* of scenes/pbr.h; or NULL */
    tl_colour backdrop;
    bool is_still;            /* it is the same at any time */
    bool has_no_stack;        /* it shows a program that neither pushes nor pops its matrix */
    bool ignores_depth;       /* each solid covers the earlier ones, and lines cover all */
    tl_sunlight sunlights[2]; /* for its solids to point to */
    tl_handle handles[TL_MAX_HANDLES];
    int handle_count;
    const tl_asset *font; /* NULL hides the labels */
    double label_scale;   /* of all sizes on the screen */

    tl_counts count, capacity;
    tl_node *nodes; /* depth first: each comes before its children, and they before its siblings */
    tl_solid *solids;
    tl_segment *segments;
    tl_triangle *triangles;
    tl_mark *marks;

    /* A second picture in the lower left corner, or in place of this one. */
    struct {
        struct tl_frame *frame; /* NULL if the scene never has one */
        double aspect;          /* its width over its height; 0 while there is none */
        double share;           /* of this picture's area; 1 takes its place */
    } inset;

    const tl_readout *readouts;
    double *readout_values;     /* NaN where there is none at this moment */
    tl_vec3 *readout_vectors;   /* in place of those, for read-outs that are vectors */
    const char **readout_notes; /* why one has no value, where the scene says so; else NULL */
    int readout_count;
} tl_frame;

bool tl_frame_init(tl_frame *frame, tl_counts capacity, const tl_readout *readouts,
                   int readout_count);
/* Gives a frame room for an inset. */
bool tl_frame_init_inset(tl_frame *frame, tl_counts capacity);
void tl_frame_free(tl_frame *frame);

/* Empties the frame for a scene to fill. */
void tl_frame_begin(tl_frame *frame, double time, bool with_labels);

const tl_node *tl_add_node(tl_frame *frame, const char *name, const tl_node *parent, tl_mat4 local);
/* By its name, or else by that in either case; or NULL. */
const tl_node *tl_find_node(const tl_frame *frame, const char *name);
void tl_add_handle(tl_frame *frame, tl_handle handle);
void tl_add_solid(tl_frame *frame, const tl_solid *solid);
void tl_add_segment(tl_frame *frame, tl_vec3 from, tl_vec3 to, tl_pen pen);
/* The unit circle round +Y, placed by a transform. */
void tl_add_circle(tl_frame *frame, const tl_mat4 *placement, int segments, tl_pen pen);
void tl_add_triangle(tl_frame *frame, const tl_triangle *triangle);
void tl_add_mark(tl_frame *frame, const tl_mark *mark);
/* Unless a sphere hides it. */
void tl_add_mark_if_seen(tl_frame *frame, const tl_mark *mark);
/* Shows the inset, and returns it empty. */
tl_frame *tl_add_inset(tl_frame *frame, double aspect, double share);
void tl_set_readout(tl_frame *frame, const char *name, double value);
/* Says why a read-out has no value. */
void tl_explain_readout(tl_frame *frame, const char *name, const char *note);
void tl_set_vector_readout(tl_frame *frame, const char *name, tl_vec3 value);
double tl_readout_of(const tl_frame *frame, const char *name);

/* Whether one of the frame's spheres stands between the eye and a point. */
bool tl_is_hidden(const tl_frame *frame, tl_vec3 point);

typedef struct {
    double left, bottom, width, height;
} tl_box;

/* Where the inset lies in a picture of this size, from its lower left corner. */
tl_box tl_inset_box(const tl_frame *frame, double width, double height);

enum { TL_MAX_ASSETS = 32 };

/* Lists the assets that the frame uses, each once, and returns their number. */
int tl_frame_assets(const tl_frame *frame, const tl_asset *assets[TL_MAX_ASSETS]);
