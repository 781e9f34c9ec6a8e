/* What the parts of the reader of systems share. */
#pragma once

#include "formats/json_fields.h"
#include "formats/system.h"

/* A node as the file has it, before its parent is found. */
typedef struct {
    tl_system_node node;
    int line;
    const tl_json_value *parent; /* a string, or NULL for a root */
    bool chooses_label;
    int first_child, next_sibling; /* or −1 */
} tl_draft;

/* Adds the node's texture to the system's. */
bool tl_read_draft(const tl_json_value *object, tl_draft *draft, tl_system *system,
                   tl_error *error);

/* Fills in the system's `count` nodes from as many drafts, depth first. */
bool tl_arrange_drafts(tl_draft *drafts, tl_system *system, tl_error *error);
