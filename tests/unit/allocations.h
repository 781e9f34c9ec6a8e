/* Watches the project's own calls of malloc, calloc and realloc. These are volatile, as an
 * optimiser takes it that malloc reads no variable. */
#pragma once

extern volatile long allocation_count;

/* The call that would make the count this high fails; 0 lets all succeed. */
extern volatile long failing_allocation;
