/* Internal declarations of the system reader. */
#pragma once

#include "formats/json_fields.h"
#include "formats/system.h"

/* A node as read from the file, before its parent's name has been resolved. */
typedef struct {
    tl_system_node node;
    int line;
    const tl_json_value *parent; /* a string, or NULL for a root */
    bool has_label_key;
    int first_child, next_sibling; /* −1 if there is none */
} tl_parsed_node;

/* Reads one node, and adds its texture to the system's list. */
bool tl_read_system_node(const tl_json_value *object, tl_parsed_node *parsed, tl_system *system,
                         tl_error *error);

/* Resolves the parents of system->count parsed nodes, and stores the nodes in the system depth
 * first. */
bool tl_build_system_tree(tl_parsed_node *parsed_nodes, tl_system *system, tl_error *error);
