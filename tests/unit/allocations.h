/* Counts the project's own calls of malloc, calloc and realloc. The variables are volatile,
 * because an optimiser assumes that malloc reads no variable. */
#pragma once

extern volatile long allocation_count;

/* The call that brings allocation_count to this number fails. With 0, every call succeeds. */
extern volatile long failing_allocation;
